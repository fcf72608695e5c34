"""Ratings in the store, and the leaderboards that are read from them."""

from collections.abc import Sequence

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Double,
    Index,
    Integer,
    Table,
    Text,
    delete,
    false,
    func,
    select,
    update,
)

from wyrmhall.features.ratings.skill import NEWCOMER, Skill
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import IDS_PER_QUERY, Store
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.locks import lock_users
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
    # Whether the user is a bot account. A node of 0.1.0 leaves it null.
    Column("bot", Boolean),
    Index("ix_ratings_standing", "game", "standing"),
)
Index(
    "ix_ratings_boards", ratings.c.bot, ratings.c.game, ratings.c.standing.desc(), ratings.c.user_id
)


def standing_of(user: ColumnElement[str], game: str) -> ColumnElement[float]:
    """A user's standing in a game, for another feature's query to sort by."""
    own = select(ratings.c.standing).where(ratings.c.user_id == user, ratings.c.game == game)
    return func.coalesce(own.correlate_except(ratings).scalar_subquery(), NEWCOMER.standing)


def _is_bot(user: ColumnElement[str] | str) -> ColumnElement[bool]:
    owner = select(users.c.owner).where(users.c.id == user).scalar_subquery()
    return owner.is_not(None)


class RatingRows:
    """Lock a user before changing their rating, since a first rating has no row to lock."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def read(self, connection: Connection, game: str, ids: Sequence[str]) -> dict[str, Skill]:
        """Whoever has no rating, or no account any more, is a newcomer."""
        query = select(ratings).where(ratings.c.game == game, ratings.c.user_id.in_(ids))
        rows = connection.execute(query)
        known = {row.user_id: Skill(row.mu, row.sigma, row.games) for row in rows}
        return dict.fromkeys(ids, NEWCOMER) | known

    def write(self, connection: Connection, game: str, user: str, skill: Skill) -> None:
        if skill.games < 1:
            own = (ratings.c.user_id == user, ratings.c.game == game)
            connection.execute(delete(ratings).where(*own))
            return
        values = skill._asdict() | {"standing": skill.standing, "bot": _is_bot(user)}
        row = self._store.insert(ratings).values(user_id=user, game=game, **values)
        connection.execute(
            row.on_conflict_do_update(index_elements=["user_id", "game"], set_=values)
        )

    async def skills(self, user: str) -> dict[str, Skill]:
        rows = await self._store.fetch_rows(select(ratings).where(ratings.c.user_id == user))
        return {row.game: Skill(row.mu, row.sigma, row.games) for row in rows}

    async def leaders(self, game: str, limit: int, *, bots: bool = False) -> list[Standing]:
        query = (
            select(users, ratings.c.mu, ratings.c.sigma, ratings.c.games)
            .join(ratings, ratings.c.user_id == users.c.id)
            .where(ratings.c.bot == bots, ratings.c.game == game, users.c.banned == false())
            .order_by(ratings.c.standing.desc(), ratings.c.user_id)
            .limit(limit)
        )
        return [
            Standing(user=public_user(row), rating=Skill(row.mu, row.sigma, row.games).shown())
            for row in await self._store.fetch_rows(query)
        ]

    async def assign_leaderboards(self) -> None:
        """Put the ratings that nodes of 0.1.0 have made on the right leaderboard."""
        unassigned = ratings.c.bot.is_(None)
        batch = select(ratings.c.user_id).where(unassigned).limit(IDS_PER_QUERY)
        assign = update(ratings).where(unassigned).values(bot=_is_bot(ratings.c.user_id))

        def job(connection: Connection) -> None:
            ids = connection.scalars(batch).all()
            lock_users(connection, users.c.id.in_(ids))
            connection.execute(assign.where(ratings.c.user_id.in_(ids)))

        while await self._store.fetch_rows(batch):
            await self._store.write(job)
