"""The features by which the hard bot's network judges a move. A change here needs new training."""

from bisect import bisect
from functools import cache
from math import comb, prod

from wyrmhall.games.reign_of_dragoness.cards import (
    CARDS,
    DRAGONESS,
    REVIVE,
    WILDS,
    number_of,
    strength,
)
from wyrmhall.games.reign_of_dragoness.patterns import Form, Pattern
from wyrmhall.games.reign_of_dragoness.plan import Choice, Option, Plan
from wyrmhall.games.reign_of_dragoness.rules import HAND
from wyrmhall.games.reign_of_dragoness.state import State

# For each form: its family, and roughly how many such patterns a full hand has.
_FORMS: dict[Form, tuple[int, float]] = {
    ("single", 1): (0, 13),
    ("set", 2): (1, 4.5),
    ("set", 3): (2, 1.2),
    ("set", 4): (2, 0.15),
    ("set", 5): (2, 0.01),
    ("run", 3): (3, 3.2),
    ("run", 4): (4, 1.8),
    ("run", 5): (4, 1.0),
}
_FAMILIES = range(5)
_SINGLE: Form = ("single", 1)
_COMMON_FORMS: tuple[Form, ...] = (_SINGLE, ("set", 2), ("run", 3))
_KNIGHT = CARDS["knight"]
_AS_SINGLE = {card: card for card in range(DRAGONESS + 1)} | {
    card: strength(wild.alone, wild.suit) for card, wild in WILDS.items()
}
_FAITH_IN_PLAN = 0.1


@cache
def _patterns_in(cards: int, form: Form) -> float:
    size = form[1]
    return _FORMS[form][1] * comb(cards, size) / comb(HAND, size)


def _weakest(patterns: list[Pattern]) -> dict[Form, int]:
    """The lowest strength of each form among the patterns."""
    weakest: dict[Form, int] = {}
    for pattern in patterns:
        weakest[pattern.form] = min(pattern.strength, weakest.get(pattern.form, DRAGONESS))
    return weakest


def _by_family(split: tuple[Pattern, ...]) -> list[float]:
    """How many patterns of each family there are, and how weak and how strong."""
    heights: list[list[float]] = [[] for _ in _FAMILIES]
    for pattern in split:
        heights[_FORMS[pattern.form][0]].append((pattern.strength + 8) / DRAGONESS)
    features: list[float] = []
    for family in heights:
        family.sort()
        features += (len(family) / 2, family[0], family[-1]) if family else (0, 0, 0)
    singles = heights[0]
    return features + ([singles[1], singles[-2]] if len(singles) > 1 else [0, 0])


def _habits(played: list[Pattern]) -> list[float]:
    """What a rival has played so far, which hints at what it has kept."""
    singles = [pattern.strength / DRAGONESS for pattern in played if pattern.form == _SINGLE]
    return [
        len(singles) / 4,
        min(singles, default=0),
        max(singles, default=0),
        singles[-1] if singles else 0,
        sum([not pattern.revivable for pattern in played]) / 2,
    ]


