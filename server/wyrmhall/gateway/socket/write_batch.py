"""Holds players' frames until the end of the event loop's turn."""

import asyncio
from collections.abc import Callable


class WriteBatch:
    """With it, a mover's patch and `ok` share one system call."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._writes: list[Callable[[bytes], None]] = []

    def add(self, write: Callable[[bytes], None]) -> None:
        """`write` will be called with no bytes, and must then send what its socket holds."""
        if not self._writes:
            self._loop.call_soon(self._flush)
        self._writes.append(write)

    def _flush(self) -> None:
        writes, self._writes = self._writes, []
        for write in writes:
            write(b"")
