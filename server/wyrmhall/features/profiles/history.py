"""A user's finished matches."""

from sqlalchemy import false, select

from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES, decode_listing
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.topics.profiles import PlayedMatch


async def played_matches(
    store: Store, user: str, limit: int, *, game: str | None, after: int | None, private: bool
) -> tuple[list[PlayedMatch], int | None]:
    """A page of them, newest first, and the `after` of the next page if there is one."""
    query = (
        select(tables.c.number, tables.c.listing, seats.c.seat, seats.c.rating_change)
        .select_from(SEATS_WITH_TABLES)
        .where(seats.c.user_id == user, seats.c.active == false(), seats.c.seat.is_not(None))
        .where(tables.c.status == "finished")
    )
    if not private:
        query = query.where(tables.c.private == false())
    if game is not None:
        query = query.where(tables.c.game == game)
    if after is not None:
        query = query.where(seats.c.table_number < after)
    rows = await store.fetch_rows(query.order_by(seats.c.table_number.desc()).limit(limit + 1))
    matches = []
    for row in rows[:limit]:
        match = PlayedMatch(table=decode_listing(row.listing), seat=row.seat)
        if row.rating_change is not None:
            match["rating_change"] = row.rating_change
        matches.append(match)
    return matches, rows[limit - 1].number if len(rows) > limit else None
