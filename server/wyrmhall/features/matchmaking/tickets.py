"""A place in the queue, and what nodes tell each other about one."""

from typing import Any, NamedTuple

from msgspec import Struct

from wyrmhall.cluster.messages import Message
from wyrmhall_protocol.documents import Level, User
from wyrmhall_protocol.topics.matchmaking import OwnTicket, TicketEnd

TICKETS_AT_ONCE = 1000
_REST_MS = 500


def rest_ms(tickets: int) -> int:
    """How long to wait after reading all tickets, so that more of them cost no more a second."""
    return tickets // TICKETS_AT_ONCE * _REST_MS


class Ticket(Struct, frozen=True, omit_defaults=True):
    """It is kept as JSON in the cluster and the store, so its fields must keep their names."""

    id: str
    user: User
    game: str
    seats: int
    options: dict[str, Any]
    rating: int
    since: int
    allow_bots: bool = False
    fill_after_ms: int | None = None
    fill_level: Level = "normal"
    keep: bool = False
    playing: tuple[str, ...] = ()
    """For a kept ticket, the games that its user was in already. Any other ends the ticket."""

    def shown(self) -> OwnTicket:
        return OwnTicket(
            id=self.id,
            game=self.game,
            seats=self.seats,
            options=self.options,
            allow_bots=self.allow_bots,
            fill_after_ms=self.fill_after_ms,
            fill_level=self.fill_level,
            keep=self.keep,
            since=self.since,
        )


class Place(NamedTuple):
    """The seat to which a ticket led."""

    table: str
    seat: int


class TicketQueued(Message, tag="Queued"):
    ticket: Ticket


class TicketCancelled(Message):
    ticket: str
    user: str
    reason: TicketEnd


class TicketMatched(Message, tag="Matched"):
    ticket: str
    user: str
    table: str
    seat: int
