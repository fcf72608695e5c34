"""How a bot splits its hand into patterns, and what that makes of each move."""

from typing import NamedTuple

from wyrmhall.games.reign_of_dragoness.cards import DRAGONESS, REVIVE, Card
from wyrmhall.games.reign_of_dragoness.patterns import FORMS, Form, Pattern, all_patterns
from wyrmhall.games.reign_of_dragoness.state import State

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


class Option(NamedTuple):
    """A pattern that the hand can make. `places` is a bitmask of the cards that it uses."""

    places: int
    holds: float
    """Roughly the chance that nobody beats it."""
    burden: float
    """The cost of holding it: the leads needed to play it, less the leads that it should win."""
    pattern: Pattern

    def revives(self, state: State) -> bool:
        return bool(state.pile) and self.pattern.strength < state.pile[-1].pattern.strength


Choice = tuple[float, Option | None]
"""A move's heuristic cost (lower is better), and its pattern, or `None` for a pass."""


class Plan:
    """The ways to split a hand, or any part of it, into patterns."""

    def __init__(self, hand: tuple[Card, ...]) -> None:
        cards = [card for card in hand if card != REVIVE]
        self.whole = (1 << len(cards)) - 1
        self.options: list[Option] = []
        self.by_form: dict[Form, list[Option]] = {form: [] for form in FORMS}
        self._by_first: dict[int, list[tuple[int, float, Pattern]]] = {}
        self._burdens = {0: 0.0}
        self._splits: dict[int, tuple[Pattern, ...]] = {0: ()}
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
                self._by_first.setdefault(places & -places, []).append((places, burden, pattern))

    def burden(self, held: int) -> float:
        """The lowest total burden of any way to split the cards in the bitmask `held`."""
        least = self._burdens.get(held)
        if least is None:
            least = self._burdens[held] = min(
                [
                    burden + self.burden(held ^ places)
                    for places, burden, _ in self._by_first[held & -held]
                    if places & held == places
                ]
            )
        return least

    def split(self, held: int) -> tuple[Pattern, ...]:
        """The patterns of the split that has that lowest burden."""
        if held not in self._splits:
            self._splits[held] = next(
                (pattern, *self.split(held ^ places))
                for places, burden, pattern in self._by_first[held & -held]
                if places & held == places
                and burden + self.burden(held ^ places) == self.burden(held)
            )
        return self._splits[held]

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
