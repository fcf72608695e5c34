"""Answers `/metrics`."""

import asyncio
from collections.abc import Awaitable, Callable

from prometheus_client import generate_latest

from wyrmhall import metrics
from wyrmhall.health.monitor import Health
from wyrmhall.settings import Settings

_READY_SECONDS = 3
"""A database that hangs must not make the scrape time out too."""


class Scrapes:
    def __init__(self, settings: Settings, health: Health) -> None:
        self._health = health
        self.answer: Callable[[], Awaitable[bytes]] = self._own_metrics
        """Under `--processes`, it is replaced by one that gives the metrics of all."""
        metrics.PROCESSES.set(settings.processes)
        metrics.PROCESSES_RUNNING.set(1)

    async def refresh(self) -> None:
        """Set the gauges that cost too much to keep up to date."""
        try:
            metrics.READY.set(not await asyncio.wait_for(self._health.failing(), _READY_SECONDS))
        except TimeoutError:
            metrics.READY.set(0)
        metrics.TASKS.set(len(asyncio.all_tasks()))

    async def _own_metrics(self) -> bytes:
        await self.refresh()
        return generate_latest()
