"""DragonLance for a learning agent. Each move is one action.

The map is turned so that the deciding horde's lair is always at corner 0. An action names one of
that horde's dragons by its number, and a hex by its offset from the dragon.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, get_args

from wyrmhall.engine import Encoding, Move, Observation, SeatView
from wyrmhall.games.dragonlance.board import (
    BEHIND_WALL,
    CITADEL_TRACK,
    COORDINATES,
    GATES,
    HEXES,
    LAIRS,
    NEIGHBOURS,
    RADIUS,
    TOWER,
    TWO_AWAY,
    Hex,
    distance,
)
from wyrmhall.games.dragonlance.components import (
    CEILING,
    COLOURS,
    DIE,
    HORDE_SIZE,
    ITEMS,
    MARKERS,
    SEATING,
    SPELLS,
)
from wyrmhall.games.dragonlance.shapes import Aim, Phase, Place

_NUMBERS = range(1, HORDE_SIZE + 1)
_STEPS, _JUMPS = NEIGHBOURS[TOWER], TWO_AWAY[TOWER]
"""The tower is at 0,0, so the hexes around it are also offsets."""
_AIMS, _PLACES, _PHASES = get_args(Aim), get_args(Place), get_args(Phase)
_DECK = {key: spell.copies for key, spell in SPELLS.items()}
_CORNER_OF_LAIR = {lair[0]: corner for corner, lair in enumerate(LAIRS)}


@cache
def _turned(place: Hex, corners: int) -> Hex:
    """Where a hex lies once the map is turned back by so many corners."""
    q, r = COORDINATES[place]
    for _ in range(corners % 6):
        q, r = q + r, -q
    return f"{q},{r}"


class _Outlook:
    """The board as one horde sees it: the one that is asked if it is the seat's, or its first."""

    def __init__(self, view: SeatView, lairs: Sequence[int]) -> None:
        self.board = board = view.board
        self.asked = board.get("asked", {})
        self.colours = {
            _CORNER_OF_LAIR[board["map"]["lairs"][colour][0]]: colour for colour in board["hordes"]
        }
        asked = self.asked.get("horde")
        self.corner = next((k for k in lairs if self.colours.get(k) == asked), lairs[0])

    def turned(self, place: Hex) -> Hex:
        return _turned(place, self.corner)

    def offset(self, dragon: str, to: Hex) -> Hex:
        (q, r), (to_q, to_r) = COORDINATES[self.board["dragons"][dragon]["hex"]], COORDINATES[to]
        return self.turned(f"{to_q - q},{to_r - r}")

    def locate(self, name: str, place: Hex | None, out: Observation) -> None:
        q, r = COORDINATES[self.turned(place or TOWER)]
        for axis in (q, r, -q - r):
            out.number(name, axis if place else -RADIUS, RADIUS, -RADIUS)


class DragonLanceEncoding(Encoding):
    def __init__(self, seats: int, options: Mapping[str, Any]) -> None:
        super().__init__(seats, options)
        self._lairs = SEATING[options["hordes"], seats]

    def actions(self) -> Iterator[str]:
        yield from ("roll", "end_turn", "pass", "use_item")
        for n in _NUMBERS:
            yield from (
                f"{n} {deed}" for deed in ("climb", "descend", "cast fear", "cast teleport")
            )
            for deed in ("fly", "cast passwall", *(f"attack {aim}" for aim in _AIMS)):
                yield from (f"{n} {deed} {step}" for step in _STEPS)
            yield from (f"{n} attack damage {jump}" for jump in _JUMPS)
        yield from (f"cast {spell}" for spell in SPELLS if spell not in ("passwall", "teleport"))
        yield from (f"{deed} {step}" for deed in ("flee", "push") for step in _STEPS)
        yield from (f"use_item {jump}" for jump in _JUMPS)
        yield from (f"pick_die {die + 1}" for die in range(DIE))
        yield from (f"choose_leader {colour}" for colour in COLOURS)
        yield from (f"appear {altitude}" for altitude in range(1, CEILING + 1))
        yield from (f"teleport {place}" for place in HEXES)

    def spell(self, view: SeatView, move: Move) -> Sequence[str]:
        outlook = _Outlook(view, self._lairs[view.seat])
        words = [action := move["action"]]
        # In any other phase, the question has already named the dragon.
        if "dragon" in move and view.board["phase"] == "move":
            words.insert(0, move["dragon"].rpartition("-")[2])
        words += [str(move[key]) for key in ("spell", "aim", "die", "horde") if key in move]
        if action == "appear":
            words.append(str(move["altitude"]))
        elif action == "teleport":
            words.append(outlook.turned(move["to"]))
        elif action == "attack":
            target = view.board["dragons"][move["target"]]
            words.append(outlook.offset(move["dragon"], target["hex"]))
        elif "to" in move:
            words.append(outlook.offset(move["dragon"], move["to"]))
        return [" ".join(words)]

    def observe(self, view: SeatView, out: Observation) -> None:
        board, outlook = view.board, _Outlook(view, self._lairs[view.seat])
        _turn(outlook, out)
        for seat in self.seats_from(view.seat):
            for corner in sorted(self._lairs[seat], key=lambda k: (k - outlook.corner) % 6):
                _horde(outlook, corner, out)
                if seat == view.seat:
                    hand = view.private["hands"].get(outlook.colours.get(corner), ())
                    out.counts("hand", hand, _DECK)
        occupants = {dragon["hex"]: dragon for dragon in board["dragons"].values()}
        for number in _NUMBERS:
            dragon = board["dragons"].get(f"{outlook.colours.get(outlook.corner)}-{number}")
            _surroundings(outlook, dragon, occupants, out)
        _citadels(outlook, view.private["seen"], out)


