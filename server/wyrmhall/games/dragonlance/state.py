"""Everything that changes in a game."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from wyrmhall.engine import Event, Random, Result
from wyrmhall.games.dragonlance.board import FLOORS, GATES, LAIRS, Hex
from wyrmhall.games.dragonlance.components import (
    COLOURS,
    HORDE_SIZE,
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
    corner: int
    dragons: tuple[str, ...]
    hand: tuple[Card, ...] = ()

    def holds(self, spell: str) -> bool:
        return any(card.spell == spell for card in self.hand)


class EmptyLair(NamedTuple):
    seat: int
    corner: int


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
    starting_altitude: int
    empty_lairs: tuple[EmptyLair, ...]
    """The lairs in play that have no leader yet, in reverse turn order."""
    citadels: dict[Hex, Citadel]
    deck: tuple[Card, ...]
    colours: tuple[str, ...] = COLOURS
    """The colour of each corner's lair and gate, whether or not it is in play."""
    hordes: dict[str, Horde] = field(default_factory=dict)
    """By colour, in turn order."""
    dragons: dict[str, Dragon] = field(default_factory=dict)
    occupant: dict[Hex, str] = field(default_factory=dict)
    """The dragon in each hex, leaving out those inside citadels."""
    turn: Turn = field(default_factory=lambda: Turn(""))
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
            hordes={
                key: Horde(h.seat, h.corner, h.dragons, h.hand) for key, h in self.hordes.items()
            },
            dragons={key: dragon.copy() for key, dragon in self.dragons.items()},
            occupant=self.occupant.copy(),
            citadels={place: replace(citadel) for place, citadel in self.citadels.items()},
            turn=self.turn.copy(),
        )

    def members(self, colour: str) -> list[Dragon]:
        return [self.dragons[name] for name in self.hordes[colour].dragons]

    def seat_of(self, dragon: Dragon) -> int:
        return self.hordes[dragon.colour].seat

    def seat_asked(self, question: Question) -> int:
        return (self.empty_lairs[0] if self.empty_lairs else self.hordes[question.horde]).seat

    def lair(self, colour: str) -> tuple[Hex, ...]:
        return LAIRS[self.hordes[colour].corner]

    def gate(self, colour: str) -> Hex:
        """The hex outside the gate by which this horde enters the courtyard."""
        return GATES[self.hordes[colour].corner][1]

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
        for lair in self.empty_lairs:
            counts[lair.seat] += HORDE_SIZE
        return counts


@dataclass(slots=True)
class Play:
    """One move being applied: the state, the dice, and what has happened so far."""

    state: State
    random: Random
    events: list[Event] = field(default_factory=list)

    def tell(self, kind: str, **details: Any) -> None:
        self.events.append({"kind": kind, **details})
