"""The ladder's ratings: Glicko's, on a scale that the house bots hold in place."""

import math
from typing import NamedTuple

from wyrmhall_protocol.documents import Level
from wyrmhall_protocol.topics.ratings import Rating

NORMAL = 1500
"""The rating of the house bot `normal`, in every game."""
_Q = math.log(10) / 400
_LEAST_DEVIATION = 60
"""It keeps a rating moving, since its bot may be rewritten at any time."""
_SETTLED_DEVIATION = 150


class Measured(NamedTuple):
    """One level's share of the points against the level below it, in the arena."""

    share: float
    games: int

    @property
    def gap(self) -> int:
        """One drawn game is added, so that a clean sweep gives a gap that is finite."""
        share = (self.share * self.games + 0.5) / (self.games + 1)
        return round(400 * math.log10(share / (1 - share)))


MEASURED = {
    "dragon-arena": (Measured(0.936, 1000), Measured(0.728, 1000)),
    "dragonheart": (Measured(0.975, 1000), Measured(0.924, 1000)),
    "dragonlance": (Measured(1, 100), Measured(0.578, 600)),
    "dragons-breath": (Measured(0.987, 1000), Measured(0.812, 200)),
    "hero-realms": (Measured(1, 200), Measured(0.733, 1000)),
    "reign-of-dragoness": (Measured(1, 200), Measured(0.667, 2000)),
}
"""`normal` against `easy`, and `hard` against `normal`, from each game's page in docs/games."""


def marks(game: str) -> dict[Level, int]:
    """Highest first. Of a game whose bots have not been measured, only `normal` can be placed."""
    if game not in MEASURED:
        return {"normal": NORMAL}
    over_easy, over_normal = MEASURED[game]
    return {"hard": NORMAL + over_normal.gap, "normal": NORMAL, "easy": NORMAL - over_easy.gap}


class Strength(NamedTuple):
    rating: float = NORMAL
    deviation: float = 500

    def after(self, opponent: "Strength", points: float) -> "Strength":
        """One game, in which a win is 1 point. An uncertain opponent counts for less."""
        weight = 1 / math.sqrt(1 + 3 * (_Q * opponent.deviation / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-_Q * weight * (self.rating - opponent.rating)))
        variance = 1 / (self.deviation**-2 + (_Q * weight) ** 2 * expected * (1 - expected))
        rating = self.rating + _Q * variance * weight * (points - expected)
        return Strength(rating, max(math.sqrt(variance), _LEAST_DEVIATION))

    def shown(self, games: int) -> Rating:
        return Rating(
            rating=round(self.rating),
            deviation=round(self.deviation),
            games=games,
            provisional=self.deviation > _SETTLED_DEVIATION,
        )
