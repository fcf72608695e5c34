"""Where every stone and amulet lies. The parts are immutable, so copies and views are cheap."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from wyrmhall.engine import Random
from wyrmhall.games.dragons_breath.components import CARDS
from wyrmhall.games.dragons_breath.shapes import Colour, Phase, Space

Stones = tuple[Colour, ...]
Layer = tuple[Colour | None, ...]
"""A stone keeps its place in the nest, and leaves a gap when it falls."""


class Amulet(NamedTuple):
    """An unfinished amulet in front of a child."""

    card: str
    stones: tuple[Colour | None, ...]
    """What lies on each of the card's spaces."""
    shifted: tuple[int, ...] = ()
    """The spaces whose stones arrived by a shift in this turn."""


@lru_cache(maxsize=4096)
def gaps(amulet: Amulet) -> tuple[Space, ...]:
    spaces = CARDS[amulet.card].spaces
    return tuple(space for space, stone in zip(spaces, amulet.stones, strict=True) if not stone)


@lru_cache(maxsize=4096)
def movable(amulet: Amulet) -> tuple[tuple[int, Colour, Space], ...]:
    """Each stone that may still be shifted in this turn, with its index and its space."""
    return tuple(
        (index, stone, CARDS[amulet.card].spaces[index])
        for index, stone in enumerate(amulet.stones)
        if stone and index not in amulet.shifted
    )


@lru_cache(maxsize=4096)
def with_stone(amulet: Amulet, stone: Colour, space: Space, *, shifted: bool) -> Amulet:
    card, stones, locked = amulet
    index = list(zip(CARDS[card].spaces, stones, strict=True)).index((space, None))
    stones = (*stones[:index], stone, *stones[index + 1 :])
    return Amulet(card, stones, (*locked, index) if shifted else locked)


@lru_cache(maxsize=4096)
def without_stone(amulet: Amulet, stone: Colour, space: Space) -> Amulet:
    card, stones, locked = amulet
    index = next(index for index, *lying in movable(amulet) if lying == [stone, space])
    return Amulet(card, (*stones[:index], None, *stones[index + 1 :]), locked)


class Player(NamedTuple):
    slots: tuple[Amulet | None, ...] = ()
    """A slot is empty when the deck had no card for it. The fire-breather has no slots."""
    completed: tuple[str, ...] = ()

    @property
    def amulets(self) -> list[Amulet]:
        return [amulet for amulet in self.slots if amulet]

    @property
    def score(self) -> int:
        return sum([CARDS[card].points for card in self.completed])


@dataclass(slots=True)
class State:
    players: list[Player]
    deck: tuple[tuple[str, ...], ...]
    """Packets of cards, top first. Everyone knows which cards a packet has, but not their order."""
    rounds: int
    fire_breather: int
    turn: int
    shifts_within: bool
    """Whether a stone may shift within its own amulet."""
    round: int = 0
    phase: Phase = "lift"
    lifted: int = 0
    egg_fell: bool = False
    nest: tuple[Layer, ...] = ()
    fallen: Stones = ()
    """Sorted, like `chest` and `aside`."""
    chest: Stones = ()
    aside: Stones = ()

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.players)

    def copy(self) -> "State":
        return replace(self, players=self.players.copy())


def shuffled(cards: Iterable[str], random: Random) -> tuple[str, ...]:
    packet = sorted(cards)
    random.shuffle(packet)
    return tuple(packet)


def redeal(state: State, random: Random) -> State:
    state = state.copy()
    state.deck = tuple(shuffled(packet, random) for packet in state.deck)
    return state


def census(state: State) -> Counter[Hashable]:
    found: Counter[Hashable] = Counter()
    for heap in (*state.deck, *state.nest, state.fallen, state.chest, state.aside):
        found.update(filter(None, heap))
    for player in state.players:
        found.update(player.completed)
        for amulet in player.amulets:
            found.update([amulet.card, *filter(None, amulet.stones)])
    return found
