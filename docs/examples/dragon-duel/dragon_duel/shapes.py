"""What Dragon Duel sends and accepts. A dragon goes by its attack value."""

from typing import Literal, NotRequired, TypedDict

from wyrmhall.engine import Shapes


class Side(TypedDict):
    """What everyone sees of a player. `hand` and `deck` are sizes."""

    tokens: int
    dragons: list[int]
    discards: list[int]
    hand: int
    deck: int


class Board(TypedDict):
    """What everyone sees."""

    goal: int
    players: dict[str, Side]


class Private(TypedDict):
    """A seat's hand, in rising order."""

    hand: list[int]


class EndTurn(TypedDict):
    """End the turn without an attack."""

    action: Literal["end_turn"]


class Play(TypedDict):
    """Put a dragon from the hand into play."""

    action: Literal["play"]
    dragon: int


class Attack(TypedDict):
    """Attack, which ends the turn. There is no `defender` if the enemy has no dragon."""

    action: Literal["attack"]
    dragon: int
    enemy: int
    defender: NotRequired[int]
    boost: bool


class Played(TypedDict):
    """A seat put a dragon into play."""

    kind: Literal["played"]
    seat: int
    dragon: int


class Attacked(TypedDict):
    """A seat attacked, and `outcome` is how it went for the attacker."""

    kind: Literal["attacked"]
    seat: int
    dragon: int
    enemy: int
    defender: NotRequired[int]
    boost: bool
    outcome: Literal["won", "tied", "lost"]


class Drew(TypedDict):
    """A seat drew a card. Events are public, so this does not say which."""

    kind: Literal["drew"]
    seat: int


SHAPES = Shapes(Board, Private, moves=[EndTurn, Play, Attack], events=[Played, Attacked, Drew])
