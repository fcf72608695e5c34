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


def merged(heir: Travels, guest: Travels) -> Travels:
    """All that either has seen. If both are on a trip, the guest's ends with what it has found."""
    return Travels(
        visits={
            site: heir.visits.get(site, 0) + guest.visits.get(site, 0)
            for site in heir.visits | guest.visits
        },
        secrets=_union(heir.secrets, guest.secrets),
        ended=heir.ended or guest.ended,
        seen={
            site: _union(heir.seen.get(site, []), guest.seen.get(site, []))
            for site in heir.seen | guest.seen
        },
        memories=guest.memories | heir.memories,
        told_news=_union(heir.told_news, guest.told_news),
        since_rare_egg=max(heir.since_rare_egg, guest.since_rare_egg),
        trip=heir.trip or guest.trip,
        last_trip=guest.last_trip or heir.last_trip,
    )


def _union(first: list[str], second: list[str]) -> list[str]:
    return list(dict.fromkeys(first + second))
