"""Everything that changes in a game."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from wyrmhall.engine import Event, Random, Result
from wyrmhall.games.dragonlance.board import FLOORS, Hex
from wyrmhall.games.dragonlance.components import (
    ITEMS,
    LEADERS,
    MARKERS,
    NO_ITEM,
    NO_LEADER,
    Item,
    Leader,
)
from wyrmhall.games.dragonlance.shapes import Aim, Phase, Place


class Card(NamedTuple):
    spell: str
    shuffle: int = 0
    """Which shuffle dealt it. A card drawn after a reshuffle is known to be an old discard."""


@dataclass(slots=True)
class Dragon:
    id: str
    colour: str
    hex: Hex
    altitude: int
    place: Place
    item: str = ""
    misses_turn: bool = False

    def copy(self) -> "Dragon":
        return Dragon(
            self.id, self.colour, self.hex, self.altitude, self.place, self.item, self.misses_turn
        )

    @property
    def gear(self) -> Item:
        return ITEMS.get(self.item, NO_ITEM)


@dataclass(slots=True)
class Horde:
    seat: int
    dragons: tuple[str, ...]
    hand: tuple[Card, ...] = ()

    def holds(self, spell: str) -> bool:
        return any(card.spell == spell for card in self.hand)


@dataclass(slots=True)
class Citadel:
    id: str
    item: str
    """The item dealt to it, wherever that is now."""
    stocked: bool = True
    guest: str = ""
    seen_by: tuple[int, ...] = ()
    revealed: bool = False
    side_known: bool = False
    """A dragon with room for the item left it behind, which tells everyone its side."""


class Question(NamedTuple):
    phase: Phase
    horde: str
    dragon: str = ""
    hex: Hex = ""
    damage: int = 0


class Combat(NamedTuple):
    attacker: str
    defender: str
    aim: Aim
    ranged: bool
    windows: tuple[Phase, ...] = ("attack_spell", "defence_spell")
    """The chances to cast that have yet to come."""
    attack_spell: str = ""
    defence_spell: str = ""


class Casting(NamedTuple):
    horde: str
    spell: str
    dragon: str = ""
    to: Hex = ""


@dataclass(slots=True)
class Turn:
    """The state that is reset when the next horde's turn begins."""

    horde: str
    rolled: bool = False
    dice: tuple[int, ...] = ()
    points: int = 0
    spent: dict[str, int] = field(default_factory=dict)
    trend: dict[str, int] = field(default_factory=dict)
    """+1 or -1 for a dragon that has changed level in its present hex."""
    crossed: dict[str, tuple[frozenset[Hex], ...]] = field(default_factory=dict)
    left: dict[str, Hex] = field(default_factory=dict)
    """The citadel that a dragon came out of."""
    casts: dict[str, int] = field(default_factory=dict)
    casters: tuple[str, ...] = ()
    attacked: tuple[str, ...] = ()
    halted: tuple[str, ...] = ()
    closed: tuple[Hex, ...] = ()

    def copy(self) -> "Turn":
        return replace(
            self,
            spent=self.spent.copy(),
            trend=self.trend.copy(),
            crossed=self.crossed.copy(),
            left=self.left.copy(),
            casts=self.casts.copy(),
        )


@dataclass(slots=True)
class State:
    seats: int
    advanced: bool
    terrain: bool
    max_rounds: int
    hordes: dict[str, Horde]
    """By colour, in turn order."""
    dragons: dict[str, Dragon]
    occupant: dict[Hex, str]
    """The dragon in each hex, leaving out those inside citadels."""
    citadels: dict[Hex, Citadel]
    deck: tuple[Card, ...]
    turn: Turn
    round: int = 1
    discards: tuple[str, ...] = ()
    lancer: str = ""
    crashed: tuple[str, ...] = ()
    lost_items: tuple[str, ...] = ()
    question: Question | None = None
    combat: Combat | None = None
    casting: tuple[Casting, ...] = ()
    """A spell and the Dispels cast upon it."""
    dispellers: tuple[str, ...] = ()
    """The hordes that have yet to be asked whether to dispel the last card in `casting`."""
    fleeing: tuple[str, ...] = ()
    feared: Hex = ""
    rammed: tuple[str, ...] = ()
    result: Result | None = None

    def copy(self) -> "State":
        return replace(
            self,
            hordes={key: Horde(h.seat, h.dragons, h.hand) for key, h in self.hordes.items()},
            dragons={key: dragon.copy() for key, dragon in self.dragons.items()},
            occupant=self.occupant.copy(),
            citadels={place: replace(citadel) for place, citadel in self.citadels.items()},
            turn=self.turn.copy(),
        )

    def members(self, colour: str) -> list[Dragon]:
        return [self.dragons[name] for name in self.hordes[colour].dragons]

    def seat_of(self, dragon: Dragon) -> int:
        return self.hordes[dragon.colour].seat

    def leader(self, colour: str) -> Leader:
        return LEADERS[colour] if self.advanced else NO_LEADER

    def floor(self, place: Hex) -> int:
        """The lowest altitude at which a dragon can fly there."""
        return FLOORS.get(place, 1) if self.terrain else 1

    def spare_markers(self) -> int:
        """The unused altitude markers. Negative if a dragon left the tower with too few spare."""
        return MARKERS - sum([d.altitude for d in self.dragons.values() if d.place != "tower"])

    def casts_left(self, colour: str) -> int:
        return max(0, len(self.hordes[colour].dragons) - self.turn.casts.get(colour, 0))

    def dragon_counts(self) -> list[int]:
        counts = [0] * self.seats
        for horde in self.hordes.values():
            counts[horde.seat] += len(horde.dragons)
        return counts


@dataclass(slots=True)
class Play:
    """One move being applied: the state, the dice, and what has happened so far."""

    state: State
    random: Random
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, **details: Any) -> None:
        self.events.append({"kind": kind, **details})
