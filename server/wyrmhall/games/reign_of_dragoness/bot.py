"""The bots: `normal` plans how to empty its hand, and `hard` simulates that plan's best moves."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from wyrmhall.engine import FastRandom, Move, Random
from wyrmhall.games.reign_of_dragoness import rules
from wyrmhall.games.reign_of_dragoness.cards import DRAGONESS, REVIVE, Card
from wyrmhall.games.reign_of_dragoness.patterns import FORMS, Form, Pattern, all_patterns
from wyrmhall.games.reign_of_dragoness.state import State, redeal

# For each form: how steeply the chance of winning the pile falls with strength, and the chance
# that a strong pattern can be laid on somebody else's lead.
_NATURE: dict[Form, tuple[float, float]] = {
    ("single", 1): (6.0, 0.9),
    ("set", 2): (2.5, 0.5),
    ("set", 3): (0.7, 0.15),
    ("set", 4): (0.1, 0.0),
    ("set", 5): (0.0, 0.0),
    ("run", 3): (2.0, 0.4),
    ("run", 4): (1.0, 0.25),
    ("run", 5): (0.6, 0.15),
}
_RELUCTANCE_TO_PASS = 0.2
_CANDIDATES = 4
_FAITH_IN_PLAN = 0.15


class Option(NamedTuple):
    """A pattern that the hand can make. `places` is a bitmask of the cards that it uses."""

    places: int
    holds: float
    """Roughly the chance that nobody beats it."""
    burden: float
    """The cost of holding it: the leads needed to play it, less the leads that it should win."""
    pattern: Pattern


Choice = tuple[float, Option | None]
"""A move's heuristic cost (lower is better), and its pattern, or `None` for a pass."""


class Plan:
    """The ways to split a hand, or any part of it, into patterns."""

    def __init__(self, hand: tuple[Card, ...]) -> None:
        cards = [card for card in hand if card != REVIVE]
        self.whole = (1 << len(cards)) - 1
        self.options: list[Option] = []
        self.by_form: dict[Form, list[Option]] = {form: [] for form in FORMS}
        self._by_first: dict[int, list[tuple[int, float]]] = {}
        self._burdens = {0: 0.0}
        bits: dict[Card, list[int]] = {}
        for place, card in enumerate(cards):
            bits.setdefault(card, []).append(1 << place)
        for pattern in all_patterns(hand):
            steepness, follows = _NATURE[pattern.form]
            height = (pattern.strength + 1) / (DRAGONESS + 1)
            holds = height**steepness
            burden = 1 - holds * (1 + follows) - 0.3 * follows * height
            for places in _placings(pattern, bits):
                option = Option(places, holds, burden, pattern)
                self.options.append(option)
                self.by_form[pattern.form].append(option)
                self._by_first.setdefault(places & -places, []).append((places, burden))

    def burden(self, held: int) -> float:
        """The lowest total burden of any way to split the cards in the bitmask `held`."""
        least = self._burdens.get(held)
        if least is None:
            least = self._burdens[held] = min(
                [
                    burden + self.burden(held ^ places)
                    for places, burden in self._by_first[held & -held]
                    if places & held == places
                ]
            )
        return least

    def choices(self, state: State, held: int) -> list[Choice]:
        """Score every legal move of the seat to move. `held` is a bitmask of its cards left."""
        nearest = min([len(hand) for seat, hand in enumerate(state.hands) if seat != state.turn])
        return (
            self._replies(state, held, nearest) if state.pile else self._leads(state, held, nearest)
        )

    def _leads(self, state: State, held: int, nearest: int) -> list[Choice]:
        options = [option for option in self.options if option.places & held == option.places]
        finishers = {option.places for option in options}
        if not state.opened:
            options = [option for option in options if state.opening in option.pattern.cards]
        choices: list[Choice] = []
        for option in options:
            rest = held ^ option.places
            size = option.pattern.form[1]
            if not rest:
                return [(0.0, option)]
            # Weak patterns go first, unless one more lead would end the round.
            badness = self.burden(rest) + option.burden + 0.3 * option.holds - 0.02 * size
            if rest in finishers:
                badness -= 1.5 * option.holds
            if size == nearest:
                badness += (1 - option.holds) * 1.5 / size**2
            choices.append((badness, option))
        return choices

    def _replies(self, state: State, held: int, nearest: int) -> list[Choice]:
        top = state.pile[-1].pattern
        can_revive = REVIVE in state.hands[state.turn] and top.revivable
        # The nearer a rival is to going out, the more the lead is worth.
        worth = 1 + 2 / nearest**2
        choices: list[Choice] = [(self.burden(held) + _RELUCTANCE_TO_PASS + 1 / nearest, None)]
        for option in self.by_form[top.form]:
            gap = option.pattern.strength - top.strength
            if option.places & held == option.places and (gap > 0 or (gap < 0 and can_revive)):
                if option.places == held:
                    return [(0.0, option)]
                choices.append((self.burden(held ^ option.places) - worth * option.holds, option))
        return choices


