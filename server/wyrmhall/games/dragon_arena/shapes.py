"""What Dragon Arena sends and accepts. A `dragon` is its number among those that its side shows."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from wyrmhall.engine import Shapes

Element = Literal["flame", "frost", "storm", "stone"]
Age = Literal["hatchling", "drake", "adult"]
ArenaId = Literal["meadow", "volcano", "cavern", "peak"]
Action = Literal["guard", "claw", "breath", "soar", "swap"]
Source = Literal["move", "element", "trait", "artifact", "arena", "limit"]
Phase = Literal["pick", "fight", "replace", "over"]
Status = Literal["unseen", "fighting", "resting", "out", "unpicked"]


class Trait(TypedDict):
    """What is special about a species."""

    name: str
    text: str


class ShownDragon(TypedDict):
    """A dragon of either side. Its strengths include its training, age and artifact.

    It is `unseen` until it enters, picked or not, and `unpicked` once all can tell that it stays
    at home. `health` may be below zero. `beats` is the element that its breath hurts more.
    """

    name: str
    species: str
    species_name: str
    element: Element
    beats: Element
    rare: bool
    age: Age
    looks: int
    lent: bool
    trait: Trait
    max_health: int
    claw: int
    breath: int
    health: int
    embers: int
    max_embers: int
    status: Status


class ShownArtifact(TypedDict):
    """A side's artifact, which acts on all its dragons."""

    id: str
    name: str
    gain: str
    price: str
    lent: bool


class Prospect(TypedDict):
    """What a move would do against the dragon that is opposite now.

    `damage` is dealt if the move lands, which for a guard is when it stops a claw. `cost` is the
    embers spent and `gain` those gained. `barred` says why the move cannot be chosen.
    """

    name: str
    text: str
    damage: int
    cost: int
    gain: int
    barred: NotRequired[str]


class Side(TypedDict):
    """One seat's dragons, by number: five, or one in a duel.

    `fighter` is the one in the arena, and stays so after it falls until the next is shown. `left`
    counts those that can still fight, seen or not. `prospects` is by action, in the `fight` phase.
    `history` is the seat's choice in each round that has been shown.
    """

    dragons: dict[str, ShownDragon]
    artifact: NotRequired[ShownArtifact]
    fighter: NotRequired[int]
    left: int
    prospects: NotRequired[dict[str, Prospect]]
    history: Sequence[Action]


class ShownArena(TypedDict):
    """Where the battle is fought."""

    id: ArenaId
    name: str
    text: str


class Board(TypedDict):
    """What everyone sees. `round` is the one being chosen, from 1, or the last once it is over.

    `team_size` is how many dragons of a side fight. `sides` is by seat.
    """

    arena: ShownArena
    phase: Phase
    round: int
    last_round: int
    team_size: int
    sides: dict[str, Side]


class Pick(TypedDict):
    """Add a dragon to your three. The first leads, and the others wait in the order picked."""

    action: Literal["pick"]
    dragon: int


class Fight(TypedDict):
    """Seal your fighter's move for this round."""

    action: Literal["guard", "claw", "breath", "soar"]


class Swap(TypedDict):
    """Seal a swap: this dragon replaces your fighter, and faces the opponent's move."""

    action: Literal["swap"]
    dragon: int


class Send(TypedDict):
    """Send this dragon in for the one that fell."""

    action: Literal["send"]
    dragon: int


class SealedChoice(TypedDict):
    """A move that waits for the other seat's."""

    action: Action | Literal["send"]
    dragon: NotRequired[int]


class Private(TypedDict):
    """Your picks so far, in order, and the choice that you have sealed until it is shown."""

    picks: Sequence[int]
    sealed: NotRequired[SealedChoice]


class Part(TypedDict):
    """One reason for a change. The `amount`s of an event's parts add up to its own."""

    source: Source
    name: str
    amount: int


class Sealed(TypedDict):
    """A seat has made its choice, or the last of its picks. This does not say which."""

    kind: Literal["sealed"]
    seat: int


class Choice(TypedDict):
    """What a seat chose for its fighter, `dragon`. A swap brings in `to`."""

    action: Action
    dragon: int
    to: NotRequired[int]


class Revealed(TypedDict):
    """Both choices of a round, by seat. The events that follow say what came of them."""

    kind: Literal["revealed"]
    round: int
    choices: Sequence[Choice]


class Entered(TypedDict):
    """A dragon came into the arena."""

    kind: Literal["entered"]
    seat: int
    dragon: int
    cause: Literal["lead", "swap", "replacement"]


class Foiled(TypedDict):
    """This seat's dragon stopped a claw by guarding, or dodged a breath by soaring."""

    kind: Literal["foiled"]
    seat: int
    dragon: int
    attack: Literal["claw", "breath"]


class Hurt(TypedDict):
    """This seat's dragon lost `amount`, and has `health` left.

    `by` is the opposing move that did it, or `strain` if it was the price of its own.
    """

    kind: Literal["hurt"]
    seat: int
    dragon: int
    by: Action | Literal["strain"]
    amount: int
    health: int
    parts: Sequence[Part]


class Healed(TypedDict):
    """This seat's dragon regained `amount`, and now has `health`."""

    kind: Literal["healed"]
    seat: int
    dragon: int
    amount: int
    health: int
    parts: Sequence[Part]


class Embers(TypedDict):
    """This seat's dragon gained `amount` embers, or lost them if it is negative."""

    kind: Literal["embers"]
    seat: int
    dragon: int
    amount: int
    embers: int
    parts: Sequence[Part]


class Fell(TypedDict):
    """A dragon is out."""

    kind: Literal["fell"]
    seat: int
    dragon: int


class Ended(TypedDict):
    """The battle is over. `health` and `embers` are each team's totals, by seat."""

    kind: Literal["ended"]
    reason: Literal["knockout", "health", "embers", "draw"]
    winners: Sequence[int]
    health: Sequence[int]
    embers: Sequence[int]


SHAPES = Shapes(
    Board,
    Private,
    moves=[Pick, Fight, Swap, Send],
    events=[Sealed, Revealed, Entered, Foiled, Hurt, Healed, Embers, Fell, Ended],
)
