"""A place in the queue, and what nodes tell each other about one."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from wyrmhall.cluster.messages import Message
from wyrmhall_protocol.documents import Level, User
from wyrmhall_protocol.topics.matchmaking import OwnTicket, TicketEnd

Seats = tuple[int, ...]
"""One for each of a ticket's users, in their order."""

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
    """For a kept ticket, the games that its users were in already. Another live one ends it."""
    alone: bool = False
    """Whether it stands whatever party its user is in."""
    party: str | None = None
    roster: str | None = None
    """The party's version. The ticket is void once that has changed."""
    companions: tuple[User, ...] = ()
    """The party's members but for `user`, who leads it."""
    seated: Seats = ()
    """Where a party's ticket led. Only the store's copy has it."""

    @property
    def users(self) -> tuple[User, ...]:
        return self.user, *self.companions

    @property
    def ids(self) -> list[str]:
        return [user["id"] for user in self.users] if self.companions else [self.user["id"]]

    @property
    def all_registered(self) -> bool:
        return all("registered" in user for user in self.users)

    def shown(self) -> OwnTicket:
        shown = OwnTicket(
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
        if self.alone:
            shown["alone"] = True
        if self.party:
            shown["party"] = self.party
        return shown


def ids_of(tickets: Iterable[Ticket]) -> list[str]:
    """Of all their users."""
    return [user for ticket in tickets for user in ticket.ids]


class Place(NamedTuple):
    """Where a ticket led."""

    table: str
    seats: Seats


class TicketQueued(Message, tag="Queued"):
    ticket: Ticket


class PartyQueued(Message):
    """Not a `TicketQueued`, which a node of 0.1.0 would enter again for the leader alone."""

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
