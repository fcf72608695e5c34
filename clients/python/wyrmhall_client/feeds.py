"""Messages that a program reads with `async for`."""

import asyncio
from collections import deque
from typing import Generic, Self, TypeVar

T = TypeVar("T")

BACKLOG = 10_000


class Feed(Generic[T]):
    """Buffers items from its creation. Beyond `BACKLOG` unread items, the oldest are dropped."""

    def __init__(self) -> None:
        self._items: deque[T] = deque(maxlen=BACKLOG)
        self._news = asyncio.Event()
        self._end: Exception | None = None

    def put(self, item: T) -> None:
        if self._end is None:
            self._items.append(item)
            self._news.set()

    def end(self, error: Exception | None = None) -> None:
        """End the feed. After the buffered items, iteration stops or raises `error`."""
        self._end = self._end or error or StopAsyncIteration()
        self._news.set()

    def __len__(self) -> int:
        return len(self._items)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        while not self._items:
            if self._end is not None:
                raise self._end
            self._news.clear()
            await self._news.wait()
        return self._items.popleft()
