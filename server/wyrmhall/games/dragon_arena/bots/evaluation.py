"""How good a position is. The lead is linear in the weights, so that self-play can fit them."""

from importlib.resources import files
from math import isqrt

import msgspec
from msgspec import Struct

from wyrmhall.games.dragon_arena.bestiary import BATTLE
from wyrmhall.games.dragon_arena.fighters import Stance

WIN = 1000
"""The value of a won battle. A lost one has the opposite."""

_GRIT = 3
"""A dragon on its last point still strikes, so it counts as if it had this much more."""
_DOUBT = 100_000
"""The variance of the lead, for each point of health that is still to be fought over."""


class SpeciesWeights(Struct, frozen=True, forbid_unknown_fields=True):
    health: int
    embers: tuple[int, ...]
    after: dict[str, int]


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """weights.toml says what each is for."""

    claw: int
    breath: int
    element: int
    threat: tuple[tuple[tuple[int, ...], ...], ...]
    artifacts: dict[str, int]
    species: dict[str, SpeciesWeights]


WEIGHTS = msgspec.toml.decode(
    files(__package__).joinpath("weights.toml").read_bytes(), type=Weights
)


def worth(me: Stance, artifact: str | None, weights: Weights = WEIGHTS) -> int:
    """What a dragon adds to its side's lead, in the arena or out of it."""
    if me.health <= 0:
        return 0
    fighter = me.fighter
    own = weights.species[fighter.dragon.species]
    might = own.health + weights.claw * fighter.claw + weights.breath * fighter.breath
    if artifact is not None:
        might = might + weights.artifacts[artifact]
    return (me.health + _GRIT) * might + own.embers[me.embers]


def edge(me: Stance, foe: Stance, weights: Weights = WEIGHTS) -> int:
    """What it adds that these two face each other."""
    if me.health <= 0 or foe.health <= 0:
        return 0
    return _threat(me, foe, weights) - _threat(foe, me, weights)


def value(lead: int, health: int) -> int:
    """A lead on the scale of `WIN`. It is safer when both sides together have little `health`."""
    return WIN * lead // isqrt(lead * lead + doubt(health))


def doubt(health: int) -> int:
    return _DOUBT * (health + 2 * _GRIT)


def _threat(me: Stance, foe: Stance, weights: Weights) -> int:
    fighter, spare = me.fighter, foe.health - 1
    total = weights.species[fighter.dragon.species].after[me.previous or "enter"]
    breath = fighter.breath
    if BATTLE.beats[fighter.element] == foe.fighter.element:
        breath += BATTLE.element_damage
        total = total + weights.element * (min(me.health, foe.health) + _GRIT)
    breaths, claws = spare // breath, spare // fighter.claw
    by_claws = weights.threat[me.embers][breaths if breaths < 2 else 2]
    return total + by_claws[claws if claws < 3 else 3]
