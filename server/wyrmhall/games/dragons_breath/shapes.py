"""What Dragon's Breath sends and accepts."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from wyrmhall.engine import Shapes

Colour = Literal["red", "blue", "green", "yellow", "violet"]
Space = Literal["red", "blue", "green", "yellow", "violet", "rainbow"]
Manner = Literal["gently", "briskly"]
Phase = Literal["lift", "collect", "over"]


class Odds(TypedDict):
    """Percent chances: that an exposed stone falls, the egg does, and the egg knocks one down."""

    stone: int
    egg: int
    knock: int


class Setting(TypedDict):
    """A space of an amulet. A `shifted` stone cannot move again this turn."""

    space: Space
    stone: NotRequired[Colour]
    shifted: NotRequired[bool]


class OpenAmulet(TypedDict):
    """An unfinished amulet. `slot`, from 0 to 2, is its place in front of its owner."""

    slot: int
    points: int
    spaces: Sequence[Setting]


class Player(TypedDict):
    """A seat's unfinished amulets by id, and the ids and `values` of those completed, in order."""

    amulets: dict[str, OpenAmulet]
    completed: Sequence[str]
    values: Sequence[int]
    score: int


class Board(TypedDict):
    """What everyone sees. `nest` maps a layer, from "1" at the top, and a place to its stone."""

    round: int
    rounds: int
    phase: Phase
    turn: NotRequired[int]
    fire_breather: int
    lifted: int
    egg_fell: bool
    odds: NotRequired[dict[Manner, Odds]]
    nest: dict[str, dict[str, Colour]]
    fallen: Sequence[Colour]
    chest: Sequence[Colour]
    aside: Sequence[Colour]
    deck: int
    players: dict[str, Player]


class Private(TypedDict):
    """Empty: no seat knows more than another."""


class Lift(TypedDict):
    """The fire-breather lifts the next ring."""

    lift: Manner


class Hoard(TypedDict):
    """The fire-breather puts one or two fallen stones, sorted, in the chest."""

    hoard: list[Colour]


class Place(TypedDict):
    """A child puts a fallen stone on an empty space of an amulet."""

    place: Colour
    amulet: str
    space: Space


class SetAside(TypedDict):
    """A child for whom no stone fits takes one out of the round."""

    set_aside: Colour


class Shift(TypedDict):
    """A child moves a stone to another space of their amulets. The turn continues."""

    shift: Colour
    from_amulet: str
    from_space: Space
    amulet: str
    space: Space


class RoundBegan(TypedDict):
    """The nest is rebuilt, and each child has new amulets."""

    kind: Literal["round_began"]
    round: int
    fire_breather: int


class Lifted(TypedDict):
    """A ring came off and `stones` fell. If the egg fell too, it brought down `knocked`."""

    kind: Literal["lifted"]
    seat: int
    ring: int
    manner: Manner
    stones: Sequence[Colour]
    egg_fell: bool
    knocked: Sequence[Colour]


class Hoarded(TypedDict):
    """The fire-breather put stones in the chest."""

    kind: Literal["hoarded"]
    seat: int
    stones: Sequence[Colour]


class Placed(TypedDict):
    """A child put a fallen stone on an amulet."""

    kind: Literal["placed"]
    seat: int
    stone: Colour
    amulet: str
    space: Space


class Discarded(TypedDict):
    """A child set a stone aside."""

    kind: Literal["set_aside"]
    seat: int
    stone: Colour


class Shifted(TypedDict):
    """A child moved a stone to another space of their amulets."""

    kind: Literal["shifted"]
    seat: int
    stone: Colour
    from_amulet: str
    amulet: str
    space: Space


class Completed(TypedDict):
    """An amulet was scored, its `stones` were set aside, and `drawn` took its slot."""

    kind: Literal["completed"]
    seat: int
    amulet: str
    points: int
    stones: Sequence[Colour]
    drawn: NotRequired[str]


class RoundEnded(TypedDict):
    """The last stone is collected, and `returned` unfinished amulets go under the deck."""

    kind: Literal["round_ended"]
    round: int
    returned: int


Action = Lift | Hoard | Place | SetAside | Shift
Event = RoundBegan | Lifted | Hoarded | Placed | Discarded | Shifted | Completed | RoundEnded

SHAPES = Shapes(
    board=Board,
    private=Private,
    moves=[Lift, Hoard, Place, SetAside, Shift],
    events=[RoundBegan, Lifted, Hoarded, Placed, Discarded, Shifted, Completed, RoundEnded],
)
