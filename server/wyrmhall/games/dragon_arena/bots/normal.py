"""The normal bot's round: guess the other seat's move, and answer it."""

from wyrmhall.engine import Random
from wyrmhall.games.dragon_arena import rules
from wyrmhall.games.dragon_arena.bots.outlook import payoffs
from wyrmhall.games.dragon_arena.state import Choice, State

_CARELESS_PERCENT = 20


def choose(state: State, seat: int, random: Random) -> Choice:
    """It never expects a swap, and learns nothing from earlier rounds, so it can be read."""
    mine = rules.choices(state, seat)
    if random.chance(_CARELESS_PERCENT):
        return random.choice(_without_swaps(mine))
    guess = random.choice(_without_swaps(rules.choices(state, 1 - seat)))
    answers = payoffs(state, seat, mine, [guess])
    return mine[answers.index(max(answers))]


def _without_swaps(choices: list[Choice]) -> list[Choice]:
    return [choice for choice in choices if choice.action != "swap"]