def _placings(pattern: Pattern, bits: dict[Card, list[int]]) -> list[int]:
    """The bitmasks of the hand that make up a pattern. Duplicate wilds give more than one."""
    placings = [0]
    for card in pattern.cards:
        placings = [places | bit for places in placings for bit in bits[card] if bit > places]
    return placings


def sensible_move(state: State) -> Move:
    plan = Plan(state.hands[state.turn])
    return _move(state, min(plan.choices(state, plan.whole), key=itemgetter(0))[1])


def searched_move(state: State, redeals: int, random: Random) -> Move:
    """Simulate the rest of the round after each of the plan's best few moves, over many redeals."""
    seat = state.turn
    plan = Plan(state.hands[seat])
    candidates = _shortlist(plan.choices(state, plan.whole))
    if len(candidates) == 1:
        return _move(state, candidates[0][1])
    fast = FastRandom(random.word())
    # Each redeal costs more with every seat, so larger tables get fewer.
    redeals = max(1, 2 * redeals // len(state.hands))
    merits = [-_FAITH_IN_PLAN * badness for badness, _ in candidates]
    for _ in range(redeals):
        world = redeal(state, seat, fast)
        world.rounds = len(world.history) + 1
        plans = [plan if other == seat else Plan(hand) for other, hand in enumerate(world.hands)]
        for index, (_, option) in enumerate(candidates):
            merits[index] += _play_out(world.copy(), plans, option, fast) / redeals
    return _move(state, candidates[merits.index(max(merits))][1])


def _shortlist(choices: list[Choice]) -> list[Choice]:
    """The best-looking moves, leaving out those that differ from a better one only in suits."""
    distinct: dict[object, Choice] = {}
    for choice in sorted(choices, key=itemgetter(0)):
        option = choice[1]
        sort = option and (option.pattern.form, option.pattern.move["numbers"][-1])
        distinct.setdefault(sort, choice)
    return list(distinct.values())[:_CANDIDATES]


def _play_out(state: State, plans: Sequence[Plan], option: Option | None, random: Random) -> float:
    """The points by which the seat to move beats the others' mean, if all play to their plans."""
    seat = state.turn
    held = [plan.whole for plan in plans]
    while True:
        if option is None:
            rules.pass_turn(state)
        else:
            held[state.turn] ^= option.places
            rules.lay(state, option.pattern, _revives(state, option), random)
        if state.over:
            break
        option = min(plans[state.turn].choices(state, held[state.turn]), key=itemgetter(0))[1]
    points = state.history[-1]["points"]
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)


def _revives(state: State, option: Option) -> bool:
    return bool(state.pile) and option.pattern.strength < state.pile[-1].pattern.strength


def _move(state: State, option: Option | None) -> Move:
    if option is None:
        return rules.PASS
    return rules.revival(option.pattern) if _revives(state, option) else option.pattern.move
