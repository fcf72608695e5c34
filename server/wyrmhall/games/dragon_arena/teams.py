"""What a seat brings, and how strong that makes its dragons."""

from msgspec import Struct

from wyrmhall.games.dragon_arena.bestiary import BATTLE, SPECIES
from wyrmhall.games.dragon_arena.shapes import Age as Age

TEAM_SIZE = 5
"""The dragons that a seat brings and shows. `BATTLE.fighters` of them are picked."""
TRAINING_POINTS = 6


class Strength(Struct, frozen=True, omit_defaults=True):
    health: int = 0
    claw: int = 0
    breath: int = 0


PRICES = Strength(health=2, claw=3, breath=2)
"""The training points that one more of each costs."""


class Dragon(Struct, frozen=True, omit_defaults=True):
    """`training` is what it has added to its strength, and `plan` what it adds in a level battle.

    With no plan it has its training there, and its other points go to health.
    """

    species: str
    name: str = ""
    looks: int = 0
    age: Age = "adult"
    training: Strength = Strength()
    plan: Strength | None = None


class Team(Struct, frozen=True, omit_defaults=True):
    """A seat's loadout. A `borrowed` artifact counts only in a level battle."""

    dragons: tuple[Dragon, ...] = ()
    artifact: str | None = None
    borrowed: bool = False


def cost(training: Strength) -> int:
    return (
        training.health * PRICES.health
        + training.claw * PRICES.claw
        + training.breath * PRICES.breath
    )


def strength_of(dragon: Dragon, *, level: bool) -> Strength:
    species, added = SPECIES[dragon.species], (level and dragon.plan) or dragon.training
    spare = (TRAINING_POINTS - cost(added)) // PRICES.health if level else 0
    age = BATTLE.ages["adult" if level else dragon.age]
    return Strength(
        species.health + age.health + added.health + spare,
        species.claw + age.claw + added.claw,
        species.breath + age.breath + added.breath,
    )
