"""What became of tickets. Each gets one row, so it cannot be both matched and cancelled."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    LargeBinary,
    Table,
    Text,
    delete,
    select,
    true,
)

from wyrmhall.clock import Clock
from wyrmhall.features.matchmaking.tickets import Place, Ticket
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store, chunks
from wyrmhall.tables.listings import SEATS_WITH_TABLES
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.fields import DAY_MS

tickets = Table(
    "tickets",
    metadata,
    Column("id", Text, primary_key=True),
    # The next three are null for a cancelled ticket.
    Column("table_id", Text, index=True),
    Column("seat", Integer),
    Column("ticket", LargeBinary),
    Column("spent_at", BigInteger, nullable=False, index=True),
)


class TicketSpent(Exception):
    """One of a new table's tickets is spent or overtaken already, or its user has no room."""


class TicketRows:
    def __init__(self, store: Store, clock: Clock, quota: TableQuota) -> None:
        self._store = store
        self._clock = clock
        self._quota = quota

    def spend(self, group: Sequence[Ticket], connection: Connection, table: str) -> None:
        """Give the tickets a table's seats in order, in the transaction that makes the table."""
        if not self._quota.lock_room(connection, [ticket.user["id"] for ticket in group]):
            raise TicketSpent
        if _overtaken(connection, group):
            raise TicketSpent
        # In key order, so that two matchers with the same tickets cannot deadlock.
        for seat, ticket in sorted(enumerate(group), key=lambda each: each[1].id):
            row = self._store.insert(tickets).values(
                id=ticket.id,
                table_id=table,
                seat=seat,
                ticket=msgspec.json.encode(ticket),
                spent_at=self._clock.now(),
            )
            if not connection.scalar(row.on_conflict_do_nothing().returning(tickets.c.id)):
                raise TicketSpent(ticket.id)

    async def cancel(self, ticket: str) -> Place | None:
        """Cancel a ticket, or return the place to which it has already led."""
        row = self._store.insert(tickets).values(id=ticket, spent_at=self._clock.now())

        def job(connection: Connection) -> Place | None:
            connection.execute(row.on_conflict_do_nothing())
            return _spent(connection, [ticket])[ticket]

        return await self._store.write(job)

    async def spent(self, ids: list[str]) -> dict[str, Place | None]:
        """Those of the tickets that are matched, with their places, or cancelled."""
        return await self._store.read(lambda connection: _spent(connection, ids))

    async def games_of(self, user: str) -> tuple[str, ...]:
        return tuple(await self._store.read(lambda connection: _games(connection, [user])[user]))

    async def overtaken(self, waiting: Sequence[Ticket]) -> set[str]:
        """The ids of the kept tickets whose users have started a game since they queued."""
        if not any(ticket.keep for ticket in waiting):
            return set()
        return await self._store.read(lambda connection: _overtaken(connection, waiting))

    async def of_table(self, table: str) -> list[Ticket]:
        query = select(tickets.c.ticket).where(tickets.c.table_id == table)
        return [
            msgspec.json.decode(each, type=Ticket) for each in await self._store.fetch_column(query)
        ]

    async def forget_old(self) -> None:
        await self._store.execute(
            delete(tickets).where(tickets.c.spent_at < self._clock.now() - DAY_MS)
        )


def _overtaken(connection: Connection, waiting: Sequence[Ticket]) -> set[str]:
    kept = [ticket for ticket in waiting if ticket.keep]
    games = _games(connection, [ticket.user["id"] for ticket in kept])
    return {ticket.id for ticket in kept if games[ticket.user["id"]].difference(ticket.playing)}


def _games(connection: Connection, users: list[str]) -> defaultdict[str, set[str]]:
    """The games that each user is playing."""
    seated = (
        select(seats.c.user_id, *tables.c["id", "status"])
        .select_from(SEATS_WITH_TABLES)
        .where(seats.c.active == true(), seats.c.seat.is_not(None))
    )
    found = defaultdict(set)
    for some in chunks(users):
        for row in connection.execute(seated.where(seats.c.user_id.in_(some))).all():
            if row.status == "playing":
                found[row.user_id].add(row.id)
    return found


def _spent(connection: Connection, ids: list[str]) -> dict[str, Place | None]:
    return {
        row.id: Place(row.table_id, row.seat) if row.table_id else None
        for chunk in chunks(ids)
        for row in connection.execute(select(tickets).where(tickets.c.id.in_(chunk)))
    }
