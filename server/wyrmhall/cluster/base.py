"""What a node needs of the other nodes: leases, messages, presence, pools and counters."""

import logging
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, Literal, TypeVar

from msgspec import Raw, Struct
from msgspec.msgpack import Decoder

from wyrmhall.cluster.messages import Attendance
from wyrmhall.cluster.pool import Pool, T
from wyrmhall.settings import StartError

M = TypeVar("M", bound=Struct)

Interest = tuple[Literal["users", "watchers", "leases"], str]
"""What a node may have: a user's socket, a table's viewer or a table's lease."""

NODE_PREFIX = "-"
"""It sorts before the hex ids of 0.1.0, whose nodes leave the queue to the one with the lowest id.

They would fail on a ticket with a newer option, and they know no blocks or kept tickets.
"""

log = logging.getLogger(__name__)


def is_of_first_release(node: str) -> bool:
    return not node.startswith(NODE_PREFIX)


class Cluster(ABC):
    """Anything in the cluster may be forgotten at any time. What must last goes in the store.

    A coroutine raises an `unavailable` refusal when the cluster cannot be reached.
    """

    shared = False
    """Whether there may be other nodes."""

    def __init__(self) -> None:
        self.node = NODE_PREFIX + secrets.token_hex(6)
        self.nodes: frozenset[str] = frozenset([self.node])
        self.hung: frozenset[str] = frozenset()
        """The other nodes that have lost their lease but not their connection: frozen or cut off,
        not killed or stopped. It is set before `on_nodes_gone` is called or a claim returns.
        """
        self.lapses = 0
        """Goes up whenever messages from or to this node may have been lost."""
        self.on_disconnect: list[Callable[[], None]] = []
        """Called when this node has lost touch with the cluster, and so its leases."""
        self.on_rejoin: list[Callable[[], None]] = []
        """Called when it is back, with no leases, and may have missed messages."""
        self.on_nodes_gone: list[Callable[[frozenset[str]], None]] = []
        """Called with the nodes that have died or left."""
        self._handlers: dict[type[Struct], Callable[[Any], None]] = {}

    def subscribe(self, kind: type[M], handler: Callable[[M], None]) -> None:
        """Name the one handler of a kind of message. This must be done before `start`."""
        if kind in self._handlers:
            raise StartError(f"the cluster message {kind.__name__} has two handlers")
        self._handlers[kind] = handler

    def decoder(self) -> Callable[[bytes | Raw], Struct]:
        """Decodes the messages that have a handler. It raises if two of them share a tag."""
        return Decoder(reduce(or_, self._handlers)).decode

    def deliver(self, message: Struct) -> None:
        try:
            if handler := self._handlers.get(type(message)):
                handler(message)
        except Exception:
            log.exception("handling a %s message failed", type(message).__name__)

    def send_to_users(self, users: Iterable[str], message: Struct) -> None:
        self.multicast([("users", user) for user in users], message)

    def send_to_viewers(self, table: str, message: Struct) -> None:
        self.multicast([("watchers", table)], message)

    @abstractmethod
    async def start(self) -> None: ...

    @abstractmethod
    async def close(self) -> None:
        """Give up this node's leases and presence at once."""

    @abstractmethod
    def connected(self) -> bool:
        """Whether this node is in touch with the cluster, so that its leases still hold."""

    @abstractmethod
    def send(self, node: str, message: Struct) -> None:
        """Messages from one node to another keep their order, but any may be lost."""

    @abstractmethod
    def broadcast(self, message: Struct) -> None:
        """Deliver a message here at once, and send it to every other node. It is for rare news."""

    @abstractmethod
    def multicast(self, interests: Sequence[Interest], message: Struct) -> None:
        """Deliver a message here at once, and send it to the nodes that have any of these.

        Others may get it too. A node's multicasts and broadcasts keep their order.
        """

    @abstractmethod
    async def claim(self, table: str) -> str:
        """The node that should run a table: this one, unless a live node holds its lease."""

    @abstractmethod
    async def unowned(self, tables: Sequence[str]) -> list[str]:
        """Those of the tables on which no live node holds a lease."""

    @abstractmethod
    def release(self, table: str) -> None: ...

    @abstractmethod
    def set_online(self, user: str, online: bool) -> None:
        """Say whether a user has a socket on this node."""

    @abstractmethod
    def set_attendance(self, table: str, attendance: Attendance | None) -> None:
        """Say who watches a table on this node. `None` also ends the table's multicasts."""

    @abstractmethod
    def when_shared(self, callback: Callable[[], None]) -> None:
        """Call back once other nodes can see the changes so far, which may be at once."""

    @abstractmethod
    async def flush(self) -> None:
        """Wait until other nodes can see this one's changes to presence and leases."""

    @abstractmethod
    async def online(self, users: Sequence[str]) -> list[str]: ...

    @abstractmethod
    async def online_count(self) -> int:
        """How many users have a socket on any node. Around a change of nodes it is an estimate."""

    @abstractmethod
    async def attendance(self, tables: Sequence[str]) -> Mapping[str, Attendance]:
        """Who watches each table, over all nodes."""

    @abstractmethod
    def pool(self, name: str, kind: type[T]) -> Pool[T]:
        """The pool of this name, which is the same on every node."""

    @abstractmethod
    async def count(self, key: str, window_ms: int, step: int = 1) -> int:
        """Add to a counter and return it. It resets `window_ms` after it last rose from zero.

        A step of 0 only reads it, and a negative one takes it no lower than zero.
        """
