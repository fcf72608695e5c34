"""A connection that is sent tables' updates: a websocket session or an HTTP stream."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from wyrmhall.gateway.framing import Framing
from wyrmhall.match.viewpoint import SPECTATOR, Viewpoint
from wyrmhall_protocol.documents import User

_NOBODY: frozenset[str] = frozenset()


class Viewer:
    __slots__ = (
        "behind",
        "blocked",
        "closed",
        "frame",
        "muted",
        "user",
        "watching",
        "write",
        "write_soon",
    )

    def __init__(self, frame: Framing, write: Callable[[bytes], None]) -> None:
        self.frame = frame
        self.write = self.write_soon = write
        self.user: User | None = None
        self.muted = _NOBODY
        """The authors whose broadcasts it is not sent."""
        self.blocked = _NOBODY
        """Those of them who are blocked, and so stay hidden if they are unmuted."""
        self.watching: dict[str, Subscription] = {}
        self.behind = False
        """Its unsent output is over the limit, so it gets no patches until it has caught up."""
        self.closed = False

    def hide(self, muted: Collection[str], blocked: Collection[str]) -> None:
        # Most viewers hide nobody, and share one empty set.
        self.blocked = frozenset(blocked) or _NOBODY
        self.muted = self.blocked.union(muted) or _NOBODY

    def send(self, message: Any) -> None:
        self.write(self.frame(message))

    def table_ended(self, table: str) -> None:
        """Called when it has been sent the last that it will see of a table."""

    def turned_away(self) -> None:
        """Called when the caster on whose behalf it watched may no longer cast."""


@dataclass(slots=True, eq=False)
class Subscription:
    """One viewer's place in one table's updates."""

    viewer: Viewer
    spectating: bool = False
    """It has asked for the spectators' view, which it keeps even if its user has a seat."""
    caster: str | None = None
    """The user on whose behalf it has asked for open hands. It is then also `spectating`."""
    seated: bool = False
    """Whether its user had a seat at its last snapshot."""
    viewpoint: Viewpoint = SPECTATOR
    seq: int = 0
    """The last seq that it was sent, or 0 before its first snapshot."""
    in_step: bool = False
    """Whether the next patch can follow what it has."""
    knows_of_start: bool = False
    """Whether its last snapshot said that a delayed game has begun, which takes no new seq."""
    saw_waiting: bool = False
    """Whether its last snapshot was of a waiting room."""
    hears_players: bool = False
    """Whether it is an organiser's, and has used the players' chat. Until then it gets none."""

    @property
    def user(self) -> User | None:
        """For whom the table is asked. A spectating player is nobody to it, and so not present."""
        return None if self.spectating else self.viewer.user

    @property
    def may_chat(self) -> bool:
        """A spectating player is in no room: theirs is live, and the other is not for players."""
        return not (self.spectating and self.seated)


class Broadcast:
    """A message for many viewers, framed once for each kind of connection."""

    __slots__ = ("author", "frames", "hands", "message", "seq")

    def __init__(self, message: Any, seq: int = 0, author: str | None = None) -> None:
        self.message, self.seq, self.author = message, seq, author
        self.frames: dict[Framing, bytes] = {}
        self.hands: dict[str, Any] | None = None
        """What a patch adds for casters, if this node was told. It is in none of the `frames`."""

    def framed(self, framing: Framing) -> bytes:
        frame = self.frames.get(framing)
        if frame is None:
            frame = self.frames[framing] = framing(self.message)
        return frame

    def patch_for(self, subscription: Subscription) -> bytes | None:
        """The patch from its viewpoint, or `None` if that needs hands which did not come."""
        framing = subscription.viewer.frame
        if not subscription.viewpoint.open_hands or self.hands == {}:
            return self.framed(framing)
        return None if self.hands is None else framing(self.message | {"private": self.hands})
