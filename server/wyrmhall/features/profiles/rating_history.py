"""A user's past ratings, found by taking each match's change back from the current rating.

So they always end at that rating, and a voided match drops out with its change.
"""

from collections.abc import Mapping

from sqlalchemy import select

from wyrmhall.features.profiles.past_seats import past_seats
from wyrmhall.store.store import Store
from wyrmhall.tables.schema import seats, tables
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.profiles import RatingCurve, RatingPoint
from wyrmhall_protocol.topics.ratings import Rating

_GAME = select(tables.c.game).where(tables.c.number == seats.c.table_number).scalar_subquery()


async def rating_curves(
    store: Store, user: str, current: Mapping[str, Rating]
) -> dict[str, RatingCurve]:
    curves = {game: RatingCurve(before=each["rating"], points=[]) for game, each in current.items()}
    missing = {game: each["games"] for game, each in current.items()}
    async for rows in past_seats(store, user, seats.c.rating_change, _GAME.label("game")):
        for row in rows:
            if row.rating_change is not None and missing.get(row.game):
                missing[row.game] -= 1
                curve = curves[row.game]
                # Only the day, since the match may have been private.
                day = row.ended_at - row.ended_at % DAY_MS
                curve["points"].append(RatingPoint(day=day, rating=curve["before"]))
                curve["before"] -= row.rating_change
        if not any(missing.values()):
            break
    for curve in curves.values():
        curve["points"].reverse()
    return curves
