"""Ratings: openskill's Plackett-Luce model, on a scale where a newcomer has 1500."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import PlackettLuce
from sqlalchemy import Connection, false, select, update

from wyrmhall.store.part import Part
from wyrmhall.store.schema import ratings, seats, users
from wyrmhall.store.users import public_user
from wyrmhall_protocol.api import Rating, Standing

_SCALE = 60
_SETTLED_DEVIATION = 300
_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float
    sigma: float
    games: int

    @property
    def rating(self) -> int:
        return round(self.mu * _SCALE)

    @property
    def standing(self) -> float:
        """What leaderboards sort by, so that one lucky win does not top them."""
        return self.mu - 2 * self.sigma

    def shown(self) -> Rating:
        deviation = round(self.sigma * _SCALE)
        return Rating(
            rating=self.rating,
            deviation=deviation,
            games=self.games,
            provisional=deviation > _SETTLED_DEVIATION,
        )


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma, 0)


@dataclass(frozen=True, slots=True)
class Outcome:
    """A rated match: its sides as lists of users, and each side's place."""

    game: str
    sides: Sequence[Sequence[str]]
    ranks: Sequence[int]


def rate(skills: dict[str, Skill], outcome: Outcome) -> dict[str, Skill]:
    sides = [
        [_MODEL.rating(skills[user].mu, skills[user].sigma) for user in side]
        for side in outcome.sides
    ]
    rated = _MODEL.rate(sides, ranks=[float(rank) for rank in outcome.ranks])
    return {
        user: Skill(new.mu, new.sigma, skills[user].games + 1)
        for side, news in zip(outcome.sides, rated, strict=True)
        for user, new in zip(side, news, strict=True)
    }


class Ratings(Part):
    def apply(self, connection: Connection, table_number: int, outcome: Outcome) -> None:
        """Rate a match, inside the transaction that closes its table."""
        everyone = sorted(user for side in outcome.sides for user in side)
        # The users' rows are the lock, since a first rating has no row of its own yet.
        remaining = connection.scalars(
            select(users.c.id)
            .where(users.c.id.in_(everyone))
            .order_by(users.c.id)
            .with_for_update()
        ).all()
        query = select(ratings).where(
            ratings.c.game == outcome.game, ratings.c.user_id.in_(everyone)
        )
        before = dict.fromkeys(everyone, NEWCOMER)
        before |= {
            row.user_id: Skill(row.mu, row.sigma, row.games) for row in connection.execute(query)
        }
        after = rate(before, outcome)
        for user in remaining:
            values = after[user]._asdict() | {"standing": after[user].standing}
            statement = self._insert(ratings).values(user_id=user, game=outcome.game, **values)
            connection.execute(
                statement.on_conflict_do_update(index_elements=["user_id", "game"], set_=values)
            )
            connection.execute(
                update(seats)
                .where(seats.c.table_number == table_number, seats.c.user_id == user)
                .values(rating_change=after[user].rating - before[user].rating)
            )

    async def of(self, user: str) -> dict[str, Skill]:
        query = select(ratings).where(ratings.c.user_id == user)
        rows = await self._read(lambda connection: connection.execute(query).all())
        return {row.game: Skill(row.mu, row.sigma, row.games) for row in rows}

    async def leaders(self, game: str, limit: int) -> list[Standing]:
        query = (
            select(users, ratings.c.mu, ratings.c.sigma, ratings.c.games)
            .join(ratings, ratings.c.user_id == users.c.id)
            .where(ratings.c.game == game, users.c.banned == false())
            .order_by(ratings.c.standing.desc(), users.c.id)
            .limit(limit)
        )
        rows = await self._read(lambda connection: connection.execute(query).all())
        return [
            Standing(user=public_user(row), rating=Skill(row.mu, row.sigma, row.games).shown())
            for row in rows
        ]
