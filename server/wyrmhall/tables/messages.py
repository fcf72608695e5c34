"""What nodes say to each other about tables, beside each entry's `Update`."""

from typing import Any

from wyrmhall.cluster.messages import Message
from wyrmhall.tables.orders import Order
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import ErrorCode

Seqs = tuple[int, int]
"""The last seq that a table has sent to its players, and to its spectators."""


class RelayedOrder(Message, tag="Relayed"):
    """An order on its way to the node that owns its table."""

    sender: str
    call: int
    user: User | None
    order: Order


class RelayedAnswer(Message, tag="Answered"):
    """The owner's answer. `moved` says that the sender should look for the owner again."""

    call: int
    body: Any = None
    refusal: tuple[ErrorCode, str] | None = None
    moved: bool = False


class Follow(Message):
    """A node asks to go on getting these tables' updates, if any.

    Every node that can serve answers with `LatestSeqs`, so this is also a probe.
    """

    sender: str
    tables: list[str]
    sent_at: int = 0


class LatestSeqs(Message, tag="Heads"):
    """How far each table has got, or null for one that the sender does not run."""

    sender: str
    tables: dict[str, Seqs | None]
    echo: int | None = None
    """The `sent_at` of the `Follow` that it answers, or 0 if none. Nodes of 0.1.0 leave it out."""
    full: bool = False
    """Whether the sender can take no more tables."""
    lapses: int = 0
    """The sender's `Cluster.lapses`."""
