"""What a node needs of the other nodes: leases, messages, presence, tickets and counters."""

import logging
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from wyrmhall.cluster.messages import Message, Ticket, Watchers

M = TypeVar("M", bound=Message)

log = logging.getLogger(__name__)


class Cluster(ABC):
    """All of it may be forgotten at any time: only the store makes anything safe.

    A coroutine raises an `unavailable` refusal when the cluster cannot be reached.
    """

    shared = False
    """Whether there may be other nodes."""

    def __init__(self) -> None:
        self.node = secrets.token_hex(6)
        self.nodes: frozenset[str] = frozenset([self.node])
        self.on_lapse: list[Callable[[], None]] = []
        """Called when this node can no longer be sure of its leases."""
        self.on_rejoin: list[Callable[[], None]] = []
        """Called when it is back, with no leases, and may have missed messages."""
        self.on_gone: list[Callable[[frozenset[str]], None]] = []
        """Called with the nodes that have died or left."""
        self._handlers: dict[type[Message], Callable[[Any], None]] = {}

    def subscribe(self, kind: type[M], handler: Callable[[M], None]) -> None:
        self._handlers[kind] = handler

    def deliver(self, message: Message) -> None:
        try:
            if handler := self._handlers.get(type(message)):
                handler(message)
        except Exception:
            log.exception("handling a %s message failed", type(message).__name__)

    @abstractmethod
    async def start(self) -> None: ...

    @abstractmethod
    async def close(self) -> None:
        """Give up this node's leases and presence at once."""

    @abstractmethod
    def sure(self) -> bool:
        """Whether this node's leases still hold."""

    @abstractmethod
    def send(self, node: str, message: Message) -> None:
        """Messages from one node to another keep their order, but any may be lost."""

    @abstractmethod
    def broadcast(self, message: Message) -> None:
        """Deliver a message here at once, and send it to every other node."""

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
    def set_watchers(self, table: str, watchers: Watchers | None) -> None:
        """Say who watches a table on this node."""

    @abstractmethod
    async def flush(self) -> None:
        """Wait until other nodes can see what this one has said of presence."""

    @abstractmethod
    async def online(self, users: Sequence[str]) -> list[str]: ...

    @abstractmethod
    async def online_count(self) -> int:
        """A user counts once for each node on which they have a socket."""

    @abstractmethod
    async def watchers(self, tables: Sequence[str]) -> Mapping[str, Watchers]:
        """Who watches each table, over all nodes."""

    @abstractmethod
    async def put_ticket(self, ticket: Ticket, *, replace: bool) -> Ticket | None:
        """Enter a user's one ticket, and return the one that they held before."""

    @abstractmethod
    async def ticket_of(self, user: str) -> Ticket | None: ...

    @abstractmethod
    async def drop_tickets(self, tickets: Sequence[Ticket]) -> None:
        """Remove these very tickets, and not any that have replaced them."""

    @abstractmethod
    async def tickets(self) -> list[Ticket]: ...

    @abstractmethod
    async def claim_tickets(self, tickets: Sequence[Ticket]) -> bool:
        """Claim all of the tickets or none. A claim ends by itself after one lease time."""

    @abstractmethod
    async def release_tickets(self, tickets: Sequence[Ticket]) -> None:
        """End the claims on these tickets."""

    @abstractmethod
    async def count(self, key: str, window_ms: int) -> int:
        """Add one to a counter that starts again `window_ms` after its first count."""
