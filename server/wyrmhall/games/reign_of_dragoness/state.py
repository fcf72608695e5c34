"""The game's state, and how to reshuffle the cards that a viewer cannot see."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from wyrmhall.engine import Random
from wyrmhall.games.reign_of_dragoness.cards import REVIVE, Card
from wyrmhall.games.reign_of_dragoness.patterns import Face, Pattern, pattern_of
from wyrmhall.games.reign_of_dragoness.shapes import RoundScore


class Layer(NamedTuple):
    """One play on the pile."""

    seat: int
    faces: tuple[Face, ...]
    revived: bool

    @property
    def pattern(self) -> Pattern:
        return pattern_of(self.faces)

    @property
    def cards(self) -> tuple[Card, ...]:
        return (REVIVE,) * self.revived + self.pattern.cards


@dataclass(slots=True)
class State:
    rounds: int
    hands: list[tuple[Card, ...]]
    """Each is sorted, as is `aside`, the undealt cards."""
    passed: list[bool]
    points: tuple[int, ...]
    aside: tuple[Card, ...] = ()
    pile: tuple[Layer, ...] = ()
    spent: tuple[Card, ...] = ()
    turn: int = 0
    opening: Card = 0
    """The lowest dragon dealt this round."""
    history: tuple[RoundScore, ...] = ()
    went_out: Layer | None = None
    """The play that ended the latest round."""
    turns: tuple[tuple[int, Layer], ...] = ()
    """For the bots, this round's turns: a seat, and the play that it made or passed on."""

    @property
    def over(self) -> bool:
        return len(self.history) == self.rounds

    @property
    def opened(self) -> bool:
        return bool(self.pile or self.spent)

    def copy(self) -> "State":
        return State(
            self.rounds,
            self.hands.copy(),
            self.passed.copy(),
            self.points,
            self.aside,
            self.pile,
            self.spent,
            self.turn,
            self.opening,
            self.history,
            self.went_out,
            self.turns,
        )


def is_empty(hand: tuple[Card, ...]) -> bool:
    """Revives sort last, and a hand with nothing else counts as empty."""
    return not hand or hand[0] == REVIVE


def census(state: State) -> Counter[Hashable]:
    places = [*state.hands, state.aside, state.spent, *(layer.cards for layer in state.pile)]
    return Counter([card for place in places for card in place])


def redeal(state: State, viewer: int | None, random: Random) -> State:
    other = state.copy()
    if state.over:
        return other
    seats = [seat for seat in range(len(state.hands)) if seat != viewer]
    unseen = sorted([*state.aside, *(card for seat in seats for card in state.hands[seat])])
    # Everyone knows who holds the opening card, and that no lower dragon was dealt.
    undealt = [card for card in unseen if card < state.opening]
    unknown = [card for card in unseen if card > state.opening]
    while True:
        random.shuffle(unknown)
        taken = 0
        for seat in seats:
            known = [state.opening] if seat == state.turn and not state.opened else []
            end = taken + len(state.hands[seat]) - len(known)
            other.hands[seat] = tuple(sorted(known + unknown[taken:end]))
            taken = end
        # A hand of revives alone would have ended the round.
        if not any(map(is_empty, other.hands)):
            other.aside = tuple(undealt + sorted(unknown[taken:]))
            return other
