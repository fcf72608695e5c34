"""The queue, which finds opponents."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import Level
from wyrmhall_protocol.fields import DAY_MS, Id
from wyrmhall_protocol.messages import Request

TicketEnd = Literal["cancelled", "replaced", "playing", "away"]


class OwnTicket(TypedDict):
    """What a user is waiting for. `since` is in the future while missed ready checks delay it."""

    id: str
    game: str
    seats: int
    options: dict[str, Any]
    allow_bots: bool
    fill_after_ms: int | None
    fill_level: Level
    keep: bool
    since: int


class FoundTicket(TypedDict):
    """`table` is where `last` led. `lost` says that it was neither matched nor cancelled."""

    ticket: NotRequired[OwnTicket]
    table: NotRequired[str]
    lost: NotRequired[Literal[True]]


class Queued(TypedDict):
    """`wait_ms` is present when missed ready checks keep the ticket from being matched at once."""

    wait_ms: NotRequired[int]


class Unqueued(TypedDict):
    """`table` is present when the ticket had been matched before it could be cancelled."""

    table: NotRequired[str]


class Queue(Request, tag="queue"):
    """Ask for a match. `allow_bots` admits bot accounts; `fill_after_ms` asks for house bots.

    With `keep`, the ticket outlives your last socket by a minute, and ends if you start a game.
    """

    game: Id
    seats: int
    options: dict[str, Any] | None = None
    allow_bots: bool = False
    fill_after_ms: Annotated[int, Meta(ge=0, le=DAY_MS)] | None = None
    fill_level: Level = "normal"
    keep: bool = False
    reply = Queued
    resend = "safe"


class Unqueue(Request, tag="unqueue"):
    """Cancel your ticket."""

    reply = Unqueued
    resend = "safe"


class FindTicket(Request, tag="find_ticket"):
    """Get your ticket, whichever socket queued it, and the fate of the `last` that you knew of."""

    last: Id | None = None
    reply = FoundTicket
    resend = "safe"


class TicketEntered(TypedDict):
    """You are in the queue. Each of your sockets is told."""

    type: Literal["ticket"]
    ticket: OwnTicket


class TicketEnded(TypedDict):
    """The ticket with this id has ended without a match. Each of your sockets is told."""

    type: Literal["ticket_ended"]
    ticket: str
    reason: TicketEnd


class Matched(TypedDict):
    """The queue seated you. The socket now watches the table, and a snapshot follows."""

    type: Literal["matched"]
    table: str
    seat: int


class Requeued(TypedDict):
    """Someone else failed the ready check at `table`, and your ticket is in its old place."""

    type: Literal["requeued"]
    table: str
