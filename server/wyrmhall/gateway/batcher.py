"""Lets callers who come at the same time share one trip to the database."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")
R = TypeVar("R")

MAX_BATCH = 128
MAX_WAITING = 10_000


class Batcher(Generic[T, R]):
    """A lone call runs at once. Calls that come while a batch runs make up the next batches."""

    def __init__(self, run: Callable[[list[T]], Awaitable[Sequence[R]]]) -> None:
        """`run` returns a result for each item, in order."""
        self._run = run
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._running: asyncio.Task[None] | None = None

    async def __call__(self, item: T) -> R:
        if len(self._waiting) >= MAX_WAITING:
            raise unavailable("busy", "too many requests are waiting for the database; try again")
        done: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        if self._running is None:
            self._running = asyncio.create_task(self._run_all())
        try:
            return await done
        except Refusal as refusal:
            # A copy, because one refusal answers many callers and raising changes it.
            raise Refusal(refusal.code, refusal.message) from None

    async def _run_all(self) -> None:
        while batch := self._waiting[:MAX_BATCH]:
            del self._waiting[:MAX_BATCH]
            try:
                results = await self._run([item for item, _ in batch])
            except Exception as error:
                # Those behind fail too. In an outage they would wait one timeout for each batch.
                batch, self._waiting = batch + self._waiting, []
                for _, done in batch:
                    if not done.cancelled():
                        done.set_exception(error)
            else:
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.cancelled():
                        done.set_result(result)
        self._running = None
