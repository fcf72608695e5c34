"""What Dragonheart sends and accepts."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from wyrmhall.engine import Shapes

Picture = Literal[
    "treasure",
    "fire_dragon",
    "petrified_dragon",
    "sorceress",
    "troll",
    "dwarf",
    "knight",
    "huntress",
    "ship",
]
Card = tuple[Picture, int]
Cause = Literal["voyages", "deck"]


class Stack(TypedDict):
    """A space that shows only its height and, unless empty, the value on top."""

    count: int
    top: NotRequired[int]


class Slots(TypedDict):
    """A space whose cards all show, in the order laid."""

    cards: Sequence[int]


class Spaces(TypedDict):
    """The nine spaces, one for each picture."""

    treasure: Stack
    fire_dragon: Stack
    petrified_dragon: Stack
    sorceress: Stack
    troll: Stack
    dwarf: Slots
    knight: Slots
    huntress: Slots
    ship: Slots


class Sizes(TypedDict):
    """How many cards a player has in each place."""

    hand: int
    deck: int
    pile: int


class ScorePile(TypedDict):
    """A seat's score pile, sorted. `score` leaves out the Great Dragon."""

    pile: Sequence[Card]
    score: int


class Board(TypedDict):
    """What everyone sees. `dragon` is the seat that holds the Great Dragon.

    `revealed` holds the score piles by seat, once the last turn has been played.
    """

    spaces: Spaces
    below_ship: Sequence[Card]
    voyages: int
    dragon: NotRequired[int]
    last_turn: NotRequired[bool]
    players: dict[str, Sizes]
    revealed: NotRequired[dict[str, ScorePile]]


class Play(TypedDict):
    """Lay cards of one picture, `values` ascending. `take` picks which of two stacks to collect."""

    play: Picture
    values: list[int]
    take: NotRequired[Literal["treasure", "petrified_dragon", "sorceress", "troll"]]


class EndingPlay(TypedDict):
    """A legal move that would trigger the end, and leave the opponent one last turn."""

    move: Play
    cause: Cause


class Private(TypedDict):
    """A seat's hand and score pile, sorted. `score` leaves out the Great Dragon.

    `ending` is there only on the seat's turn, and only if some move would trigger the end.
    """

    hand: Sequence[Card]
    pile: Sequence[Card]
    score: int
    ending: NotRequired[Sequence[EndingPlay]]


class Played(TypedDict):
    """A seat laid cards on their picture's space."""

    kind: Literal["played"]
    seat: int
    picture: Picture
    values: Sequence[int]


class Collected(TypedDict):
    """A seat put one or more cards in its score pile."""

    kind: Literal["collected"]
    seat: int
    source: Picture | Literal["below_ship"]
    count: int


class Boarded(TypedDict):
    """The knights or the huntresses left their full space and went below the ship."""

    kind: Literal["boarded"]
    picture: Picture


class Sailed(TypedDict):
    """A seat laid the third ship, and the ships left play. `voyage` counts from 1."""

    kind: Literal["sailed"]
    seat: int
    voyage: int


class DragonTaken(TypedDict):
    """A seat took the Great Dragon, from the board or from the seat `loser`."""

    kind: Literal["dragon_taken"]
    seat: int
    loser: NotRequired[int]


class CardReturned(TypedDict):
    """A seat that lost the Great Dragon had a random card put back on its deck."""

    kind: Literal["card_returned"]
    seat: int


class LastTurn(TypedDict):
    """The end is triggered, and `seat` takes the last turn."""

    kind: Literal["last_turn"]
    seat: int
    cause: Cause


Event = Played | Collected | Boarded | Sailed | DragonTaken | CardReturned | LastTurn

SHAPES = Shapes(
    board=Board,
    private=Private,
    moves=[Play],
    events=[Played, Collected, Boarded, Sailed, DragonTaken, CardReturned, LastTurn],
)