def _turn(outlook: _Outlook, out: Observation) -> None:
    board, asked = outlook.board, outlook.asked
    out.one_of("phase", board["phase"], _PHASES)
    out.number("rounds_left", board["max_rounds"] - board["round"], board["max_rounds"])
    out.number("points", board["points"], 2 * DIE)
    out.number("markers", board["markers"], MARKERS)
    out.number("deck", board["deck"], sum(_DECK.values()))
    out.counts("discards", board["discards"], _DECK)
    out.counts("casting", [cast["spell"] for cast in board.get("casting", ())], _DECK)
    out.flag("lance_on_tower", "lancer" not in board)
    out.number("asked.damage", asked.get("damage", 0), 2 * DIE)
    outlook.locate("asked.hex", asked.get("hex"), out)
    combat = board.get("combat", {})
    out.one_of("combat.aim", combat.get("aim"), _AIMS)
    out.flag("combat.ranged", combat.get("ranged"))
    for role in ("attacker", "defender"):
        bonus = sum(each["amount"] for each in combat[role]["modifiers"]) if combat else 0
        out.number("combat.bonus", bonus, 30, -5)


def _horde(outlook: _Outlook, corner: int, out: Observation) -> None:
    board, colour = outlook.board, outlook.colours.get(corner)
    horde = board["hordes"].get(colour, {})
    out.one_of("horde.colour", colour, COLOURS)
    out.one_of("horde.corner", (corner - outlook.corner) % 6, range(6))
    out.flag("horde.turn", board["turn"] == colour)
    out.flag(
        "horde.casting", any(cast["horde"] == colour for cast in board.get("casting", ())[-1:])
    )
    out.number("horde.order", board["order"].index(colour) if horde else 0, len(COLOURS))
    out.number("horde.cards", horde.get("cards", 0), 6)
    out.number("horde.casts", horde.get("casts", 0), HORDE_SIZE)
    for number in _NUMBERS:
        _dragon(outlook, f"{colour}-{number}", corner, out)


def _dragon(outlook: _Outlook, name: str, corner: int, out: Observation) -> None:
    board = outlook.board
    dragon = board["dragons"].get(name, {})
    here = dragon.get("hex")
    lance = board["dragons"][board["lancer"]]["hex"] if "lancer" in board else TOWER
    out.one_of("dragon.place", dragon.get("place"), _PLACES)
    outlook.locate("dragon.hex", here, out)
    out.number("dragon.altitude", dragon.get("altitude", 0), CEILING + 5)
    for goal, place in (("lance", lance), ("gate", GATES[corner][1]), ("lair", LAIRS[corner][2])):
        out.number(f"dragon.to_{goal}", distance(here, place) if here else 0, 2 * RADIUS)
    out.one_of("dragon.item", dragon.get("item"), ITEMS)
    out.number("dragon.spent", dragon.get("spent", 0), 2 * DIE)
    out.flag("dragon.attacked", dragon.get("attacked"))
    out.flag("dragon.halted", dragon.get("halted"))
    out.flag("dragon.lancer", board.get("lancer") == name)
    out.flag("dragon.asked", outlook.asked.get("dragon") == name)
    for role in ("attacker", "defender"):
        out.flag(f"dragon.{role}", "combat" in board and board["combat"][role]["dragon"] == name)


def _surroundings(
    outlook: _Outlook, dragon: Any, occupants: Mapping[Hex, Any], out: Observation
) -> None:
    """What lies one step from a dragon in each direction, in the order of its actions."""
    board, hordes = outlook.board, outlook.board["hordes"]
    for step in _STEPS:
        place = _beside(dragon["hex"], _turned(step, -outlook.corner)) if dragon else None
        other = occupants.get(place or "")
        enemy = other and hordes[other["colour"]]["seat"] != hordes[dragon["colour"]]["seat"]
        shut = dragon and (not place or place in (*BEHIND_WALL[dragon["hex"]], *board["closed"]))
        out.flag("beside.shut", shut)
        out.flag("beside.friend", other and not enemy)
        out.flag("beside.enemy", enemy)
        out.flag("beside.level", other and other["altitude"] == dragon["altitude"])
        out.flag("beside.water", board["map"]["terrain"].get(place) == "water")
        out.number("beside.floor", board["map"]["floors"].get(place, 0), CEILING)


def _beside(place: Hex, step: Hex) -> Hex | None:
    (q, r), (dq, dr) = COORDINATES[place], COORDINATES[step]
    return near if (near := f"{q + dq},{r + dr}") in COORDINATES else None


def _citadels(outlook: _Outlook, seen: Mapping[str, str], out: Observation) -> None:
    citadels = outlook.board["citadels"]
    for key in sorted(
        citadels, key=lambda k: CITADEL_TRACK.index(outlook.turned(citadels[k]["hex"]))
    ):
        citadel = citadels[key]
        outlook.locate("citadel.hex", citadel["hex"], out)
        out.flag("citadel.stocked", citadel["stocked"])
        out.flag("citadel.guest", citadel.get("guest"))
        out.one_of("citadel.item", citadel.get("item", seen.get(key)), ITEMS)
        out.one_of("citadel.side", citadel.get("side"), ("good", "evil"))
