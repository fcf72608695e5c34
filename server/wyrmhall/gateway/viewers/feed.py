"""A message that is sent again whenever it changes, such as the lobby's list of tables."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from wyrmhall.gateway.batcher import Batcher
from wyrmhall.gateway.viewers.viewer import Broadcast, Viewer
from wyrmhall_protocol.equality import same

M = TypeVar("M")

BYTES_PER_TICK = 4 * 2**20
"""What a feed may send in a tick to those who follow it, and as much again to newcomers."""
_LEAST_BYTES = 2048
"""A smaller push counts as this much, because each write has a cost of its own."""
_SLICE = 32
"""How many followers are served before the event loop gets a turn."""


@dataclass(slots=True)
class _Line:
    """Followers who are owed the latest message, the longest wait first."""

    waiting: OrderedDict[Viewer, None] = field(default_factory=OrderedDict)
    spent: int = 0
    """The bytes sent since the last tick."""


class Feed(Generic[M]):
    """A node reads it once a tick for all of its followers, and not at all while it has none.

    When there are too many followers to serve in one tick they take turns, and skip to the latest.
    """

    def __init__(
        self,
        read: Callable[[M | None], Awaitable[M]],
        tailor: Callable[[M, str], M | None] | None = None,
    ) -> None:
        """`read` is given the message that the followers have now, if there are any.

        `tailor` returns a user's own version of a message, for the few who need one.
        """
        self._read = read
        self._tailor = tailor
        self._first_message = Batcher(self._read_first)
        self._followers: dict[Viewer, Callable[[M], None] | None] = {}
        self._latest: Broadcast | None = None
        self._newcomers, self._outdated = _Line(), _Line()

    async def follow(self, viewer: Viewer, on_sent: Callable[[M], None] | None = None) -> None:
        """Send the feed now and after each change, until the viewer unfollows or closes."""
        latest = self._current() or await self._first_message(None)
        if viewer.closed:
            return
        self._latest = latest = self._current() or latest
        self.unfollow(viewer)
        self._followers[viewer] = on_sent
        if self._newcomers.spent < BYTES_PER_TICK:
            self._send(viewer, latest, self._newcomers)
        else:
            self._newcomers.waiting[viewer] = None

    def unfollow(self, viewer: Viewer) -> None:
        self._followers.pop(viewer, None)
        self._newcomers.waiting.pop(viewer, None)
        self._outdated.waiting.pop(viewer, None)

    def resend(self, users: Collection[str]) -> None:
        """These users' own versions have changed."""
        self._outdate([v for v in self._followers if v.user and v.user["id"] in users])

    async def tick(self) -> None:
        self._newcomers.spent = self._outdated.spent = 0
        for viewer in [each for each in self._followers if each.closed]:
            self.unfollow(viewer)
        if (latest := self._current()) is None:
            return
        if not same(message := await self._read(latest.message), latest.message):
            self._latest = latest = Broadcast(message)
            self._outdate(self._followers)
        for line in (self._newcomers, self._outdated):
            await self._serve(line, latest)

    def _outdate(self, viewers: Collection[Viewer]) -> None:
        new, old = self._newcomers.waiting, self._outdated.waiting
        old.update((v, None) for v in viewers if v not in old and v not in new)

    async def _serve(self, line: _Line, latest: Broadcast) -> None:
        for served in range(1, len(line.waiting) + 1):
            if not line.waiting or line.spent >= BYTES_PER_TICK:
                return
            viewer, _ = line.waiting.popitem(last=False)
            if viewer.behind:
                line.waiting[viewer] = None
            elif not viewer.closed:
                self._send(viewer, latest, line)
            if served % _SLICE == 0:
                await asyncio.sleep(0)

    async def _read_first(self, callers: list[None]) -> list[Broadcast]:
        return [self._current() or Broadcast(await self._read(None))] * len(callers)

    def _current(self) -> Broadcast | None:
        """The latest message, which is kept up to date only while someone follows."""
        return self._latest if any(not each.closed for each in self._followers) else None

    def _send(self, viewer: Viewer, latest: Broadcast, line: _Line) -> None:
        own = self._tailor and viewer.user and self._tailor(latest.message, viewer.user["id"])
        frame = viewer.frame(own) if own else latest.framed(viewer.frame)
        line.spent += max(len(frame), _LEAST_BYTES)
        viewer.write(frame)
        if on_sent := self._followers.get(viewer):
            on_sent(latest.message)
