"""Scales the hard bots' thinking down while the workers are behind."""

import copy
from typing import Any

from wyrmhall.engine import Game, Level, Random

FULL_EFFORT_JOBS = 4
"""Up to this many moves and hints for each worker, `hard` does its whole search."""
_FINENESS = 1000


def effort_for(jobs: int, workers: int) -> float:
    """The share of its search that a hard bot may do. It keeps the wait for a worker level."""
    return min(1, FULL_EFFORT_JOBS * workers / max(1, jobs))


def with_effort(game: Game[Any], effort: float, random: Random) -> tuple[Game[Any], Level]:
    """The game and level whose move takes, on average, that share of the hard bot's work."""
    chance = random.below(_FINENESS) / _FINENESS
    if type(game.search_budget) is not int:
        return game, "hard" if chance < effort else "normal"
    lowered = copy.copy(game)
    # Rounding at random keeps a small budget from falling in steps.
    lowered.search_budget = max(1, int(game.search_budget * effort + chance))
    return lowered, "hard"
