"""The game's state. The parts that views show are immutable, so views need not copy them."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache

from wyrmhall.engine import Random
from wyrmhall.games.dragonheart.components import SLOTS
from wyrmhall.games.dragonheart.shapes import Card, Picture, Slots, Stack


@cache
def _slots(values: tuple[int, ...]) -> Slots:
    return {"cards": values}


@cache
def _stack(count: int, top: int) -> Stack:
    return {"count": count, "top": top} if count else {"count": 0}


def _face(picture: Picture, values: tuple[int, ...]) -> Slots | Stack:
    if SLOTS[picture]:
        return _slots(values)
    return _stack(len(values), values[-1] if values else 0)


_BARE_FACES = {picture: _face(picture, ()) for picture in SLOTS}


@dataclass(slots=True)
class Player:
    hand: tuple[Card, ...]
    """Sorted, like `pile`."""
    deck: list[Card]
    """Drawn from the end."""
    pile: tuple[Card, ...] = ()
    score: int = 0
    knows_top: bool = False
    """The deck's top card came from the hand, so its owner knows it."""

    def copy(self) -> "Player":
        return Player(self.hand, self.deck.copy(), self.pile, self.score, self.knows_top)


@dataclass(slots=True)
class State:
    players: tuple[Player, Player]
    turn: int
    spaces: dict[Picture, tuple[int, ...]] = field(default_factory=lambda: dict.fromkeys(SLOTS, ()))
    """The values on each space, from the bottom up. Change it through `put`."""
    faces: dict[Picture, Slots | Stack] = field(default_factory=_BARE_FACES.copy)
    """Each space's public view, cached because a move changes only one or two of the nine."""
    below_ship: tuple[Card, ...] = ()
    voyages: int = 0
    dragon: int | None = None
    last_turn: bool = False
    over: bool = False

    def put(self, picture: Picture, values: tuple[int, ...]) -> None:
        self.spaces[picture] = values
        self.faces[picture] = _face(picture, values)

    def copy(self) -> "State":
        green, red = self.players
        return State(
            (green.copy(), red.copy()),
            self.turn,
            self.spaces.copy(),
            self.faces.copy(),
            self.below_ship,
            self.voyages,
            self.dragon,
            self.last_turn,
            self.over,
        )


def redeal(state: State, viewer: int | None, random: Random) -> State:
    """Reshuffle hidden hands and decks. Stacks and score piles stay: they were played face up."""
    state = state.copy()
    for seat, player in enumerate(state.players):
        held = 0 if seat == viewer else len(player.hand)
        known = [player.deck.pop()] if seat == viewer and player.knows_top else []
        unseen = sorted([*player.hand[:held], *player.deck])
        random.shuffle(unseen)
        if held:
            player.hand = tuple(sorted(unseen[:held]))
        player.deck = unseen[held:] + known
    return state


def census(state: State) -> Counter[Hashable]:
    cards: Counter[Hashable] = Counter(state.below_ship)
    cards["ship", 0] += state.voyages * SLOTS["ship"]
    for picture, values in state.spaces.items():
        cards.update((picture, value) for value in values)
    for player in state.players:
        cards.update([*player.hand, *player.deck, *player.pile])
    return cards
