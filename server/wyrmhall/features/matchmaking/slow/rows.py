"""The waiting tickets for games over days. What becomes of each is in `matchmaking/rows.py`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    LargeBinary,
    Row,
    Table,
    Text,
    delete,
    insert,
    select,
)

from wyrmhall.clock import Clock
from wyrmhall.features.matchmaking.company import for_roster
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.ids import hashed
from wyrmhall.match.games import find_game
from wyrmhall.store.events import Events
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.parties import roster_of, rosters_of
from wyrmhall_protocol.entries import canonical
from wyrmhall_protocol.topics.matchmaking import Days, SlowTicket

MAX_SLOW_TICKETS = 5
AT_ONCE = 200

slow_tickets = Table(
    "slow_tickets",
    metadata,
    user_column(primary_key=True, carried=MAX_SLOW_TICKETS),
    Column("queue", Text, primary_key=True),
    Column("id", Text, nullable=False, index=True),
    # These two are null unless the user has queued for a party.
    Column("party", Text, index=True),
    Column("party_version", Text),
    Column("game", Text, nullable=False),
    Column("seats", Integer, nullable=False),
    Column("options", LargeBinary, nullable=False),
    Column("days", Integer, nullable=False),
    Column("allow_bots", Boolean, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
    Index("ix_slow_tickets_queue", "queue", "since"),
)


class SlowTicketsMoved(Struct):
    """A stored event: a ticket of these users has come or gone."""

    users: list[str]


@dataclass(frozen=True, slots=True)
class Waiting:
    """A ticket in the queue for games over days."""

    ticket: Ticket
    days: Days
    queue: str
    expires_at: int
    void: bool = False
    """Whether its party has changed, or its user is banned."""

    @property
    def pace(self) -> str:
        return "1 day a turn" if self.days == 1 else f"{self.days} days a turn"

    def shown(self) -> SlowTicket:
        ticket = self.ticket
        shown = SlowTicket(
            id=ticket.id,
            game=ticket.game,
            seats=ticket.seats,
            options=ticket.options,
            days=self.days,
            allow_bots=ticket.allow_bots,
            since=ticket.since,
            expires_at=self.expires_at,
        )
        if ticket.party:
            shown["party"] = ticket.party
        return shown


def queue_of(ticket: Ticket, days: Days) -> str:
    """Options at their defaults are left out, so a queue stays the same if its game gains one."""
    defaults = msgspec.to_builtins(find_game(ticket.game).options_type())
    chosen = {name: value for name, value in ticket.options.items() if defaults.get(name) != value}
    return hashed(canonical([ticket.game, ticket.seats, days, chosen]).decode())[:20]


@dataclass(frozen=True, slots=True)
class SlowRows:
    clock: Clock
    events: Events

    def add(self, connection: Connection, new: Waiting) -> None:
        ticket = new.ticket
        row = insert(slow_tickets).values(
            user_id=ticket.user["id"],
            queue=new.queue,
            id=ticket.id,
            party=ticket.party,
            party_version=ticket.roster,
            game=ticket.game,
            seats=ticket.seats,
            options=msgspec.json.encode(ticket.options),
            days=new.days,
            allow_bots=ticket.allow_bots,
            since=ticket.since,
            expires_at=new.expires_at,
        )
        connection.execute(row)
        self.events.emit(connection, SlowTicketsMoved(ticket.ids))

    def remove(self, connection: Connection, gone: Sequence[Waiting]) -> bool:
        """Returns whether all of them were still there."""
        if not gone:
            return True
        ids = [each.ticket.id for each in gone]
        removed = connection.execute(delete(slow_tickets).where(slow_tickets.c.id.in_(ids)))
        told = {user for each in gone for user in each.ticket.ids}
        self.events.emit(connection, SlowTicketsMoved(sorted(told)))
        return removed.rowcount == len(ids)

    def of_user(self, connection: Connection, user: str) -> list[Waiting]:
        """Those that stand, of the user and of their party, oldest first."""
        found = self.queued_by(connection, user)
        if (roster := roster_of(connection, user)) and roster.leader != user:
            found += self.of_party(connection, roster.party)
        return sorted(filter(self.stands, found), key=_age)

    def queued_by(self, connection: Connection, user: str) -> list[Waiting]:
        return _read(connection, slow_tickets.c.user_id == user)

    def of_party(self, connection: Connection, party: str) -> list[Waiting]:
        return _read(connection, slow_tickets.c.party == party)

    def in_queue(self, connection: Connection, queue: str) -> list[Waiting]:
        """The newest, oldest first. Any before them have been tried with each other already."""
        which = slow_tickets.c.queue == queue
        return sorted(_read(connection, which, slow_tickets.c.since.desc()), key=_age)

    def expired(self, connection: Connection) -> list[Waiting]:
        return _read(connection, slow_tickets.c.expires_at <= self.clock.now())

    def sweep(self, connection: Connection) -> None:
        """Delete the expired tickets that `expired` skips: a node of 0.1.0 deleted their users."""
        expired = slow_tickets.c.expires_at <= self.clock.now()
        connection.execute(delete(slow_tickets).where(expired))

    def stands(self, waiting: Waiting) -> bool:
        return not waiting.void and waiting.expires_at > self.clock.now()


def _age(waiting: Waiting) -> tuple[int, str]:
    return waiting.ticket.since, waiting.ticket.id


def _read(connection: Connection, which: ColumnElement[bool], *order: Any) -> list[Waiting]:
    query = select(slow_tickets).where(which).order_by(*order).limit(AT_ONCE)
    if not (rows := connection.execute(query).all()):
        return []
    owners = select(users).where(users.c.id.in_({row.user_id for row in rows}))
    by_id = {row.id: row for row in connection.execute(owners)}
    rosters = rosters_of(connection, [row.user_id for row in rows if row.party])
    found = []
    for row in (each for each in rows if each.user_id in by_id):
        ticket = _ticket(row, by_id[row.user_id])
        if (roster := rosters.get(row.user_id)) and roster.version == row.party_version:
            ticket = for_roster(ticket, roster)
        void = by_id[row.user_id].banned or ticket.roster != row.party_version
        found.append(Waiting(ticket, row.days, row.queue, row.expires_at, void))
    return found


def _ticket(row: Row[Any], user: Row[Any]) -> Ticket:
    """Ratings play no part: the gap that the live queue allows is unlimited within minutes."""
    return Ticket(
        id=row.id,
        user=public_user(user),
        game=row.game,
        seats=row.seats,
        options=msgspec.json.decode(row.options),
        rating=0,
        since=row.since,
        allow_bots=row.allow_bots,
        alone=row.party is None,
        party=row.party,
    )
