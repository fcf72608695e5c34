"""Scales the hard bots' thinking down while the workers are behind."""

import copy
from typing import Any

from wyrmhall.engine import Game, Level, Random

FEW_JOBS = 4
SHORT_WAIT_SECONDS = 0.5
"""A bot's pace hides a wait of this length."""
_FINENESS = 1000


def effort_for(jobs: float, seconds_each: float) -> float:
    """The share of its search that a hard bot may do, with this many jobs for each worker."""
    if jobs <= FEW_JOBS or jobs * seconds_each <= SHORT_WAIT_SECONDS:
        return 1
    return max(FEW_JOBS / jobs, SHORT_WAIT_SECONDS / (jobs * seconds_each))


def with_effort(game: Game[Any], effort: float, random: Random) -> tuple[Game[Any], Level]:
    """The game and level whose move takes, on average, that share of the hard bot's work."""
    chance = random.below(_FINENESS) / _FINENESS
    if type(game.search_budget) is not int:
        return game, "hard" if chance < effort else "normal"
    lowered = copy.copy(game)
    # Rounding at random keeps a small budget from falling in steps.
    lowered.search_budget = max(1, int(game.search_budget * effort + chance))
    return lowered, "hard"
