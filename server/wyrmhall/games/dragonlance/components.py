"""The spells, leaders and items, and the numbers in the rules."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

DIE = 10
HORDE_SIZE = 5
CEILING = 10
MARKERS = 150
GATE_HEIGHT = 4
CROSSINGS = 2
DRAW_UP_TO = 2
FAST_START = 4
LANCE_BONUS = 5
CAPTURE_DEFENCE = 3
RANGE_PENALTY = -2
CITADEL_DOOR = 3
SEARCH_NEEDS = 5
ITEMS_A_HORDE = 2
STAFF_JUMP = 2
STAFF_ALTITUDE = 2

FLUTE = "flute_of_wind_dancing"
STAFF = "staff_of_magius"


@dataclass(frozen=True, slots=True)
class Spell:
    name: str
    text: str
    copies: int
    attack: int = 0
    defence: int = 0
    immune: str = ""


@dataclass(frozen=True, slots=True)
class Leader:
    name: str = ""
    text: str = ""
    attack: int = 0
    defence: int = 0
    refills_hand: bool = False
    better_die: bool = False
    shoots: bool = False
    picks_die: bool = False


@dataclass(frozen=True, slots=True)
class Item:
    name: str = ""
    text: str = ""
    side: str = ""
    attack: int = 0
    damage: int = 0
    armour: int = 0


_DATA = tomllib.loads(files(__package__).joinpath("components.toml").read_text("utf-8"))

BOARD: dict[str, Any] = _DATA["board"]
COLOURS: tuple[str, ...] = tuple(BOARD["colours"])
SIDES = {colour: "good" if colour in BOARD["good"] else "evil" for colour in COLOURS}
DRAGONS = {
    colour: tuple(f"{colour}-{number}" for number in range(1, HORDE_SIZE + 1)) for colour in COLOURS
}
SEATING: dict[tuple[int, int], list[list[int]]] = {
    (int(hordes), int(seats)): lairs
    for hordes, by_seats in BOARD["seating"].items()
    for seats, lairs in by_seats.items()
}
"""Each seat's lairs, by hordes a player and seat count."""

SPELLS = {key: Spell(**fields) for key, fields in _DATA["spells"].items()}
LEADERS = {colour: Leader(**fields) for colour, fields in _DATA["leaders"].items()}
ITEMS = {key: Item(**fields) for key, fields in _DATA["items"].items()}
NO_LEADER = Leader()
NO_ITEM = Item()
