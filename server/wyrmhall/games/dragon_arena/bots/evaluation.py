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
"""For each point of health that is still to be fought over."""


class SpeciesWeights(Struct, frozen=True, forbid_unknown_fields=True):
    health: int
    embers: tuple[int, ...]


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """weights.toml says what each is for."""

    claw: int
    breath: int
    element: int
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
    """What their elements add while these two face each other."""
    if me.health <= 0 or foe.health <= 0:
        return 0
    mine, theirs = me.fighter.element, foe.fighter.element
    favour = (BATTLE.beats[mine] == theirs) - (BATTLE.beats[theirs] == mine)
    return favour * weights.element * (min(me.health, foe.health) + _GRIT)


def value(lead: int, health: int) -> int:
    """A lead on the scale of `WIN`. It is safer when both sides together have little `health`."""
    return WIN * lead // isqrt(lead * lead + doubt(health))


def doubt(health: int) -> int:
    """The variance of the lead between now and the end."""
    return _DOUBT * (health + 2 * _GRIT)
