"""A message that is sent again whenever it changes, such as the lobby's list of tables."""

from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from wyrmhall.gateway.viewers.viewer import Broadcast, Viewer

M = TypeVar("M")


class Feed(Generic[M]):
    """A node reads it once a tick for all of its followers, and not at all while it has none."""

    def __init__(self, read: Callable[[M | None], Awaitable[M]]) -> None:
        """`read` is given the message that the followers have now, if there are any."""
        self._read = read
        self._followers: dict[Viewer, Callable[[M], None] | None] = {}
        self._latest: Broadcast | None = None
        self._owed: set[Viewer] = set()
        """The followers who have not been sent the latest message."""

    async def follow(self, viewer: Viewer, on_sent: Callable[[M], None] | None = None) -> None:
        """Send the feed now and after each change, until the viewer unfollows or closes."""
        latest = self._current() or Broadcast(await self._read(None))
        if not viewer.closed:
            self._latest = latest = self._current() or latest
            self._followers[viewer] = on_sent
            self._send(viewer, latest)

    def unfollow(self, viewer: Viewer) -> None:
        self._followers.pop(viewer, None)
        self._owed.discard(viewer)

    async def tick(self) -> None:
        for viewer in [each for each in self._followers if each.closed]:
            self.unfollow(viewer)
        if (latest := self._current()) is None:
            return
        if (message := await self._read(latest.message)) != latest.message:
            self._latest = latest = Broadcast(message)
            self._owed = set(self._followers)
        for viewer in [each for each in self._owed if not (each.behind or each.closed)]:
            self._send(viewer, latest)

    def _current(self) -> Broadcast | None:
        """The latest message, which is kept up to date only while someone follows."""
        return self._latest if any(not each.closed for each in self._followers) else None

    def _send(self, viewer: Viewer, latest: Broadcast) -> None:
        self._owed.discard(viewer)
        viewer.write(latest.framed(viewer.frame))
        if on_sent := self._followers.get(viewer):
            on_sent(latest.message)
