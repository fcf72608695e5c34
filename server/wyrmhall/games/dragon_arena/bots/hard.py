"""The hard bot's round: the mix that is best against the best reply."""

from typing import NamedTuple

from wyrmhall.games.dragon_arena import rules
from wyrmhall.games.dragon_arena.bots.matrix import Payoffs, best_mix
from wyrmhall.games.dragon_arena.bots.outlook import payoffs
from wyrmhall.games.dragon_arena.state import Choice, State


class Plan(NamedTuple):
    """A round as one seat sees it, and the weight that it gives each of its choices."""

    mine: list[Choice]
    theirs: list[Choice]
    payoffs: Payoffs
    mix: list[int]


def plan(state: State, seat: int) -> Plan:
    mine, theirs = rules.choices(state, seat), rules.choices(state, 1 - seat)
    table = payoffs(state, seat, mine, theirs)
    return Plan(mine, theirs, table, best_mix(table))
