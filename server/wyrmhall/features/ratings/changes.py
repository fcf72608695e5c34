"""What one match did to its players' ratings."""

from sqlalchemy import and_, select

from wyrmhall.features.ratings.rows import ratings
from wyrmhall.features.ratings.skill import Skill
from wyrmhall.store.store import Store
from wyrmhall.tables.orders import no_such_table
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.topics.ratings import RatedSeat


async def rated_seats(store: Store, table: str) -> list[RatedSeat]:
    """Empty until the match has been rated, which waits for the table's delay."""
    found = await store.fetch_rows(
        select(tables.c.number, tables.c.game).where(tables.c.id == table)
    )
    if not found:
        raise no_such_table(table)
    number, game = found[0].number, found[0].game
    in_this_game = and_(ratings.c.user_id == seats.c.user_id, ratings.c.game == game)
    query = (
        select(*seats.c["seat", "rating_change", "unrated"], *ratings.c["mu", "sigma", "games"])
        .outerjoin_from(seats, ratings, in_this_game)
        .where(seats.c.table_number == number)
        .order_by(seats.c.seat)
    )
    rated = []
    for row in await store.fetch_rows(query):
        if row.rating_change is not None:
            seat = RatedSeat(seat=row.seat, rating_change=row.rating_change)
        elif row.unrated is not None:
            seat = RatedSeat(seat=row.seat, unrated=row.unrated)
        else:
            continue
        if row.games:
            seat["rating"] = Skill(row.mu, row.sigma, row.games).shown()
        rated.append(seat)
    return rated
