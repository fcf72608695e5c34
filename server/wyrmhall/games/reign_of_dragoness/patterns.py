"""Singles, sets and runs: what a pattern is, and which ones a hand can make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from wyrmhall.games.reign_of_dragoness.cards import (
    CARDS,
    DRAGONESS,
    IDS,
    WILDS,
    Card,
    number_of,
    strength,
)
from wyrmhall.games.reign_of_dragoness.shapes import Kind, Play

Form = tuple[Kind, int]
"""A kind of pattern and its size. A reply must have the same form as the pattern before it."""

FORMS: tuple[Form, ...] = (
    ("single", 1),
    *(("set", size) for size in (2, 3, 4, 5)),
    *(("run", size) for size in (3, 4, 5)),
)

Face = int
"""A card and the strength that it is played at, packed so that faces sort by strength."""

_CARD_BITS = 7
_TOP_NUMBER = 13


def _face(card: Card, number: int) -> Face:
    played_at = strength(number, WILDS[card].suit) if card in WILDS else card
    return played_at << _CARD_BITS | card


_ALONE = {card: _face(card, number_of(card)) for card in range(DRAGONESS + 1)} | {
    card: _face(card, wild.alone) for card, wild in WILDS.items()
}
_WILD_FACES = {card: [(n, _face(card, n)) for n in wild.numbers] for card, wild in WILDS.items()}


@dataclass(frozen=True, slots=True)
class Pattern:
    faces: tuple[Face, ...]
    form: Form
    strength: int
    cards: tuple[Card, ...]
    """Sorted, so that two declarations of the same cards compare equal."""
    move: Play

    @property
    def revivable(self) -> bool:
        """A revive is barred on a pattern that holds a 12 or a 13."""
        return number_of(self.strength) < 12


@lru_cache(maxsize=16_384)
def pattern_of(faces: tuple[Face, ...]) -> Pattern:
    cards = [face & ((1 << _CARD_BITS) - 1) for face in faces]
    numbers = [number_of(face >> _CARD_BITS) for face in faces]
    kind: Kind = "single" if len(faces) == 1 else "set" if numbers[0] == numbers[1] else "run"
    ids = [IDS[card] for card in cards]
    move = Play(action="play", pattern=kind, cards=ids, numbers=numbers)
    return Pattern(faces, (kind, len(faces)), faces[-1] >> _CARD_BITS, tuple(sorted(cards)), move)


def declared(ids: Sequence[str], numbers: Sequence[int]) -> Pattern:
    """The pattern that a listed move names."""
    return pattern_of(tuple(map(_face, map(CARDS.__getitem__, ids), numbers)))


def patterns(hand: tuple[Card, ...], form: Form) -> list[Pattern]:
    """The hand's patterns of this form, weakest first, one for each set of cards and strength."""
    kind, size = form
    if kind == "single":
        faces = sorted({_ALONE[card] for card in hand if card in _ALONE})
        return [pattern_of((face,)) for face in faces]
    at = _by_number(hand)
    distinct: dict[tuple[int, tuple[Card, ...]], Pattern] = {}
    # Declarations come in rising order, so of equivalent ones the lowest is kept.
    for pattern in map(pattern_of, _sets(at, size) if kind == "set" else _runs(at, size)):
        distinct.setdefault((pattern.strength, pattern.cards), pattern)
    return [distinct[key] for key in sorted(distinct)]


def all_patterns(hand: tuple[Card, ...]) -> list[Pattern]:
    return [pattern for form in FORMS for pattern in patterns(hand, form)]


_Choices = list[list[tuple[Face, int]]]


@lru_cache(maxsize=2_048)
def _by_number(hand: tuple[Card, ...]) -> _Choices:
    """For each number, the faces that the hand can play as it.

    Each face comes with a bit that identifies its wild, or 0, so that a run uses no wild twice.
    """
    at: _Choices = [[] for _ in range(_TOP_NUMBER + 1)]
    for place, card in enumerate(hand):
        if card <= DRAGONESS:
            at[number_of(card)].append((_ALONE[card], 0))
        for number, face in _WILD_FACES.get(card, ()):
            at[number].append((face, 1 << place))
            at[number].sort()
    return at


def _sets(at: _Choices, size: int) -> Iterator[tuple[Face, ...]]:
    # No other card can be a 13, so the Dragoness is never in a set.
    for choices in at:
        if len(choices) >= size:
            yield from combinations([face for face, _ in choices], size)


def _runs(at: _Choices, size: int) -> Iterator[tuple[Face, ...]]:
    for lowest in range(1, _TOP_NUMBER - size + 2):
        steps = at[lowest : lowest + size]
        if not all(steps):
            continue
        runs: list[tuple[tuple[Face, ...], int]] = [((), 0)]
        for choices in steps:
            runs = [
                ((*run, face), used | bit)
                for run, used in runs
                for face, bit in choices
                if not used & bit
            ]
        for run, _ in runs:
            yield run
