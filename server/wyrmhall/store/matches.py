"""Tables in the store: making one, loading its journal, and keeping its index."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, delete, exists, insert, select, true, update

from wyrmhall.background import now_ms
from wyrmhall.store.database import Database
from wyrmhall.store.part import Part
from wyrmhall.store.prepared import Prepared
from wyrmhall.store.ratings import Outcome, Ratings
from wyrmhall.store.schema import journal, seats, tables, tickets
from wyrmhall.store.writer import Writer
from wyrmhall_protocol.documents import Listing


@dataclass(slots=True)
class Record:
    """A stored match."""

    id: str
    game: str
    rules: int
    secret: str
    invite: str | None
    entries: list[bytes]
    number: int = 0
    indexed_seq: int = 0
    wake_at: int | None = None


@dataclass(slots=True)
class Index:
    """All that can be looked up about a table without replaying it."""

    seq: int
    listing: Listing
    listed: bool = field(default=True, kw_only=True)
    members: dict[str, int | None]
    """Each user's seat; an organiser has none."""
    active: set[str]
    """The users for whom the table is unfinished."""
    wake_at: int | None
    """`None` closes the table for good."""
    outcome: Outcome | None = None


class TicketSpent(Exception):
    """One of a new table's tickets has been matched or cancelled already."""


_LOAD_TABLE = select(
    *tables.c["id", "game", "rules", "secret", "invite", "number", "indexed_seq", "wake_at"]
).where(tables.c.id == bindparam("table"))
_LOAD_ENTRIES = (
    select(journal.c.entry).where(journal.c.table_number == bindparam("n")).order_by(journal.c.seq)
)
_INSERT_ENTRIES = Prepared(insert(journal))
_INSERT_SEATS = Prepared(insert(seats))
_DELETE_SEATS = Prepared(delete(seats).where(seats.c.table_number == bindparam("n")))
_UPDATE_TABLE = Prepared(
    update(tables).where(
        tables.c.number == bindparam("n"),
        tables.c.indexed_seq <= bindparam("seq"),
        tables.c.wake_at.is_not(None),
    )
)


class Matches(Part):
    def __init__(self, database: Database, writer: Writer, ratings: Ratings) -> None:
        super().__init__(database, writer)
        self._ratings = ratings
        self.append, self.gather = writer.append, writer.gather
        self._insert_table = Prepared(
            self._insert(tables).on_conflict_do_nothing().returning(tables.c.number)
        )

    async def create(
        self,
        record: Record,
        index: Index,
        key: str | None = None,
        spending: Sequence[tuple[str, bytes]] = (),
    ) -> Record:
        """Store a new table, and with it the tickets of its seats in order.

        If `key` has been used, nothing is stored and that earlier table is returned.
        """
        row = _index_columns(index) | {
            "id": record.id,
            "game": record.game,
            "rules": record.rules,
            "secret": record.secret,
            "invite": record.invite,
            "key": key,
        }

        def job(connection: Connection) -> Record:
            self._spend(connection, record.id, spending)
            number = self._insert_table.scalar(connection, row)
            if number is None:
                earlier = connection.execute(select(tables.c.id).where(tables.c.key == key))
                return _load(connection, earlier.scalar_one()) or record
            entries = [
                {"table_number": number, "seq": seq, "entry": entry, "marked": False}
                for seq, entry in enumerate(record.entries, 1)
            ]
            _INSERT_ENTRIES.run(connection, entries)
            _insert_seats(connection, number, index)
            record.number, record.indexed_seq, record.wake_at = number, index.seq, index.wake_at
            return record

        return await self._write(job)

    def _spend(
        self, connection: Connection, table: str, spending: Sequence[tuple[str, bytes]]
    ) -> None:
        # In key order, so that two matchers with the same tickets cannot deadlock.
        for seat, (ticket_id, ticket) in sorted(enumerate(spending), key=lambda each: each[1]):
            statement = self._insert(tickets).values(
                id=ticket_id, table_id=table, seat=seat, ticket=ticket, spent_at=now_ms()
            )
            if not connection.scalar(statement.on_conflict_do_nothing().returning(tickets.c.id)):
                raise TicketSpent(ticket_id)

    async def load(self, table: str) -> Record | None:
        return await self._read(lambda connection: _load(connection, table))

    async def with_key(self, key: str) -> Record | None:
        query = select(tables.c.id).where(tables.c.key == key)
        table = await self._read(lambda connection: connection.scalar(query))
        return await self.load(table) if table else None

    async def reindex(self, number: int, index: Index) -> None:
        """Bring the index up to date. Closing a table applies its ratings, and happens once."""
        row = _index_columns(index) | {"n": number, "seq": index.seq}

        def job(connection: Connection) -> None:
            if not _UPDATE_TABLE.run(connection, [row]):
                return
            _DELETE_SEATS.run(connection, [{"n": number}])
            _insert_seats(connection, number, index)
            if index.outcome is not None:
                self._ratings.apply(connection, number, index.outcome)

        await self._write(job)

    async def due(self, now: int) -> list[tuple[str, str, int]]:
        """The id, game and rules version of each table that needs a node now."""
        behind = exists().where(
            journal.c.table_number == tables.c.number,
            journal.c.marked == true(),
            journal.c.seq > tables.c.indexed_seq,
        )
        query = select(*tables.c["id", "game", "rules"]).where(
            tables.c.wake_at.is_not(None), (tables.c.wake_at <= now) | behind
        )
        return await self._read(lambda connection: [(*row,) for row in connection.execute(query)])


def _load(connection: Connection, table: str) -> Record | None:
    row = connection.execute(_LOAD_TABLE, {"table": table}).first()
    if row is None:
        return None
    entries = list(connection.scalars(_LOAD_ENTRIES, {"n": row.number}))
    return Record(entries=entries, **row._asdict())


def _index_columns(index: Index) -> dict[str, Any]:
    return {
        "status": index.listing["status"],
        "listing": msgspec.json.encode(index.listing),
        "private": not index.listed or "private" in index.listing,
        "indexed_seq": index.seq,
        "wake_at": index.wake_at,
    }


def _insert_seats(connection: Connection, number: int, index: Index) -> None:
    rows = [
        {"table_number": number, "user_id": user, "seat": seat, "active": user in index.active}
        for user, seat in index.members.items()
    ]
    if rows:
        _INSERT_SEATS.run(connection, rows)
