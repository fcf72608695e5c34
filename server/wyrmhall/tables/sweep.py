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
_LEFTOVERS_AT_ONCE = 500
"""It bounds the memory that is taken by tables which nobody has asked for."""


class Sweep:
    def __init__(self, context: TableContext, router: Router) -> None:
        self._context = context
        self._router = router
        self._wanted = asyncio.Event()
        self._thorough_at = 0.0
        """When next to look for stale indexes too, which only a fault leaves."""
        self._out_of_turn = True
        """Whether the next sweep takes no turn. After a fault all nodes sweep, to share the
        loading, and one that cannot run some table must leave the turn to another.
        """
        context.cluster.on_nodes_gone.append(lambda _: self._after_fault())
        context.health.on_recovery.append(self._after_fault)

    def _after_fault(self) -> None:
        self._thorough_at, self._out_of_turn = 0.0, True
        self._wanted.set()

    async def run(self) -> None:
        """Sweep at each interval, and at once when tables may have lost their node."""
        self._context.background.spawn(self._begin_settling())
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
        out_of_turn, self._out_of_turn = self._out_of_turn, False
        if not (out_of_turn or await self._take_turn("sweeps", context.settings.sweep_ms)):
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
        if local.unplayable or not all(rules_for(game, rules) for _, game, rules in due):
            self._out_of_turn = True
        await self._load(await self._orphans(due, ours))

    async def _take_turn(self, job: str, interval_ms: int) -> bool:
        """A search asks Redis about every table, so only two nodes in each interval make one."""
        cluster = self._context.cluster
        return len(cluster.nodes) <= 2 or await cluster.count(job, max(1, interval_ms // 2)) == 1

    async def _begin_settling(self) -> None:
        """Not at the start, when the node is busy with the tables whose players are coming back."""
        context = self._context
        await context.clock.sleep(context.settings.cleanup_ms)
        context.background.every(context.settings.cleanup_ms, self._settle_leftovers)

    async def _settle_leftovers(self) -> None:
        """Load tables that a crash or an older release left, so that they go to sleep properly.

        Their index then says whose turn it is, and no later sweep has to look at them.
        """
        context, local = self._context, self._router.local
        interval_ms = context.settings.cleanup_ms
        if not (context.health.serving and await self._take_turn("leftovers", interval_ms)):
            return
        found = await context.rows.unsettled(context.clock.now())
        if orphans := await self._orphans(found, {*local.actors, *local.unplayable}):
            # One that fell asleep meanwhile has lost its node too.
            still = {table for table, _, _ in await context.rows.unsettled(context.clock.now())}
            await self._load([table for table in orphans if table in still][:_LEFTOVERS_AT_ONCE])

    async def _load(self, orphans: list[str]) -> None:
        async def load_some() -> None:
            while orphans:
                with contextlib.suppress(Refusal):
                    await self._router.ask(None, GetSnapshot(orphans.pop()))

        await asyncio.gather(*(load_some() for _ in range(_AT_ONCE)))

    async def _orphans(self, found: list[tuple[str, str, int]], skipped: set[str]) -> list[str]:
        runnable = [
            table for table, game, rules in found if table not in skipped and rules_for(game, rules)
        ]
        orphans = await self._context.cluster.unowned(runnable) if runnable else []
        # Shuffled, so that nodes which sweep together share the tables and do not race for each.
        random.shuffle(orphans)
        return orphans
