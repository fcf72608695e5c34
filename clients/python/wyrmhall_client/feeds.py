"""Messages that a program reads with `async for`."""

import asyncio
from collections import deque
from collections.abc import Iterable
from typing import Any, Generic, Self, TypeVar
from weakref import WeakKeyDictionary

from wyrmhall_client import errors
from wyrmhall_client.link import Link, Message
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.pushes import PUSHES

T = TypeVar("T")

BACKLOG = 10_000

_KNOWN = ["link", *(push.__annotations__["type"].__args__[0] for push in PUSHES)]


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


class Feeds:
    """Gives each push to the feeds that want it. A feed that nobody holds is forgotten."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._wanted: WeakKeyDictionary[Feed[Any], Message] = WeakKeyDictionary()
        self._follows: dict[tuple[str, ...], Request] = {}

    def __len__(self) -> int:
        return len(self._wanted)

    def open(self, types: Iterable[str], **fields: str) -> Feed[Any]:
        """A feed of the pushes of these types, or of all, that have these values."""
        feed: Feed[Any] = Feed()
        self._wanted[feed] = _filter(types, fields)
        if self._link.error is not None:
            feed.end(self._link.error)
        return feed

    async def follow(self, request: Request, kind: str, **fields: str) -> Feed[Any]:
        """A feed of pushes that come only after `request`, which each new socket sends again."""
        feed = self.open([kind], **fields)
        await self._link.request(request)
        self._follows[kind, *fields.values()] = request
        return feed

    async def unfollow(self, request: Request, kind: str, **fields: str) -> None:
        self._follows.pop((kind, *fields.values()), None)
        await self._link.request(request)
        followed = _filter([kind], fields)
        for feed in [feed for feed, wanted in self._wanted.items() if wanted == followed]:
            feed.end()

    def repeat_on_resume(self, request: Request | None, *name: str) -> None:
        """Have each new socket send the request, or with `None` stop that."""
        if request is None:
            self._follows.pop(name, None)
        else:
            self._follows[name] = request

    def receive(self, push: Message) -> None:
        for feed, wanted in self._wanted.items():
            if all(push.get(name) in values for name, values in wanted.items()):
                feed.put(push)

    def resume(self) -> None:
        for request in self._follows.values():
            self._link.tell(request)

    def end(self, error: errors.WyrmhallError) -> None:
        for feed in self._wanted:
            feed.end(None if type(error) is errors.Closed else error)


def _filter(types: Iterable[str], fields: dict[str, str]) -> Message:
    return {"type": list(types or _KNOWN), **{name: [value] for name, value in fields.items()}}
