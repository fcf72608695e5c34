"""The bots: `normal` ranks plans for a turn by a heuristic, and `hard` simulates the best few."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from wyrmhall.engine import FastRandom, Random
from wyrmhall.games.dragons_breath.components import CARDS, LAYERS, ODDS, RINGS
from wyrmhall.games.dragons_breath.moves import hoards, shift
from wyrmhall.games.dragons_breath.rules import apply
from wyrmhall.games.dragons_breath.shapes import Action, Colour, Manner, Space
from wyrmhall.games.dragons_breath.state import Amulet, State, gaps, movable, redeal

FILL = 0.6
"""Roughly the chance that one more empty space is filled before the round ends."""
SCARCITY = 0.3
"""How much more a stone is worth when no other of its colour has fallen."""
TAKE_WORTH = 0.4
"""About what a turn's stone is worth, in points."""
CANDIDATES = 5
PRIOR = 3.2
"""How many simulations the heuristic counts for. The fewer there are, the more it decides."""


class Plan(NamedTuple):
    worth: float
    """Roughly how many points the plan gains, or denies to the opponents."""
    moves: list[Action]


def sensible_move(state: State) -> Action:
    return max(_candidates(state), key=_worth).moves[0]


def searched_move(state: State, playouts: int, random: Random) -> Action:
    """Simulate the best plans with the same decks and falls, so that luck affects them alike."""
    plans = sorted(_candidates(state), key=_worth, reverse=True)[:CANDIDATES]
    if len(plans) == 1:
        return plans[0].moves[0]
    seeds = [random.word() for _ in range(playouts)]
    worlds = [(redeal(state, FastRandom(seed)), seed + 1) for seed in seeds]

    def outlook(plan: Plan) -> float:
        leads = [_play_out(world.copy(), plan, FastRandom(seed)) for world, seed in worlds]
        return sum(leads) + PRIOR * plan.worth

    return max(plans, key=outlook).moves[0]


def _candidates(state: State) -> list[Plan]:
    """Every plan or, at the game's last stone, those that win, if any do."""
    plans = _plans(state)
    if (state.round, state.lifted, len(state.fallen)) != (state.rounds, RINGS, 1):
        return plans
    return [plan for plan in plans if _wins(state.copy(), plan)] or plans


def _wins(state: State, plan: Plan) -> bool:
    seat = state.turn
    for move in plan.moves:
        apply(state, seat, move, FastRandom(0))
    while state.phase != "over":  # Shifts alone leave the last stone to take.
        apply(state, seat, sensible_move(state), FastRandom(0))
    scores = [player.score for player in state.players]
    return scores.pop(seat) > max(scores)


def _play_out(state: State, plan: Plan, random: Random) -> float:
    """The mover's lead over the others' average, after heuristic play to the end of the round."""
    seat, this_round = state.turn, state.round
    while True:
        for move in plan.moves:
            apply(state, state.turn, move, random)
        if state.round != this_round or state.phase == "over":
            break
        plan = max(_plans(state), key=_worth)
    scores = [player.score for player in state.players]
    return scores.pop(seat) - sum(scores) / len(scores)


def _worth(plan: Plan) -> float:
    return plan.worth


def _plans(state: State) -> list[Plan]:
    if state.phase == "lift":
        left = sum(stone is not None for layer in state.nest[: state.lifted] for stone in layer)
        _, manner = _best_lift(state.lifted, left, state.egg_fell, len(state.players) - 1)
        return [Plan(0, [{"lift": manner}])]
    if state.turn == state.fire_breather:
        return _denials(state)
    amulets = state.players[state.turn].amulets
    plans = _placements(state, amulets)
    if state.shifts_within:
        plans += [plan for amulet in amulets if (plan := _free_a_rainbow(state, amulet))]
    return plans + [plan for target in amulets if (plan := _finish(state, amulets, target))]


