"""Holds players' frames until the end of the event loop's turn."""

import asyncio
from collections.abc import Callable


class Outbox:
    """A mover's patch and `ok` then share a system call, and a commit's sends run together."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._flushes: list[Callable[[], None]] = []

    def add(self, flush: Callable[[], None]) -> None:
        if not self._flushes:
            self._loop.call_soon(self._flush_all)
        self._flushes.append(flush)

    def _flush_all(self) -> None:
        flushes, self._flushes = self._flushes, []
        for flush in flushes:
            flush()
