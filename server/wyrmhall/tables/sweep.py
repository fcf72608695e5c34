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
        context.cluster.on_nodes_gone.append(lambda _: self._wanted.set())
        context.cluster.on_rejoin.append(self._wanted.set)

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
        due = await self._context.rows.due(self._context.clock.now())
        runnable = [table for table, game, rules in due if rules_for(game, rules) is not None]
        orphans = await self._context.cluster.unowned(runnable)
        # Shuffled, so that nodes which sweep together share the tables and do not race for each.
        random.shuffle(orphans)

        async def load_some() -> None:
            while orphans:
                with contextlib.suppress(Refusal):
                    await self._router.ask(None, GetSnapshot(orphans.pop()))

        await asyncio.gather(*(load_some() for _ in range(_AT_ONCE)))
