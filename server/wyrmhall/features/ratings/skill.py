"""The rating model: openskill's Plackett-Luce, on a scale where a newcomer has 1500."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from wyrmhall_protocol.topics.ratings import Rating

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


class Side(NamedTuple):
    """Users who shared a place in a match. A lower rank is better."""

    users: list[str]
    rank: int


def rate(skills: Mapping[str, Skill], sides: Sequence[Side]) -> dict[str, Skill]:
    before = [[_MODEL.rating(skills[u].mu, skills[u].sigma) for u in side.users] for side in sides]
    after = _MODEL.rate(before, ranks=[float(side.rank) for side in sides])
    return {
        user: Skill(new.mu, new.sigma, skills[user].games + 1)
        for side, rated in zip(sides, after, strict=True)
        for user, new in zip(side.users, rated, strict=True)
    }