@cache
def _best_lift(ring: int, left: int, egg_fell: bool, children: int) -> tuple[float, Manner]:
    """The lift that leaves the children the fewest stones over the round, and about how many."""

    def given_away(falling: float, egg_fell: bool) -> float:
        exposed = left + LAYERS[ring]
        stones = exposed * falling * children / (children + (1 if egg_fell else 2))
        if ring + 1 == RINGS:
            return stones
        return stones + _best_lift(ring + 1, round(exposed * (1 - falling)), egg_fell, children)[0]

    lifts = []
    for manner, odds in ODDS[ring].items():
        stone, egg, knock = odds["stone"] / 100, odds["egg"] / 100, odds["knock"] / 100
        steady = given_away(stone, egg_fell)
        dropped = given_away(stone + (1 - stone) * knock, True)
        lifts.append(((1 - egg) * steady + egg * dropped, manner))
    return min(lifts)


def _step(amulet: Amulet, empty: int) -> float:
    """How much filling one of its `empty` spaces adds to an amulet's expected points."""
    return CARDS[amulet.card].points * FILL ** (empty - 1) * (1 - FILL)


def _denials(state: State) -> list[Plan]:
    """Take as many stones as allowed, preferring the last ones of a colour that a child needs."""
    need: dict[Space, float] = defaultdict(float)
    for player in state.players:
        for amulet in player.amulets:
            empty = gaps(amulet)
            for space in empty:
                need[space] += _step(amulet, len(empty))
    fallen = state.fallen
    most = 1 if state.egg_fell else min(2, len(fallen))
    return [
        Plan(
            sum([need[stone] * stones.count(stone) / fallen.count(stone) ** 2 for stone in stones]),
            [move],
        )
        for move in hoards(fallen, state.egg_fell)
        if len(stones := move["hoard"]) == most
    ]


def _placements(state: State, amulets: list[Amulet]) -> list[Plan]:
    plans = []
    colours = dict.fromkeys(state.fallen)
    for amulet in amulets:
        empty = gaps(amulet)
        step = _step(amulet, len(empty))
        for stone in colours:
            if stone in empty:
                worth = step * (1 + SCARCITY / state.fallen.count(stone))
                plans.append(Plan(worth, [{"place": stone, "amulet": amulet.card, "space": stone}]))
            elif "rainbow" in empty:
                move: Action = {"place": stone, "amulet": amulet.card, "space": "rainbow"}
                plans.append(Plan(step, [move]))
    return plans or [Plan(0, [{"set_aside": stone}]) for stone in colours]


def _free_a_rainbow(state: State, amulet: Amulet) -> Plan | None:
    """Shift a stone from a rainbow to its own colour, to make room for one that did not fit."""
    card, empty = amulet.card, gaps(amulet)
    for _, stone, space in movable(amulet):
        if space == "rainbow" and stone in empty and "rainbow" not in empty:
            place: Action = {"place": state.fallen[0], "amulet": card, "space": space}
            return Plan(_step(amulet, len(empty)), [shift(stone, card, space, card, stone), place])
    return None


def _finish(state: State, amulets: list[Amulet], target: Amulet) -> Plan | None:
    """Complete `target` in this turn with stones from the other amulets, and at most one fallen."""
    spare = [
        (source, stone, space)
        for source in amulets
        if source is not target
        for _, stone, space in movable(source)
    ]
    empty = gaps(target)
    if not spare or len(empty) > len(spare) + 1:
        return None
    worth = CARDS[target.card].points * (1 - FILL ** len(empty))
    shifts: list[Action] = []
    last: list[Action] = []
    for gap in empty:
        if donor := next((donor for donor in spare if _fits(donor[1], gap)), None):
            spare.remove(donor)
            source, stone, space = donor
            shifts.append(shift(stone, source.card, space, target.card, gap))
            worth -= _step(source, len(gaps(source)) + 1)
        elif not last and (fitting := [stone for stone in state.fallen if _fits(stone, gap)]):
            last = [{"place": fitting[0], "amulet": target.card, "space": gap}]
        else:
            return None
    # A plan of shifts alone still leaves the player a stone to take this turn.
    return Plan(worth if last else worth + TAKE_WORTH, shifts + last) if shifts else None


def _fits(stone: Colour, space: Space) -> bool:
    return space in (stone, "rainbow")
