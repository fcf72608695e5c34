"""The rating model: openskill's Plackett-Luce, on a scale where a newcomer has 1500.

A match is rated as a duel for each pair of sides, so that each pair can be damped by itself.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from wyrmhall_protocol.topics.ratings import Rating

_SCALE = 60
_SETTLED_DEVIATION = 300
_MODEL = PlackettLuce()
_LOST = (2, 1)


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

    def without(self, rating_change: int, sigma_change: float) -> "Skill":
        """This skill with one match taken back."""
        sigma = min(self.sigma - sigma_change, NEWCOMER.sigma)
        return Skill((self.rating - rating_change) / _SCALE, sigma, self.games - 1)


NEWCOMER = Skill(_MODEL.mu, _MODEL.sigma, 0)


class Side(NamedTuple):
    """A team, or a player who has none. A lower rank is better."""

    users: list[str]
    rank: int
    leavers: Collection[str] = ()
    """They still count in the side's strength, so their leaving changes nobody else's rating."""
    played: bool = True


class Duel(NamedTuple):
    """How one side did against another."""

    own: Side
    other: Side
    ranks: tuple[int, int]
    share: float
    """The part of a whole game that it counts for."""


def duels(sides: Sequence[Side]) -> Iterator[Duel]:
    """Each duel comes twice, once for each of its sides.

    A side that did not play has none, and nobody has any unless a winner played.
    """
    played = [side for side in sides if side.played]
    if not any(side.rank == min(each.rank for each in sides) for side in played):
        return
    all_drew = len({side.rank for side in sides}) == 1
    for own, other in permutations(played, 2):
        # Sides that tie have no duel in a decided match, or a winner could lose by it.
        if own.rank != other.rank or all_drew:
            yield Duel(own, other, (own.rank, other.rank), 1 / (len(played) - 1))


def rate(
    skills: Mapping[str, Skill],
    sides: Sequence[Side],
    weight: Callable[[str, str], float] = lambda user, opponent: 1,
) -> dict[str, Skill]:
    """The new skills. A user is left out if none of their opponents has any `weight` for them."""
    rated: dict[str, Skill] = {}
    for duel in duels(sides):
        for user in duel.own.users:
            if part := duel.share * fmean(weight(user, other) for other in duel.other.users):
                before, so_far = skills[user], rated.get(user, skills[user])
                mu, sigma = _after_whole_game(skills, duel, user)
                rated[user] = Skill(
                    so_far.mu + part * (mu - before.mu),
                    so_far.sigma + part * (sigma - before.sigma),
                    before.games + 1,
                )
    # A leaver may have outlasted others, which spares them a loss but earns them nothing.
    for user in rated.keys() & {user for side in sides for user in side.leavers}:
        rated[user] = rated[user]._replace(mu=min(rated[user].mu, skills[user].mu))
    return rated


def _after_whole_game(skills: Mapping[str, Skill], duel: Duel, user: str) -> tuple[float, float]:
    teams = [
        [_MODEL.rating(skills[each].mu, skills[each].sigma) for each in side.users]
        for side in (duel.own, duel.other)
    ]
    # A side has the place of its best player, which for one who left is not their own.
    left_teammates = user in duel.own.leavers and len(duel.own.leavers) < len(duel.own.users)
    ranks = _LOST if left_teammates else duel.ranks
    own, _ = _MODEL.rate(teams, ranks=list(ranks))
    after = own[duel.own.users.index(user)]
    return after.mu, after.sigma
