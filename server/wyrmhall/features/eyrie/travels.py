"""What a master has seen of the world. It is stored with the rest of what they keep."""

from msgspec import Struct


class Trip(Struct, omit_defaults=True):
    """An expedition. Its scenes are chosen on setting out, and `at` counts those that are over."""

    id: str
    site: str
    dragon: str
    scenes: list[str]
    at: int = 0
    story: list[str] = []
    found: dict[str, int] = {}
    won_prize: bool = False
    opened: list[str] = []
    table: str | None = None
    """Where the dragon is fighting now."""
    fights: int = 0
    """How many tables it has had, which makes each one's key different."""


class Memory(Struct):
    """What a site's person remembers: the dragon's name, and whether it did what they wanted."""

    dragon: str
    pleased: bool


class Travels(Struct, omit_defaults=True):
    visits: dict[str, int] = {}
    """How many expeditions they have finished at each site."""
    secrets: list[str] = []
    """The sites whose piece of the secret they hold."""
    ended: bool = False
    """Whether they have read the ending."""
    seen: dict[str, list[str]] = {}
    """The scenes that they have answered at each site."""
    memories: dict[str, Memory] = {}
    told_news: list[str] = []
    """The sites whose person has spoken of the ending."""
    since_rare_egg: int = 0
    """The trips that they have made since they last found one."""
    trip: Trip | None = None
    last_trip: Trip | None = None
