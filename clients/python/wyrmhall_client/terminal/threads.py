"""Runs blocking work in daemon threads. With `asyncio.to_thread`, Ctrl-C would wait for it."""

import asyncio
import concurrent.futures
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


async def in_background(work: Callable[[], T]) -> T:
    outcome: concurrent.futures.Future[T] = concurrent.futures.Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


async def read_line() -> str | None:
    """A line of standard input, or None at its end."""

    def read() -> bytes:
        try:
            # Unbuffered, since a buffer's lock held by a daemon thread aborts Python's exit.
            with open(0, "rb", buffering=0, closefd=False) as stdin:
                return stdin.readline()
        except OSError:
            return b""

    line = await in_background(read)
    encoding = getattr(sys.stdin, "encoding", None) or "utf-8"
    return line.decode(encoding, "replace").strip() if line else None
