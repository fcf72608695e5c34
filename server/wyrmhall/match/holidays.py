"""The players' holidays at one match. A holiday stops a slow clock, and nothing else."""

from wyrmhall_protocol.entries import OnHoliday


class Holidays:
    __slots__ = ("_latest", "until")

    def __init__(self) -> None:
        self._latest: dict[int, OnHoliday] = {}
        self.until: dict[int, int] = {}
        """The seats that were on holiday at the last entry."""

    def is_news(self, entry: OnHoliday) -> bool:
        """Word of a holiday may come twice or out of order. A holiday only ever gets shorter."""
        known = self._latest.get(entry.seat)
        return known is None or (entry.since, -entry.until) > (known.since, -known.until)

    def note(self, entry: OnHoliday) -> None:
        self._latest[entry.seat] = entry

    def move_on(self, at: int) -> bool:
        """Take the time of a new entry. Returns whether anyone was or is on holiday."""
        before = self.until
        self.until = {seat: each.until for seat, each in self._latest.items() if each.until > at}
        return bool(before or self.until)
