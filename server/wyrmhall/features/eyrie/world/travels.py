"""What a master has seen of the world."""

from msgspec import Struct


class Travels(Struct, omit_defaults=True):
    visits: dict[str, int] = {}
    """How many expeditions they have finished at each site."""
    secrets: list[str] = []
