"""Finds the stored tables that need a node and have none, and loads them."""

import asyncio
import contextlib
import random

from wyrmhall.match.games import rules_for
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall_protocol.errors import Refusal

_AT_ONCE = 16
"""Few enough that a table which a player asks for does not wait behind the sweep."""


class Sweep:
    def __init__(self, context: TableContext, router: Router) -> None:
        self._context = context
        self._router = router
        self._wanted = asyncio.Event()
        self._thorough_at = 0.0
        """When next to look for stale indexes too, which only a fault leaves."""
        context.cluster.on_nodes_gone.append(lambda _: self._after_fault())
        context.health.on_recovery.append(self._after_fault)

    def _after_fault(self) -> None:
        self._thorough_at = 0.0
        self._wanted.set()

    async def run(self) -> None:
        """Sweep at each interval, and at once when tables may have lost their node."""
        while True:
            self._wanted.clear()
            timer = self._context.clock.call_later(
                self._context.settings.sweep_ms, self._wanted.set
            )
            with contextlib.suppress(Refusal):
                await self._sweep()
            await self._wanted.wait()
            timer.cancel()

    async def _sweep(self) -> None:
        context, local = self._context, self._router.local
        if not context.health.serving:
            return
        # Noted first, or a table that falls asleep during the query would be woken again.
        ours = {*local.actors, *local.unplayable}
        due = await context.rows.due(now := context.clock.now())
        if self._thorough_at <= (began := context.clock.monotonic()):
            self._thorough_at = began + context.settings.cleanup_ms / 1000
            try:
                due += await context.rows.behind(now)
            except Refusal:
                self._thorough_at = 0.0
                raise
        runnable = [
            table for table, game, rules in due if table not in ours and rules_for(game, rules)
        ]
        orphans = await context.cluster.unowned(runnable)
        # Shuffled, so that nodes which sweep together share the tables and do not race for each.
        random.shuffle(orphans)

        async def load_some() -> None:
            while orphans:
                with contextlib.suppress(Refusal):
                    await self._router.ask(None, GetSnapshot(orphans.pop()))

        await asyncio.gather(*(load_some() for _ in range(_AT_ONCE)))
