"""All that one master keeps. It is stored whole, so that a deed is one row's change."""

from msgspec import Struct, field

from wyrmhall.features.eyrie.dragons import OwnDragon
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.travels import Travels
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS


class DailyCount(Struct, frozen=True):
    """It starts again at midnight UTC. A clock that steps back does not bring a new day."""

    day: int = 0
    count: int = 0

    def today(self, now: int) -> int:
        return self.count if now // DAY_MS <= self.day else 0

    def plus(self, count: int, now: int) -> "DailyCount":
        return DailyCount(max(self.day, now // DAY_MS), self.today(now) + count)

    def resets_at(self, now: int) -> int:
        return (max(self.day, now // DAY_MS) + 1) * DAY_MS


class Reward(Struct, frozen=True):
    table: str
    goods: dict[str, int]


class Master(Struct):
    care: int = NUMBERS.care.at_first
    care_at: int = 0
    """The time up to which `care` has been counted."""
    dragons: list[OwnDragon] = []
    goods: dict[str, int] = {}
    artifacts: list[str] = []
    travels: Travels = field(default_factory=Travels)
    raised: dict[str, int] = {}
    """The most growth reached with each species that they have hatched. A release leaves it."""
    foods_tried: dict[str, list[str]] = {}
    """By species."""
    team: list[str] = []
    artifact: str | None = None
    favourite: str | None = None
    wins: int = 0
    rewards: DailyCount = DailyCount()
    last_reward: Reward | None = None
    takes: DailyCount = DailyCount()
    """What they have taken from any clan's hoard, beyond their own gifts."""
    gifts: dict[str, dict[str, int]] = {}
    """By clan, what they have given to its hoard and not taken back."""
    merged_at: int | None = None
    """When a new guest's winnings last joined theirs."""
    began_at: int = 0

    @property
    def has_hatched(self) -> bool:
        return bool(self.raised)

    @property
    def exploring(self) -> str | None:
        """The id of the dragon that is away on an expedition."""
        return self.travels.trip.dragon if self.travels.trip else None

    def dragon(self, dragon_id: str) -> OwnDragon:
        for dragon in self.dragons:
            if dragon.id == dragon_id:
                return dragon
        raise Refusal("not_found", "you have no such dragon")
