"""The shapes of the public events."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from wyrmhall.games.dragonlance.shapes import Aim, Cause, Modifier

How = Literal["fly", "passwall", "teleport", "flee", "push", "staff"]
Outcome = Literal["failed", "empty", "seen", "taken"]


class LeaderChosen(TypedDict):
    """A seat takes the leader of this colour, and with them the horde."""

    kind: Literal["leader_chosen"]
    horde: str
    seat: int


class TurnBegan(TypedDict):
    """A horde's turn begins."""

    kind: Literal["turn"]
    horde: str
    seat: int
    round: int


class Rolled(TypedDict):
    """The movement dice. `points` is absent if Toede has yet to pick one."""

    kind: Literal["rolled"]
    horde: str
    dice: Sequence[int]
    points: NotRequired[int]


class DiePicked(TypedDict):
    """Toede keeps a die."""

    kind: Literal["picked"]
    horde: str
    points: int


class Drew(TypedDict):
    """A horde draws a card."""

    kind: Literal["drew"]
    horde: str


class Reshuffled(TypedDict):
    """The discards become the deck."""

    kind: Literal["reshuffled"]
    cards: int


class Moved(TypedDict):
    """A dragon changes hex, ending at `altitude`."""

    kind: Literal["moved"]
    dragon: str
    origin: str
    to: str
    altitude: int
    how: How


class LevelChanged(TypedDict):
    """A dragon steps one level, to `altitude`."""

    kind: Literal["climbed", "descended"]
    dragon: str
    altitude: int


class Attacked(TypedDict):
    """An attack is declared."""

    kind: Literal["attacked"]
    dragon: str
    target: str
    aim: Aim
    ranged: bool


class Throw(TypedDict):
    """One side of a fight: its highest die plus its modifiers is its `total`."""

    dragon: str
    dice: Sequence[int]
    modifiers: Sequence[Modifier]
    total: int


class Fought(TypedDict):
    """The dice of a fight. A tie has no `winner`."""

    kind: Literal["fought"]
    attacker: Throw
    defender: Throw
    aim: Aim
    winner: NotRequired[str]


class SpellEvent(TypedDict):
    """A card is cast, and later takes effect or is dispelled."""

    kind: Literal["cast", "took_effect", "dispelled"]
    horde: str
    spell: str
    dragon: NotRequired[str]
    to: NotRequired[str]


class Repelled(TypedDict):
    """Fear stops the attack of `dragon` on `target`."""

    kind: Literal["repelled"]
    dragon: str
    target: str


class Hit(TypedDict):
    """Damage: `base` (the margin, or a die) plus the Hammer's `extra`, less what is `absorbed`."""

    kind: Literal["hit"]
    dragon: str
    cause: Cause
    base: int
    extra: int
    absorbed: int
    damage: int


class Fell(TypedDict):
    """A dragon loses `levels`, down to `altitude`."""

    kind: Literal["fell"]
    dragon: str
    levels: int
    altitude: int


class Mishap(TypedDict):
    """A dragon is destroyed, comes down in water, or is struck by a citadel."""

    kind: Literal["crashed", "splashed", "rammed"]
    dragon: str
    hex: str


class LanceTaken(TypedDict):
    """A dragon takes the lance, from a `victim` or else from the tower."""

    kind: Literal["lance_taken"]
    dragon: str
    victim: NotRequired[str]


class LanceMoved(TypedDict):
    """The lance goes back to the tower from a crashed dragon, or is brought home."""

    kind: Literal["lance_returned", "lance_home"]
    dragon: str


class CitadelsAdvanced(TypedDict):
    """Every citadel moves a hex clockwise."""

    kind: Literal["citadels_advanced"]


class Searched(TypedDict):
    """A dragon searches a citadel. The `item` is named only when it is taken."""

    kind: Literal["searched"]
    dragon: str
    citadel: str
    die: int
    outcome: Outcome
    item: NotRequired[str]


class ItemEvent(TypedDict):
    """A dragon's item is used, goes back to its `citadel`, or is lost in a crash."""

    kind: Literal["item_used", "item_returned", "item_lost"]
    dragon: str
    item: str
    citadel: NotRequired[str]


class HordeOut(TypedDict):
    """A horde has no dragons left, and discards these cards."""

    kind: Literal["horde_out"]
    horde: str
    cards: Sequence[str]


EVENTS = (
    TurnBegan,
    Rolled,
    DiePicked,
    Drew,
    Reshuffled,
    Moved,
    LevelChanged,
    Attacked,
    Fought,
    SpellEvent,
    Repelled,
    Hit,
    Fell,
    Mishap,
    LanceTaken,
    LanceMoved,
    CitadelsAdvanced,
    Searched,
    ItemEvent,
    HordeOut,
    LeaderChosen,
)
