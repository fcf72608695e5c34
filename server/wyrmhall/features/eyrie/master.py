"""All that one master keeps. It is stored whole, so that a deed is one row's change."""

from msgspec import Struct, field

from wyrmhall.features.eyrie.world.travels import Travels
from wyrmhall.games.dragon_arena.teams import Strength


class OwnDragon(Struct, omit_defaults=True):
    id: str
    name: str
    species: str
    looks: int
    hatched_at: int
    growth: int = 0
    training: Strength = Strength()
    plan: Strength | None = None


class Master(Struct, omit_defaults=True):
    care: int
    care_at: int
    """When `care` was last worked out."""
    dragons: list[OwnDragon] = []
    goods: dict[str, int] = {}
    artifacts: list[str] = []
    travels: Travels = field(default_factory=Travels)
