"""The tasks that run beside requests."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from typing import Any, TypeVar

from wyrmhall.clock import Clock
from wyrmhall_protocol.errors import Refusal

T = TypeVar("T")
Step = Callable[[], Awaitable[None] | None]

SLICE = 128
"""How many sockets or tables are served before the event loop gets a turn."""

log = logging.getLogger(__name__)


async def in_slices(items: Iterable[T]) -> AsyncIterator[list[T]]:
    """Give a few items at a time, and serve moves in between. An item may have gone by its turn."""
    copied = list(items)
    for start in range(0, len(copied), SLICE):
        if start:
            await asyncio.sleep(0)
        yield copied[start : start + SLICE]


class Background:
    """Keeps tasks alive, logs their failures and cancels them together."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._tasks: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def every(self, interval_ms: int, step: Step) -> None:
        """Run `step` now and again after each pause. A failed round does not stop the next."""

        async def repeat() -> None:
            while True:
                try:
                    if (work := step()) is not None:
                        await work
                except Exception as error:
                    _report(error)
                await self._clock.sleep(interval_ms)

        self.spawn(repeat())

    async def close(self) -> None:
        # A library may swallow a cancellation that lands on one of its own timeouts.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # An outage is logged once where it is noticed, not by every task that meets it.
    if not isinstance(error, Refusal):
        log.error("a background task failed", exc_info=error)
