"""A connection as the tables' audiences see it: a websocket session or an HTTP stream."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from wyrmhall.gateway.framing import Framing
from wyrmhall_protocol.documents import User

if TYPE_CHECKING:
    from wyrmhall.gateway.channel import Watcher

NOBODY: frozenset[str] = frozenset()
OVERFLOW = 16
"""How many times the buffer limit a connection may hold, replies included, before it is cut off."""


class Viewer(ABC):
    __slots__ = ("behind", "closed", "frame", "muted", "user", "watching", "write", "write_soon")

    def __init__(self, frame: Framing, write: Callable[[bytes], None]) -> None:
        self.frame = frame
        self.write = self.write_soon = write
        self.user: User | None = None
        self.muted = NOBODY
        self.watching: dict[str, Watcher] = {}
        self.behind = False
        """Its output is over the limit, so it gets no patches until it has caught up."""
        self.closed = False

    def send(self, message: Any) -> None:
        self.write(self.frame(message))

    @abstractmethod
    def table_ended(self, table: str) -> None:
        """It has been sent the last that it will see of a table."""
