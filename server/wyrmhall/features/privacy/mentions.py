"""Which tables' journals name each user, including those that they left or never came to.

The rows are made from the journals, and only when a name is to be erased. Play therefore pays
nothing for them, and they cover what any release has stored.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Table,
    Text,
    bindparam,
    delete,
    func,
    literal,
    select,
    true,
    union_all,
    update,
)

from wyrmhall.features.privacy.journals import ids_named_in
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall.tables.schema import journal, seats, tables
from wyrmhall_protocol.limits import MAX_SEATS

TABLES_PER_SCAN = 200

mentions = Table(
    "mentions",
    metadata,
    # A user's id. It is not a `user_column`, since the rows are needed after the account has gone.
    Column("mentioned", Text, primary_key=True),
    Column("table_number", BigInteger, primary_key=True),
    # When an erasure of the user's name should look at the table, or null if it has done so.
    Column("due_at", BigInteger),
    Index("ix_mentions_due", "mentioned", "due_at", "table_number"),
    sqlite_with_rowid=False,
)

_UNSCANNED = (
    select(tables.c.number, tables.c.indexed_seq)
    .where(tables.c.scanned_seq < tables.c.indexed_seq)
    .order_by(tables.c.number)
)
_MARK_SCANNED = (
    update(tables).where(tables.c.number == bindparam("n")).values(scanned_seq=bindparam("seq"))
)
_ENTRIES = select(journal.c.entry).where(journal.c.table_number == bindparam("n"))
# A user first appears in an entry that was stored with the table, or in one that changed its seats.
_SEATING = union_all(
    _ENTRIES.where(journal.c.seq <= 1 + MAX_SEATS), _ENTRIES.where(journal.c.marked == true())
)


@dataclass(frozen=True, slots=True)
class Mentions:
    store: Store

    async def scan(self) -> bool:
        """Read a batch of the tables that are new or have changed. Returns whether more remain."""

        def read(connection: Connection) -> list[tuple[int, int, set[str]]]:
            return [
                (number, seq, ids_named_in(connection.scalars(_SEATING, {"n": number}).all()))
                for number, seq in connection.execute(_UNSCANNED.limit(TABLES_PER_SCAN)).all()
            ]

        def write(connection: Connection) -> None:
            connection.execute(_MARK_SCANNED, [{"n": n, "seq": seq} for n, seq, _ in found])
            rows = [{"mentioned": user, "table_number": n} for n, _, ids in found for user in ids]
            if rows:
                new = self.store.insert(mentions).values(due_at=0)
                connection.execute(new.on_conflict_do_nothing(), rows)

        if found := await self.store.read(read):
            await self.store.write(write)
        return len(found) == TABLES_PER_SCAN

    def make_due(self, connection: Connection, user: str) -> None:
        """The tables at which they have a seat are added, so that those wait for no scan."""
        connection.execute(update(mentions).where(mentions.c.mentioned == user).values(due_at=0))
        seated = select(seats.c.user_id, seats.c.table_number, literal(0))
        new = self.store.insert(mentions).from_select(
            ["mentioned", "table_number", "due_at"], seated.where(seats.c.user_id == user)
        )
        connection.execute(new.on_conflict_do_nothing())

    async def next_due_at(self, user: str) -> int | None:
        soonest = select(func.min(mentions.c.due_at)).where(mentions.c.mentioned == user)
        due_at: int | None = await self.store.fetch_value(soonest)
        return due_at


def due_tables(connection: Connection, user: str, now: int, limit: int) -> Sequence[int]:
    """Their numbers. The newest come first, since those are the ones that people look at."""
    query = select(mentions.c.table_number).where(
        mentions.c.mentioned == user, mentions.c.due_at <= now
    )
    newest = query.order_by(mentions.c.due_at.desc(), mentions.c.table_number.desc())
    return connection.scalars(newest.limit(limit)).all()


def set_due(connection: Connection, user: str, number: int, due_at: int | None) -> None:
    own = (mentions.c.mentioned == user, mentions.c.table_number == number)
    connection.execute(update(mentions).where(*own).values(due_at=due_at))


def forget(connection: Connection, user: str, number: int) -> None:
    own = (mentions.c.mentioned == user, mentions.c.table_number == number)
    connection.execute(delete(mentions).where(*own))
