"""The species, the artifacts, the arenas and the battle's numbers, read from their data files."""

from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from wyrmhall.games.dragon_arena.effects import Boost, Effect
from wyrmhall.games.dragon_arena.shapes import Age
from wyrmhall.games.dragon_arena.shapes import Element as Element

T = TypeVar("T")


class Species(Struct, frozen=True, forbid_unknown_fields=True):
    """Its strengths are those of an untrained adult. `trait` words its boost and effects."""

    name: str
    element: Element
    health: int
    claw: int
    breath: int
    trait_name: str
    trait: str
    rare: bool = False
    boost: Boost = Boost()
    effects: tuple[Effect, ...] = ()


class Artifact(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    gain: str
    price: str
    boost: Boost = Boost()
    effects: tuple[Effect, ...] = ()


class Arena(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str
    boost: Boost = Boost()
    effects: tuple[Effect, ...] = ()


class Battle(Struct, frozen=True, forbid_unknown_fields=True):
    fighters: int
    rounds: int
    embers: int
    max_embers: int
    guard_damage: int
    claw_embers: int
    breath_cost: int
    element_damage: int
    soar_embers: int
    beats: dict[Element, Element]
    ages: dict[Age, Boost]
    arenas: dict[str, Arena]


def _read(name: str, kind: type[T]) -> T:
    return msgspec.toml.decode(files(__package__).joinpath(name).read_bytes(), type=kind)


SPECIES = _read("species.toml", dict[str, Species])
ARTIFACTS = _read("artifacts.toml", dict[str, Artifact])
BATTLE = _read("battle.toml", Battle)
