"""What became of tickets. Each gets one row, so it cannot be both matched and cancelled."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    LargeBinary,
    Row,
    Table,
    Text,
    delete,
    select,
    true,
    union_all,
)

from wyrmhall.clock import Clock
from wyrmhall.features.matchmaking.tickets import Place, Seats, Ticket, ids_of
from wyrmhall.match.clocks import is_slow
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store, chunks
from wyrmhall.tables.listings import SEATS_WITH_TABLES, decode_listing
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.parties import rosters_of
from wyrmhall_protocol import fields
from wyrmhall_protocol.topics.matchmaking import TicketEnd

_decode = msgspec.json.Decoder(Ticket).decode

tickets = Table(
    "tickets",
    metadata,
    Column("id", Text, primary_key=True),
    # The next three are null for a cancelled ticket.
    Column("table_id", Text, index=True),
    Column("seat", Integer),
    Column("ticket", LargeBinary),
    Column("spent_at", BigInteger, nullable=False, index=True),
    # In place of `table_id`, by which a node of 0.1.0 would requeue the party's leader alone.
    Column("party_table_id", Text, index=True),
)


class TicketSpent(Exception):
    """One of a new table's tickets is spent or void already, or a user has no room."""


class TicketRows:
    def __init__(self, store: Store, clock: Clock, quota: TableQuota) -> None:
        self._store = store
        self._clock = clock
        self._quota = quota

    def spend(
        self,
        group: Sequence[Ticket],
        seats: Mapping[str, Seats],
        connection: Connection,
        table: str,
    ) -> None:
        """Give the tickets their seats, in the transaction that makes the table."""
        ids = ids_of(group)
        # These locks also keep the users from joining or leaving a party meanwhile.
        lock_users(connection, users.c.id.in_(ids))
        if not self._quota.lock_room(connection, ids) or _void(connection, group):
            raise TicketSpent
        # In key order, so that two matchers with the same tickets cannot deadlock.
        for ticket in sorted(group, key=lambda each: each.id):
            if not self._decide(connection, ticket.id, _columns(ticket, table, seats[ticket.id])):
                raise TicketSpent(ticket.id)

    async def cancel(self, ticket: str) -> Place | None:
        """Cancel a ticket, or return the place to which it has already led."""

        def job(connection: Connection) -> Place | None:
            self.cancel_in(connection, ticket)
            return fates_of(connection, [ticket])[ticket]

        return await self._store.write(job)

    def cancel_in(self, connection: Connection, ticket: str) -> None:
        self._decide(connection, ticket, {})

    def _decide(self, connection: Connection, ticket: str, columns: Mapping[str, Any]) -> bool:
        """Returns whether the ticket had no fate yet."""
        row = self._store.insert(tickets).values(id=ticket, spent_at=self._clock.now(), **columns)
        return bool(connection.scalar(row.on_conflict_do_nothing().returning(tickets.c.id)))

    async def spent(self, ids: list[str]) -> dict[str, Place | None]:
        return await self._store.read(partial(fates_of, ids=ids))

    async def games_of(self, ids: list[str]) -> tuple[str, ...]:
        games = await self._store.read(partial(_games, ids=ids))
        return tuple(sorted({table for own in games.values() for table in own}))

    async def void(self, waiting: Sequence[Ticket]) -> dict[str, TicketEnd]:
        """Those of the tickets that can no longer be matched, by id, and why."""
        return await self._store.read(partial(_void, waiting=waiting)) if waiting else {}

    async def of_table(self, table: str) -> list[Ticket]:
        return await self._store.read(partial(tickets_of_table, table=table))

    async def forget_old(self) -> None:
        await self._store.execute(
            delete(tickets).where(tickets.c.spent_at < self._clock.now() - fields.DAY_MS)
        )


def fates_of(connection: Connection, ids: Sequence[str]) -> dict[str, Place | None]:
    """Those of the tickets that are matched, with their places, or cancelled."""
    return {
        row.id: _place(row)
        for chunk in chunks(ids)
        for row in connection.execute(select(tickets).where(tickets.c.id.in_(chunk)))
    }


def tickets_of_table(connection: Connection, table: str) -> list[Ticket]:
    columns = tickets.c.table_id, tickets.c.party_table_id
    query = union_all(*(select(tickets.c.ticket).where(column == table) for column in columns))
    return [_decode(each) for each in connection.scalars(query)]


def _columns(ticket: Ticket, table: str, seats: Seats) -> dict[str, Any]:
    if ticket.party:
        return {
            "party_table_id": table,
            "ticket": msgspec.json.encode(replace(ticket, seated=seats)),
        }
    return {"table_id": table, "seat": seats[0], "ticket": msgspec.json.encode(ticket)}


def _place(row: Row[Any]) -> Place | None:
    if row.party_table_id:
        return Place(row.party_table_id, _decode(row.ticket).seated)
    return Place(row.table_id, (row.seat,)) if row.table_id else None


def _void(connection: Connection, waiting: Sequence[Ticket]) -> dict[str, TicketEnd]:
    void: dict[str, TicketEnd] = {}
    kept = [ticket for ticket in waiting if ticket.keep]
    games = _games(connection, ids_of(kept))
    for ticket in kept:
        new = {table for user in ticket.ids for table in games[user]}.difference(ticket.playing)
        if new and _any_live(connection, new):
            void[ticket.id] = "playing"
    bound = [ticket for ticket in waiting if not ticket.alone]
    rosters = rosters_of(connection, [ticket.user["id"] for ticket in bound])
    for ticket in bound:
        roster = rosters.get(ticket.user["id"])
        if ticket.roster != (roster.queues_as if roster else None):
            void[ticket.id] = "party"
    return void


def _games(connection: Connection, ids: list[str]) -> defaultdict[str, set[str]]:
    """The games that each user is playing."""
    seated = (
        select(seats.c.user_id, *tables.c["id", "status"])
        .select_from(SEATS_WITH_TABLES)
        .where(seats.c.active == true(), seats.c.seat.is_not(None))
    )
    found = defaultdict(set)
    for some in chunks(ids):
        for row in connection.execute(seated.where(seats.c.user_id.in_(some))).all():
            if row.status == "playing":
                found[row.user_id].add(row.id)
    return found


def _any_live(connection: Connection, games: Collection[str]) -> bool:
    listings = connection.scalars(select(tables.c.listing).where(tables.c.id.in_(games))).all()
    clocks = (decode_listing(listing).get("clock") for listing in listings)
    return not all(clock and is_slow(fields.Clock(**clock)) for clock in clocks)
