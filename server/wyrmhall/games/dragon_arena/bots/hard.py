"""The hard bot's round: a mix that no reply punishes much, leaning against the foe's habits."""

from collections import Counter
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from wyrmhall.games.dragon_arena import rules
from wyrmhall.games.dragon_arena.bots.matrix import Payoffs, best_mix
from wyrmhall.games.dragon_arena.bots.outlook import payoffs
from wyrmhall.games.dragon_arena.shapes import Action
from wyrmhall.games.dragon_arena.state import Choice, State

_VOTES = 2
"""For each past round. Two swaps can share them evenly."""
_ALIKE = 3
"""A round's votes are multiplied by this for each seat that had just made the same move as now."""
_SCEPTICISM = 48
"""Votes that always go to a perfect reply, so that a few rounds do not count as a habit."""


class Solution(NamedTuple):
    """A round as one seat sees it, and the weight that it gives each of its choices."""

    mine: list[Choice]
    theirs: list[Choice]
    payoffs: Payoffs
    mix: list[int]


def solve(state: State, seat: int) -> Solution:
    mine, theirs = rules.choices(state, seat), rules.choices(state, 1 - seat)
    table = payoffs(state, seat, mine, theirs)
    votes = _habits(state.sides[seat].history, state.sides[1 - seat].history, theirs)
    return Solution(mine, theirs, table, best_mix(_leaning(table, votes)))


def _habits(own: Sequence[Action], foes: Sequence[Action], choices: Sequence[Choice]) -> list[int]:
    """Votes for each of the foe's choices, from the rounds in which it made that move."""
    votes: Counter[Action] = Counter()
    for past, action in enumerate(foes):
        alike = (own[past - 1] == own[-1]) + (foes[past - 1] == foes[-1]) if past else 0
        votes[action] += _VOTES * _ALIKE**alike
    actions = [choice.action for choice in choices]
    return [votes[action] // actions.count(action) for action in actions]


def _leaning(table: Payoffs, votes: Sequence[int]) -> Payoffs:
    """The round against a foe who sometimes follows the votes, and otherwise replies perfectly.

    The votes never count for as much as half, because the foe may be feigning a habit.
    """
    wary = sum(votes) + _SCEPTICISM
    total = wary + sum(votes)
    leaning = []
    for row in table:
        by_habit = sum(map(mul, row, votes))
        leaning.append([(wary * payoff + by_habit) // total for payoff in row])
    return leaning
