"""The bots: `normal` plans how to empty its hand, and `hard` weighs that plan's best moves."""

from functools import cache
from operator import itemgetter

from wyrmhall.engine import Move
from wyrmhall.engine.network import Network
from wyrmhall.games.reign_of_dragoness import rules
from wyrmhall.games.reign_of_dragoness.outlook import Outlook
from wyrmhall.games.reign_of_dragoness.plan import Choice, Option, Plan
from wyrmhall.games.reign_of_dragoness.state import State


def sensible_move(state: State) -> Move:
    plan = Plan(state.hands[state.turn])
    return _move(state, min(plan.choices(state, plan.whole), key=itemgetter(0))[1])


def weighed_move(state: State, breadth: int) -> Move:
    """Of the plan's best `breadth` moves, the one after which the network expects most points."""
    plan = Plan(state.hands[state.turn])
    choices = shortlist(plan.choices(state, plan.whole), breadth)
    if len(choices) == 1:
        return _move(state, choices[0][1])
    network = _network("two_seats.json" if len(state.hands) == 2 else "more_seats.json")
    values = list(map(network.value, Outlook(state, plan, plan.whole).features(choices)))
    return _move(state, choices[values.index(max(values))][1])


def shortlist(choices: list[Choice], breadth: int) -> list[Choice]:
    """The best-looking moves, leaving out those that differ from a better one only in suits."""
    distinct: dict[object, Choice] = {}
    for choice in sorted(choices, key=itemgetter(0)):
        option = choice[1]
        sort = option and (option.pattern.form, option.pattern.move["numbers"][-1])
        distinct.setdefault(sort, choice)
    return list(distinct.values())[:breadth]


@cache
def _network(name: str) -> Network:
    return Network.load(__package__, name)


def _move(state: State, option: Option | None) -> Move:
    if option is None:
        return rules.PASS
    return rules.revival(option.pattern) if option.revives(state) else option.pattern.move
