"""Goes back through a user's closed tables, a page at a time and only so far."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Row, false, select, tuple_

from wyrmhall.features.profiles.end_times import fill_end_times
from wyrmhall.store.store import Store
from wyrmhall.tables.schema import seats

MAX_TABLES = 5_000
PAGE_ROWS = 500

_ORDER = seats.c["ended_at", "table_number"]


async def past_seats(
    store: Store, user: str, *columns: ColumnElement[Any]
) -> AsyncIterator[Sequence[Row[Any]]]:
    """Pages of their rows of `seats`, with these further columns. The last to end is first."""
    await fill_end_times(store, user)
    query = first = (
        select(*_ORDER, *columns)
        .where(seats.c.user_id == user, seats.c.active == false(), seats.c.ended_at.is_not(None))
        .order_by(*(column.desc() for column in _ORDER))
        .limit(PAGE_ROWS)
    )
    for _ in range(MAX_TABLES // PAGE_ROWS):
        yield (rows := await store.fetch_rows(query))
        if len(rows) < PAGE_ROWS:
            return
        query = first.where(tuple_(*_ORDER) < (rows[-1].ended_at, rows[-1].table_number))
