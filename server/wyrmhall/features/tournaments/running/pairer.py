"""Keeps the work on a large field off the event loop."""

import asyncio
import pickle
from collections.abc import Callable
from typing import TypeVar

from wyrmhall.bots.process import WorkerProcess
from wyrmhall.clock import MINUTE_MS, Cancellable, Clock
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.model import Field, Game
from wyrmhall.features.tournaments.records import Record
from wyrmhall.store.store import Store

T = TypeVar("T")

SMALL_FIELD = 128
"""So few entrants are matched in a few milliseconds, which are not worth a process."""
_SMALL_RECORD = 200
_IDLE_MS = 10 * MINUTE_MS
_LIMIT_SECONDS = 120


def rows_in(record: Record) -> int:
    return len(record.entrants) + len(record.games)


def is_small(record: Record) -> bool:
    return rows_in(record) <= _SMALL_RECORD


async def compute(record: Record, work: Callable[[], T]) -> T:
    """Do plain Python work that grows with a record."""
    return work() if is_small(record) else await asyncio.to_thread(work)


class Pairer:
    """Matching holds the GIL, so it runs in a process, which is kept only while it is in use."""

    def __init__(self, clock: Clock, store: Store) -> None:
        self._store = store
        self._clock = clock
        self._turn = asyncio.Lock()
        self._process: WorkerProcess | None = None
        self._idle: Cancellable | None = None

    async def pair_round(self, field: Field, number: int) -> list[Game]:
        if len(field.entrants) <= SMALL_FIELD:
            # On one of the store's threads, since a schedule of many seats takes a search.
            return await self._store.read(lambda _: formats.pair_round(field, number))
        call = await asyncio.to_thread(pickle.dumps, (formats.pair_round, (field, number)))
        async with self._turn:
            if self._idle is not None:
                self._idle.cancel()
            if self._process is None or not self._process.alive:
                self._process = WorkerProcess(_LIMIT_SECONDS)
            try:
                games: list[Game] = await self._process.run(call, lambda _: None)
            finally:
                self._idle = self._clock.call_later(_IDLE_MS, self.close)
        return games

    def close(self) -> None:
        if self._process is not None:
            self._process.close()
            self._process = None
