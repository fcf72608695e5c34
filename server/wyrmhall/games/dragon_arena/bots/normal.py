"""The normal bot's round: guess the other seat's move, and answer it."""

from wyrmhall.engine import Random
from wyrmhall.games.dragon_arena import rules
from wyrmhall.games.dragon_arena.bots.outlook import payoffs
from wyrmhall.games.dragon_arena.state import Choice, State

_GUESSES = 2


def choose(state: State, seat: int, random: Random) -> Choice:
    """It never expects a swap, and learns nothing from the rounds before."""
    mine = rules.choices(state, seat)
    expected = [each for each in rules.choices(state, 1 - seat) if each.action != "swap"]
    guesses = [random.choice(expected) for _ in range(_GUESSES)]
    totals = [sum(row) for row in payoffs(state, seat, mine, guesses)]
    return mine[totals.index(max(totals))]