class Outlook:
    """What the seat to move knows. `held` is the bitmask of its cards in `plan`."""

    def __init__(self, state: State, plan: Plan, held: int) -> None:
        self._state, self._plan, self._held = state, plan, held
        seat, seats = state.turn, len(state.hands)
        rivals = [(seat + step) % seats for step in range(1, seats)]
        self._sizes = [len(state.hands[rival]) for rival in rivals]
        self._nearest = min(self._sizes)
        unseen = sum([state.hands[rival] for rival in rivals], state.aside)
        self._unseen = sorted(
            [_AS_SINGLE[card] for card in unseen if card != REVIVE and card >= state.opening]
        )
        # The rival with the fewest cards is the one whose turns are studied.
        leader = rivals[self._sizes.index(self._nearest)]
        seen = [layer for mover, layer in state.turns if mover == leader]
        self._declined = _weakest([layer.pattern for layer in seen if layer.seat != leader])
        self._chances: dict[tuple[int, ...], float] = {}
        self._common = [
            not state.pile,
            len(state.pile) / 4,
            state.pile[-1].pattern.strength / DRAGONESS if state.pile else 0,
            *[card in unseen for card in (DRAGONESS, REVIVE, _KNIGHT)],
            self._nearest / HAND,
            1 / self._nearest,
            *[self._nearest == size for size in (1, 2, 3, 4)],
            *[1 - self._declined.get(form, DRAGONESS) / DRAGONESS for form in _COMMON_FORMS],
            *_habits([layer.pattern for layer in seen if layer.seat == leader]),
        ]
        if seats > 2:
            self._common += self._table(rivals)

    def features(self, choices: list[Choice]) -> list[list[float]]:
        """A row for each choice. They come with the plan's favourite first."""
        least = choices[0][0]
        return [
            [_FAITH_IN_PLAN * (least - cost), *self._common, *self._after(option)]
            for cost, option in choices
        ]

    def _table(self, rivals: list[int]) -> list[float]:
        """Where the danger sits, and who is still in the pile, when there are several rivals."""
        state, sizes = self._state, self._sizes
        owner = rivals.index(state.pile[-1].seat) if state.pile else None
        return [
            2 / len(rivals),
            sum([not state.passed[rival] for rival in rivals]) / 3,
            1 / sizes[0],
            1 / sizes[-1],
            sorted(sizes)[1] / HAND,
            sum(sizes) / len(sizes) / HAND,
            not state.passed[rivals[sizes.index(self._nearest)]],
            0 if owner is None else 1 / sizes[owner],
            0 if owner is None else 1 / (owner + 1),
        ]

    def _after(self, option: Option | None) -> list[float]:
        state = self._state
        rest = self._held ^ option.places if option else self._held
        split = self._plan.split(rest)
        cards = sum([pattern.form[1] for pattern in split])
        chances = sorted(map(self._stands, split))
        # The weakest pattern can go last, when it no longer has to win its pile.
        runs_out = prod(chances[1:])

        top = option.pattern if option else state.pile[-1].pattern
        stands = self._stands(top) if option else 0
        follow_ups = [
            self._stands(pattern)
            for pattern in split
            if pattern.form == top.form and pattern.strength > top.strength
        ]
        family = _FORMS[top.form][0]
        return [
            option is None,
            top.strength / DRAGONESS,
            *[family == each for each in _FAMILIES],
            stands,
            stands * runs_out,
            option is not None and self._was_declined(top),
            (1 - stands) * (option is not None and top.form[1] in self._sizes),
            len(follow_ups) / 2,
            max(follow_ups, default=0),
            state.hands[state.turn].count(REVIVE) - bool(option and option.revives(state)),
            self._plan.burden(rest) / 2,
            cards / HAND,
            sum([size < cards for size in self._sizes]) / len(self._sizes),
            len(split) / 4,
            len(split) == 1,
            len(split) == 2,
            sum(chances) / 2,
            *[*chances, 1, 1][:3],
            runs_out,
            prod(chances[2:]),
            sum(map(self._was_declined, split)) / 2,
            *_by_family(split),
            *self._by_card(split),
        ]

    def _by_card(self, split: tuple[Pattern, ...]) -> list[float]:
        """How many cards of each number are left, and how good the best three are."""
        cards = sorted([_AS_SINGLE[card] for pattern in split for card in pattern.cards])
        counts = [0.0] * number_of(DRAGONESS)
        for card in cards:
            counts[number_of(card) - 1] += 0.5
        return counts + [*[self._height(card) ** 6 for card in cards[:-4:-1]], 0, 0][:3]

    def _height(self, level: int) -> float:
        """The share of the unseen cards that are no stronger."""
        return (bisect(self._unseen, level) + 1) / (len(self._unseen) + 1)

    def _stands(self, pattern: Pattern) -> float:
        """Roughly the chance that no rival holds a stronger pattern of this form."""
        if pattern.faces not in self._chances:
            rivals = sum([_patterns_in(size, pattern.form) for size in self._sizes])
            self._chances[pattern.faces] = self._height(pattern.strength) ** rivals
        return self._chances[pattern.faces]

    def _was_declined(self, pattern: Pattern) -> bool:
        return pattern.strength >= self._declined.get(pattern.form, DRAGONESS + 1)
