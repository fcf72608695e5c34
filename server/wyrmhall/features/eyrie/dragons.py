"""One dragon of a master's, and what follows from its growth."""

from bisect import bisect_right

from msgspec import Struct

from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.games.dragon_arena.bestiary import SPECIES
from wyrmhall.games.dragon_arena.teams import Age, Dragon, Strength
from wyrmhall_protocol.topics.eyrie import DragonPortrait


class OwnDragon(Struct, omit_defaults=True):
    id: str
    name: str
    species: str
    looks: int
    hatched_at: int
    growth: int = 0
    training: Strength = Strength()
    plan: Strength | None = None

    @property
    def age(self) -> Age:
        if self.growth >= NUMBERS.growth.adult:
            return "adult"
        return "drake" if self.growth >= NUMBERS.growth.drake else "hatchling"

    @property
    def points(self) -> int:
        return points_for(self.growth)

    def fighter(self, *, named: bool = True) -> Dragon:
        """The dragon as the arena takes it."""
        name = self.name if named else SPECIES[self.species].name
        return Dragon(self.species, name, self.looks, self.age, self.training, self.plan)


def points_for(growth: int) -> int:
    return bisect_right(NUMBERS.growth.points_at, growth)


def portrait(dragon: Dragon) -> DragonPortrait:
    species = SPECIES[dragon.species]
    return DragonPortrait(
        name=dragon.name or species.name,
        species=dragon.species,
        species_name=species.name,
        element=species.element,
        rare=species.rare,
        age=dragon.age,
        looks=dragon.looks,
    )
