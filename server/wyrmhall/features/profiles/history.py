"""A user's finished matches."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, false, select, tuple_

from wyrmhall.features.profiles.end_times import fill_end_times
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.topics.profiles import PlayedMatch

TABLES_SEARCHED = 500
"""How many of the user's tables one page may look through. The next page goes on from there."""

_ORDER = seats.c["ended_at", "table_number"]
_LATEST_FIRST = [column.desc() for column in _ORDER]


async def played_matches(
    store: Store, user: str, limit: int, *, game: str | None, after: int | None, private: bool
) -> tuple[list[PlayedMatch], int | None]:
    """A page of them, the last to end first, and the `after` of the next page if there may be one.

    `after` is the number of the table at which a page stopped, as it was in release 0.1.0.
    """
    await fill_end_times(store, user)
    theirs = select(*_ORDER).where(
        seats.c.user_id == user, seats.c.active == false(), seats.c.ended_at.is_not(None)
    )
    wanted = [tables.c.number == seats.c.table_number, tables.c.status == "finished"]
    if not private:
        wanted.append(tables.c.private == false())
    if game is not None:
        wanted.append(tables.c.game == game)
    # Not a join, which the planner could begin with all of a game's tables.
    listing = select(tables.c.listing).where(*wanted).scalar_subquery()

    def job(connection: Connection) -> tuple[Sequence[Any], int | None]:
        rest = theirs.order_by(*_LATEST_FIRST)
        if after is not None:
            stopped_at = connection.execute(theirs.where(seats.c.table_number == after)).first()
            if stopped_at is None:
                return [], None
            rest = rest.where(tuple_(*_ORDER) < tuple(stopped_at))
        query = (
            rest.add_columns(listing.label("listing"), *seats.c["seat", "rating_change", "unrated"])
            .where(seats.c.seat.is_not(None), listing.is_not(None))
            .limit(limit + 1)
        )
        edge = connection.execute(rest.offset(TABLES_SEARCHED - 1).limit(2)).all()
        if len(edge) < 2:
            return connection.execute(query).all(), None
        searched = query.where(tuple_(*_ORDER) >= tuple(edge[0]))
        return connection.execute(searched).all(), edge[0].table_number

    rows, cursor = await store.read(job)
    if len(rows) > limit:
        cursor = rows[limit - 1].table_number
    return [_played_match(row) for row in rows[:limit]], cursor


def _played_match(row: Row[Any]) -> PlayedMatch:
    match = PlayedMatch(table=decode_listing(row.listing), seat=row.seat)
    if row.ended_at:
        match["ended_at"] = row.ended_at
    if row.rating_change is not None:
        match["rating_change"] = row.rating_change
    if row.unrated is not None:
        match["unrated"] = row.unrated
    return match
