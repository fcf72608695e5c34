"""What Reign of Dragoness sends and accepts. A card's id is its key in the board's `cards`."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from wyrmhall.engine import Shapes

Kind = Literal["single", "set", "run"]


class CardInfo(TypedDict):
    """A card of this deck. A wild's `number` is what it counts as alone; `jewels` ranks a suit."""

    name: str
    type: Literal["dragon", "dragoness", "wild", "revive"]
    copies: int
    number: NotRequired[int]
    suit: NotRequired[str]
    jewels: NotRequired[int]
    lowest: NotRequired[int]
    highest: NotRequired[int]
    text: NotRequired[str]


class Player(TypedDict):
    """A seat's hand size with revives, its points, and whether it is out of this pile."""

    hand: int
    points: int
    passed: bool


class Laid(TypedDict):
    """A pattern on the pile, weakest card first. `suit` is its strongest card's, if it has one."""

    seat: int
    pattern: Kind
    cards: Sequence[str]
    numbers: Sequence[int]
    suit: NotRequired[str]
    revived: bool
    revivable: bool


class RoundScore(TypedDict):
    """A finished round. By seat: the cards `left` without revives, and the `points` earned."""

    winner: int
    left: Sequence[int]
    points: Sequence[int]


class Board(TypedDict):
    """What everyone sees. The last of `pile` is to be beaten; `spent` holds earlier piles.

    `went_out` is the play that ended the last round in `history`.
    """

    round: int
    rounds: int
    phase: Literal["open", "lead", "follow", "over"]
    turn: NotRequired[int]
    opening: NotRequired[str]
    players: dict[str, Player]
    pile: Sequence[Laid]
    spent: Sequence[str]
    aside: int
    history: Sequence[RoundScore]
    went_out: NotRequired[Laid]
    cards: dict[str, CardInfo]


class Private(TypedDict):
    """A seat's hand: the dragons from the weakest, then the special cards."""

    hand: Sequence[str]


class Pass(TypedDict):
    """Stay out until the pile ends or is revived."""

    action: Literal["pass"]


class Play(TypedDict):
    """Lay a pattern, weakest card first. `numbers` gives what each card counts as."""

    action: Literal["play"]
    pattern: Kind
    cards: list[str]
    numbers: list[int]


class Revive(TypedDict):
    """Spend a revive card, which `cards` leaves out, and lay a weaker pattern."""

    action: Literal["revive"]
    pattern: Kind
    cards: list[str]
    numbers: list[int]


class Played(Laid):
    """A seat laid a pattern. If `revived`, it also spent a revive and every pass is cleared."""

    kind: Literal["played"]


class Passed(TypedDict):
    """A seat passed."""

    kind: Literal["passed"]
    seat: int


class PileWon(TypedDict):
    """A seat won the pile, and leads."""

    kind: Literal["pile_won"]
    seat: int
    by: Literal["passes", "dragoness"]


class RoundEnded(RoundScore):
    """A hand was emptied, and the round scored."""

    kind: Literal["round_ended"]
    round: int


class Dealt(TypedDict):
    """A later round was dealt. `seat` holds the lowest dragon, `opening`, and opens with it."""

    kind: Literal["dealt"]
    round: int
    seat: int
    opening: str


Event = Played | Passed | PileWon | RoundEnded | Dealt

SHAPES = Shapes(
    board=Board,
    private=Private,
    moves=[Pass, Play, Revive],
    events=[Played, Passed, PileWon, RoundEnded, Dealt],
)
