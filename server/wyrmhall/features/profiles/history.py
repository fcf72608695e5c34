"""A user's finished matches."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, false, select

from wyrmhall.store.store import Store
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.topics.profiles import PlayedMatch

TABLES_SEARCHED = 1_000
"""How many of the user's tables one page may look through. The next page goes on from there."""


async def played_matches(
    store: Store, user: str, limit: int, *, game: str | None, after: int | None, private: bool
) -> tuple[list[PlayedMatch], int | None]:
    """A page of them, newest first, and the `after` of the next page if there may be one."""
    theirs = [seats.c.user_id == user, seats.c.active == false()]
    if after is not None:
        theirs.append(seats.c.table_number < after)
    newest = seats.c.table_number.desc()
    beyond = select(seats.c.table_number).where(*theirs).order_by(newest).offset(TABLES_SEARCHED)

    wanted = [tables.c.number == seats.c.table_number, tables.c.status == "finished"]
    if not private:
        wanted.append(tables.c.private == false())
    if game is not None:
        wanted.append(tables.c.game == game)
    # Not a join, which the planner could begin with all of a game's tables.
    listing = select(tables.c.listing).where(*wanted).scalar_subquery()
    query = (
        select(seats.c.table_number, listing.label("listing"), seats.c.seat, seats.c.rating_change)
        .where(*theirs, seats.c.seat.is_not(None), listing.is_not(None))
        .order_by(newest)
        .limit(limit + 1)
    )

    def job(connection: Connection) -> tuple[Sequence[Any], int | None]:
        unsearched = connection.scalar(beyond.limit(1))
        if unsearched is None:
            return connection.execute(query).all(), None
        searched = query.where(seats.c.table_number > unsearched)
        return connection.execute(searched).all(), unsearched + 1

    rows, cursor = await store.read(job)
    if len(rows) > limit:
        cursor = rows[limit - 1].table_number
    return [_played_match(row) for row in rows[:limit]], cursor


def _played_match(row: Row[Any]) -> PlayedMatch:
    match = PlayedMatch(table=decode_listing(row.listing), seat=row.seat)
    if row.rating_change is not None:
        match["rating_change"] = row.rating_change
    return match
