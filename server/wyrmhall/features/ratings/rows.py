"""Ratings in the store."""

from collections.abc import Sequence

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Double,
    Index,
    Integer,
    Table,
    Text,
    false,
    func,
    select,
    update,
)

from wyrmhall.features.ratings.skill import NEWCOMER, Side, Skill, rate
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import public_user, users
from wyrmhall_protocol.topics.ratings import Standing

ratings = Table(
    "ratings",
    metadata,
    user_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("standing", Double, nullable=False),
    Index("ix_ratings_standing", "game", "standing"),
)
Index("ix_ratings_leaders", ratings.c.game, ratings.c.standing.desc(), ratings.c.user_id)


def standing_of(user: ColumnElement[str], game: str) -> ColumnElement[float]:
    """A user's standing in a game, for another feature's query to sort by."""
    own = select(ratings.c.standing).where(ratings.c.user_id == user, ratings.c.game == game)
    return func.coalesce(own.correlate_except(ratings).scalar_subquery(), NEWCOMER.standing)


class RatingRows:
    def __init__(self, store: Store) -> None:
        self._store = store

    def record(self, connection: Connection, table: str, game: str, sides: Sequence[Side]) -> None:
        """Rate a match. A player who has deleted their account counts as a newcomer."""
        everyone = sorted(user for side in sides for user in side.users)
        # The users' rows are the lock, since a first rating has no row of its own yet.
        locked = select(users.c.id).where(users.c.id.in_(everyone)).order_by(users.c.id)
        remaining = connection.scalars(locked.with_for_update()).all()
        known = select(ratings).where(ratings.c.game == game, ratings.c.user_id.in_(everyone))
        before = dict.fromkeys(everyone, NEWCOMER)
        before |= {
            row.user_id: Skill(row.mu, row.sigma, row.games) for row in connection.execute(known)
        }
        after = rate(before, sides)
        number = select(tables.c.number).where(tables.c.id == table).scalar_subquery()
        for user in remaining:
            values = after[user]._asdict() | {"standing": after[user].standing}
            row = self._store.insert(ratings).values(user_id=user, game=game, **values)
            connection.execute(
                row.on_conflict_do_update(index_elements=["user_id", "game"], set_=values)
            )
            seat = update(seats).where(seats.c.table_number == number, seats.c.user_id == user)
            connection.execute(seat.values(rating_change=after[user].rating - before[user].rating))

    async def skills(self, user: str) -> dict[str, Skill]:
        rows = await self._store.fetch_rows(select(ratings).where(ratings.c.user_id == user))
        return {row.game: Skill(row.mu, row.sigma, row.games) for row in rows}

    async def leaders(self, game: str, limit: int) -> list[Standing]:
        query = (
            select(users, ratings.c.mu, ratings.c.sigma, ratings.c.games)
            .join(ratings, ratings.c.user_id == users.c.id)
            .where(ratings.c.game == game, users.c.banned == false())
            .order_by(ratings.c.standing.desc(), ratings.c.user_id)
            .limit(limit)
        )
        return [
            Standing(user=public_user(row), rating=Skill(row.mu, row.sigma, row.games).shown())
            for row in await self._store.fetch_rows(query)
        ]
