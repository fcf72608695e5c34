"""The board, the private view and the moves. A hex is "q,r"; a dragon is like "gold-3"."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

Phase = Literal[
    "roll",
    "pick_die",
    "move",
    "attack_spell",
    "defence_spell",
    "dispel",
    "teleport_hex",
    "teleport_altitude",
    "flee",
    "pushed",
    "use_item",
    "choose_leader",
]
Place = Literal["lair", "air", "tower", "citadel", "water"]
Aim = Literal["damage", "lance", "item"]
Cause = Literal["combat", "collision", "fear"]


class Map(TypedDict):
    """What is fixed once every horde has a leader. Walls and gates are [inner hex, outer hex]."""

    radius: int
    hexes: Mapping[str, Sequence[int]]
    tower: str
    courtyard: Sequence[str]
    walls: Sequence[Sequence[str]]
    gates: Mapping[str, Sequence[str]]
    lairs: Mapping[str, Sequence[str]]
    terrain: Mapping[str, str]
    floors: Mapping[str, int]
    citadel_track: Sequence[str]
    ceiling: int
    gate_height: int
    citadel_door: int


class Description(TypedDict):
    """A spell, leader or item in words. Spells have `copies`, and the others a `side`."""

    name: str
    text: str
    copies: NotRequired[int]
    immune: NotRequired[str]
    side: NotRequired[str]


class Guide(TypedDict):
    """Every spell and item by id, and every leader by colour."""

    spells: Mapping[str, Description]
    leaders: Mapping[str, Description]
    items: Mapping[str, Description]


class HordeView(TypedDict):
    """A colour: its owner, its dragons left, its hand's size and its casts left this turn."""

    seat: int
    side: str
    dragons: int
    cards: int
    casts: int


class EmptyLairView(TypedDict):
    """A lair whose leader has yet to be chosen, and who will choose."""

    seat: int
    hexes: Sequence[str]


class DragonView(TypedDict):
    """A living dragon. `spent` and the keys after it are about this turn.

    `crossed` has an edge for each time that it crossed one, and `left` is the hex of the citadel
    that it came out of.
    """

    colour: str
    hex: str
    altitude: int
    place: Place
    item: NotRequired[str]
    spent: NotRequired[int]
    attacked: NotRequired[bool]
    halted: NotRequired[bool]
    crossed: NotRequired[Sequence[Sequence[str]]]
    left: NotRequired[str]


class CitadelView(TypedDict):
    """A citadel, with its `item` or that item's `side` once everyone can know it."""

    hex: str
    stocked: bool
    guest: NotRequired[str]
    item: NotRequired[str]
    side: NotRequired[str]


class Asked(TypedDict):
    """Who must decide, and for which dragon. `hex` is a Teleport's target; `damage` is a fall."""

    seat: int
    horde: str
    dragon: NotRequired[str]
    hex: NotRequired[str]
    damage: NotRequired[int]


class Modifier(TypedDict):
    """A bonus or penalty to a combat roll, with its source and display name."""

    source: Literal["movement", "lance", "capture", "range", "leader", "item", "spell"]
    name: str
    amount: int


class Fighter(TypedDict):
    """One side of a fight, before the dice."""

    dragon: str
    modifiers: Sequence[Modifier]


class CombatView(TypedDict):
    """A declared attack that waits for spells."""

    attacker: Fighter
    defender: Fighter
    aim: Aim
    ranged: bool


class CastView(TypedDict):
    """A card that may yet be dispelled."""

    horde: str
    spell: str
    dragon: NotRequired[str]
    to: NotRequired[str]


class Board(TypedDict):
    """The public view. `turn` is a colour; without a `lancer` the lance is on the tower.

    While leaders are chosen, `choosing` lists the lairs still to fill, the next first. Only the
    hordes already chosen are on the board then, and `turn` and `asked.horde` are empty.
    """

    map: Map
    guide: Guide
    round: int
    max_rounds: int
    order: Sequence[str]
    turn: str
    phase: Phase | Literal["over"]
    asked: NotRequired[Asked]
    dice: Sequence[int]
    points: int
    hordes: Mapping[str, HordeView]
    dragons: Mapping[str, DragonView]
    citadels: Mapping[str, CitadelView]
    lancer: NotRequired[str]
    markers: int
    deck: int
    discards: Sequence[str]
    closed: Sequence[str]
    combat: NotRequired[CombatView]
    casting: NotRequired[Sequence[CastView]]
    choosing: NotRequired[Sequence[EmptyLairView]]


class Private(TypedDict):
    """The sorted hand of each of a seat's hordes, and the item it saw in each citadel."""

    hands: Mapping[str, Sequence[str]]
    seen: Mapping[str, str]


class ChooseLeader(TypedDict):
    """Take the leader of this colour, and with them the horde."""

    action: Literal["choose_leader"]
    horde: str


class Roll(TypedDict):
    """Roll for movement."""

    action: Literal["roll"]


class PickDie(TypedDict):
    """Keep one of Toede's dice."""

    action: Literal["pick_die"]
    die: int


class Fly(TypedDict):
    """Step to the next hex, which may be the tower or a citadel, for a point."""

    action: Literal["fly"]
    dragon: str
    to: str


class ChangeLevel(TypedDict):
    """Step one level up or down, to `altitude`, for a point."""

    action: Literal["climb", "descend"]
    dragon: str
    altitude: int


class Attack(TypedDict):
    """Declare an attack. `attack` and `defence` are what each side adds, before spells."""

    action: Literal["attack"]
    dragon: str
    target: str
    aim: Aim
    ranged: bool
    attack: int
    defence: int


class Cast(TypedDict):
    """Play a card. Passwall has `to`; a fighting spell has the `bonus` that it would give."""

    action: Literal["cast"]
    spell: str
    dragon: NotRequired[str]
    to: NotRequired[str]
    bonus: NotRequired[int]


class Relocate(TypedDict):
    """Choose a hex for a dragon that teleports, flees or is pushed."""

    action: Literal["teleport", "flee", "push"]
    dragon: str
    to: str


class Appear(TypedDict):
    """Choose the altitude at which a Teleport ends."""

    action: Literal["appear"]
    dragon: str
    altitude: int


class UseItem(TypedDict):
    """Spend the Flute, or the Staff to jump `to` a hex, instead of falling."""

    action: Literal["use_item"]
    dragon: str
    item: str
    to: NotRequired[str]


class Pass(TypedDict):
    """Cast no card, or use no item."""

    action: Literal["pass"]


class EndTurn(TypedDict):
    """Hand on the turn."""

    action: Literal["end_turn"]


MOVES = (
    Roll,
    PickDie,
    Fly,
    ChangeLevel,
    Attack,
    Cast,
    Relocate,
    Appear,
    UseItem,
    Pass,
    EndTurn,
    ChooseLeader,
)
