"""The species and the artifacts, read from their data files."""

from importlib.resources import files
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T")

Element = Literal["flame", "frost", "storm", "stone"]


class Species(Struct, frozen=True, forbid_unknown_fields=True):
    """Its strengths are those of an untrained adult."""

    name: str
    element: Element
    health: int
    claw: int
    breath: int
    trait: str
    rare: bool = False


class Artifact(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    gain: str
    price: str


def _read(name: str, kind: type[T]) -> T:
    return msgspec.toml.decode(files(__package__).joinpath(name).read_bytes(), type=kind)


SPECIES = _read("species.toml", dict[str, Species])
ARTIFACTS = _read("artifacts.toml", dict[str, Artifact])
