"""Finds the stored tables that need a node and have none."""

import asyncio
import contextlib
import random

from wyrmhall.background import now_ms
from wyrmhall.cluster.messages import Look
from wyrmhall.tables.restore import rules_for
from wyrmhall.tables.router import Router
from wyrmhall.tables.services import Services
from wyrmhall_protocol.errors import Refusal

_AT_ONCE = 16
"""Few enough that a table which a player asks for does not wait behind the sweep."""


class Sweep:
    def __init__(self, services: Services, router: Router) -> None:
        self._services = services
        self._router = router
        self._wanted = asyncio.Event()
        services.cluster.on_gone.append(lambda _: self._wanted.set())
        services.cluster.on_rejoin.append(self._wanted.set)

    async def run(self) -> None:
        while True:
            self._wanted.clear()
            with contextlib.suppress(Refusal):
                await self._sweep()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._services.settings.sweep_ms / 1000):
                    await self._wanted.wait()

    async def _sweep(self) -> None:
        due = await self._services.store.matches.due(now_ms())
        runnable = [table for table, game, rules in due if rules_for(game, rules) is not None]
        orphans = await self._services.cluster.unowned(runnable)
        # Nodes that sweep together then share the tables, instead of racing for the same ones.
        random.shuffle(orphans)

        async def wake() -> None:
            while orphans:
                with contextlib.suppress(Refusal):
                    await self._router.ask(None, Look(orphans.pop()))

        await asyncio.gather(*(wake() for _ in range(_AT_ONCE)))
