"""The thread that commits."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class CommitThread:
    """Runs work in order, as an executor would, but without its locks and its second future."""

    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._waiting: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]] | None]
        self._waiting = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="commit", daemon=True)
        self._thread.start()

    async def run(self, work: Callable[[], T]) -> T:
        """Raises `TimeoutError` after too long. Work that has not begun by then never does."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[T] = loop.create_future()
        timer = loop.call_later(self._timeout, _settle, done, None, TimeoutError)
        self._waiting.put((work, done))
        try:
            return await done
        finally:
            timer.cancel()

    def stop(self, *, wait: bool) -> None:
        self._waiting.put(None)
        if wait:
            self._thread.join()

    def _serve(self) -> None:
        for work, done in iter(self._waiting.get, None):
            if done.done():
                continue
            result = failure = None
            try:
                result = work()
            except Exception as error:
                failure = error
            # The loop may have closed while a commit hung.
            with contextlib.suppress(RuntimeError):
                done.get_loop().call_soon_threadsafe(_settle, done, result, failure)


def _settle(
    done: asyncio.Future[Any], result: Any, failure: Exception | type[Exception] | None
) -> None:
    if done.done():
        return
    if failure is None:
        done.set_result(result)
    else:
        done.set_exception(failure)
