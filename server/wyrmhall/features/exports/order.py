"""Gives each finished public match its place in the export, and finds those that are wanted.

A table's own number would not do as a cursor: it is given at the start, so a reader would pass
over the games that were still running. Places are given only when someone exports, so play pays
nothing for them, and they cover what any release has stored.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Row,
    Table,
    Text,
    bindparam,
    func,
    insert,
    select,
    update,
)

from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import AWAITS_EXPORT, last_entry, seats, tables

PLACED_AT_ONCE = 100
SEARCHED_AT_ONCE = 500

export_order = Table(
    "export_order",
    metadata,
    # They run from 1 with no gaps, and are committed in order.
    Column("place", BigInteger, primary_key=True, autoincrement=False),
    Column("table_number", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
)

_LAST_PLACE = select(func.coalesce(func.max(export_order.c.place), 0))
_UNPLACED = select(tables.c.number).where(AWAITS_EXPORT).order_by(tables.c.number)
_MARK_PLACED = update(tables).where(tables.c.number == bindparam("n")).values(in_export=True)


@dataclass(frozen=True, slots=True)
class Wanted:
    game: str | None = None
    user: str | None = None
    rated: bool | None = None
    since: int | None = None
    until: int | None = None


class Searched(NamedTuple):
    found: Sequence[Row[Any]]
    until: int
    """The last place that was looked at."""


@dataclass(frozen=True, slots=True)
class ExportOrder:
    store: Store

    async def last_place(self) -> int:
        return int(await self.store.fetch_value(_LAST_PLACE))

    async def place_more(self) -> bool:
        """Add a batch of the matches that have no place yet. Returns whether there were any."""
        if await self.store.fetch_value(_UNPLACED.limit(1)) is None:
            return False
        await self.store.write(self._place)
        return True

    async def search(self, wanted: Wanted, after: int, last: int) -> Searched:
        own, until = export_order.c, min(after + SEARCHED_AT_ONCE, last)
        query = select(export_order).where(own.place > after, own.place <= until)
        if wanted.game is not None:
            query = query.where(own.game == wanted.game)
        if wanted.rated is not None:
            query = query.where(own.rated == wanted.rated)
        if wanted.since is not None:
            query = query.where(own.ended_at >= wanted.since)
        if wanted.until is not None:
            query = query.where(own.ended_at < wanted.until)
        if wanted.user is not None:
            # Not a join, which the planner could begin with all of the user's seats.
            theirs = seats.c.table_number == own.table_number, seats.c.user_id == wanted.user
            query = query.where(select(seats.c.seat).where(*theirs).scalar_subquery().is_not(None))
        return Searched(await self.store.fetch_rows(query.order_by(own.place)), until)

    def _place(self, connection: Connection) -> None:
        last = connection.execute(_LAST_PLACE).scalar_one()
        batch = _UNPLACED.add_columns(tables.c.game, tables.c.listing, last_entry(tables.c.number))
        rows = [
            {
                "place": place,
                "table_number": table.number,
                "game": table.game,
                "rated": "rated" in decode_listing(table.listing),
                "ended_at": _time_of(table.entry),
            }
            for place, table in enumerate(connection.execute(batch.limit(PLACED_AT_ONCE)), last + 1)
        ]
        # Of two nodes that try at once, the one that stores the first place does the batch.
        first = self.store.insert(export_order).on_conflict_do_nothing()
        if not rows or not connection.scalar(first.values(rows[0]).returning(export_order.c.place)):
            return
        if rows[1:]:
            connection.execute(insert(export_order), rows[1:])
        connection.execute(_MARK_PLACED, [{"n": row["table_number"]} for row in rows])


def _time_of(entry: bytes | None) -> int:
    """A damaged entry must not hold up the matches after it."""
    try:
        return int(msgspec.json.decode(entry or b"")["at"])
    except (ValueError, KeyError, TypeError):
        return 0
