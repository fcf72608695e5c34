"""The types, with their limits, of fields that several messages have."""

from typing import Annotated

from msgspec import Meta, Struct

from wyrmhall_protocol import limits

DAY_MS = 86_400_000
_HOUR_MS = 3_600_000

Id = Annotated[str, Meta(min_length=1, max_length=64)]
Key = Annotated[str, Meta(min_length=1, max_length=128)]
# As typed, either may be longer than its limit: accents can come apart, and pasting adds marks.
Name = Annotated[str, Meta(min_length=1, max_length=4 * limits.MAX_NAME)]
Password = Annotated[str, Meta(max_length=4 * limits.MAX_PASSWORD)]
NewPassword = Annotated[str, Meta(min_length=limits.MIN_PASSWORD, max_length=limits.MAX_PASSWORD)]
Entropy = Annotated[str, Meta(max_length=limits.MAX_ENTROPY)]
Casters = Annotated[list[Name], Meta(max_length=limits.MAX_CASTERS)]
SeatIndex = Annotated[int, Meta(ge=0, lt=limits.MAX_SEATS)]


class Clock(Struct, forbid_unknown_fields=True, frozen=True):
    """A seat gets `turn_ms` for each run of consecutive decisions, and then spends `bank_ms`."""

    turn_ms: Annotated[int, Meta(ge=0, le=7 * DAY_MS)]
    bank_ms: Annotated[int, Meta(ge=0, le=30 * DAY_MS)]

    @property
    def slow(self) -> bool:
        """Whether it is for players who go away between their turns."""
        return self.turn_ms >= _HOUR_MS or self.bank_ms >= 12 * _HOUR_MS
