"""The queue, which finds opponents."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from wyrmhall_protocol.documents import Level
from wyrmhall_protocol.fields import DAY_MS, Id, Key
from wyrmhall_protocol.messages import Request

TicketEnd = Literal["cancelled", "replaced", "playing", "away", "party"]
Days = Literal[1, 3, 7]


class OwnTicket(TypedDict):
    """What a user is waiting for. `since` is in the future while missed ready checks delay it.

    With `party`, the ticket is that party's, and its leader queued it.
    """

    id: str
    game: str
    seats: int
    options: dict[str, Any]
    allow_bots: bool
    fill_after_ms: int | None
    fill_level: Level
    keep: bool
    since: int
    alone: NotRequired[Literal[True]]
    party: NotRequired[str]


class SlowTicket(TypedDict):
    """A wait for a game of `days` a turn. With `party`, the ticket is that party's."""

    id: str
    game: str
    seats: int
    options: dict[str, Any]
    days: Days
    allow_bots: bool
    since: int
    expires_at: int
    party: NotRequired[str]


class SlowTickets(TypedDict):
    tickets: list[SlowTicket]


class QueuedSlow(TypedDict):
    """A repeat has no `ticket` if that has ended since. It has `table` if it was matched."""

    ticket: NotRequired[SlowTicket]
    table: NotRequired[str]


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
    A party's leader takes the party along. With `alone`, any member queues without it.
    """

    game: Id
    seats: int
    options: dict[str, Any] | None = None
    allow_bots: bool = False
    fill_after_ms: Annotated[int, Meta(ge=0, le=DAY_MS)] | None = None
    fill_level: Level = "normal"
    keep: bool = False
    alone: bool = False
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


class QueueSlow(Request, tag="queue_slow"):
    """Ask for a game of `days` a turn. The ticket is stored, and the match comes to your inbox.

    `allow_bots` and `alone` are as for `queue`.
    """

    game: Id
    seats: int
    days: Days
    options: dict[str, Any] | None = None
    allow_bots: bool = False
    alone: bool = False
    key: Key | None = None
    reply = QueuedSlow
    resend = "with_key"


class UnqueueSlow(Request, tag="unqueue_slow"):
    """Cancel a ticket for a game over days: your own, or your party's."""

    ticket: Id
    reply = Unqueued
    resend = "safe"


class ListSlowTickets(Request, tag="slow_tickets"):
    """Get your tickets for games over days, and your party's, oldest first."""

    reply = SlowTickets
    resend = "safe"


class SlowTicketsChanged(TypedDict):
    """One of your tickets for games over days has come or gone. `slow_tickets` lists them."""

    type: Literal["slow_tickets_changed"]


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
    """The queue or a `tournament` seated you. The socket watches the table; a snapshot follows."""

    type: Literal["matched"]
    table: str
    seat: int
    tournament: NotRequired[str]


class Requeued(TypedDict):
    """Someone else failed the ready check at `table`, and your ticket is in its old place."""

    type: Literal["requeued"]
    table: str
