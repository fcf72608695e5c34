"""How long each player has been away from a table, and from when the others may claim."""

from collections.abc import Collection

from wyrmhall.match import claims
from wyrmhall.match.claims import Absentees
from wyrmhall.match.clocks import is_slow
from wyrmhall.match.match import Match
from wyrmhall.settings import Settings

_ARRIVAL_TICKS = 3
"""A player who has just come may still count as away until the next round of attendance."""


class Absences:
    """Its times are the clock's steady ones.

    None of it is stored. A table that is loaded counts from then, so downtime never counts.
    """

    __slots__ = ("_excused_until", "_settings", "_wait_seq", "_wait_since", "away", "stale")

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.away: dict[int, int] = {}
        """Since when each seat's player has not been watching the table."""
        self.stale = True
        """Whether someone may have come or gone since `attend`."""
        self._wait_seq = self._wait_since = self._excused_until = 0

    def attend(self, match: Match, connected: Collection[int], now: int) -> None:
        seats = [seat for seat in match.seat_of.values() if seat not in connected]
        self.away = {seat: self.away.get(seat, now) for seat in seats}

    def see(self, seat: int) -> None:
        """The seat's player has just looked at the table, so they are there."""
        self.away.pop(seat, None)
        self.stale = True

    def confirm(self, connected: Collection[int]) -> None:
        """Before a claim, drop whoever has come back since `attend`."""
        self.away = {seat: since for seat, since in self.away.items() if seat not in connected}
        self.stale = True

    def excuse(self, until: int) -> None:
        """A fault of ours may keep players away until then."""
        self._excused_until = until

    def unexcused(self, now: int) -> Collection[int]:
        """The seats whose players are away, unless a fault of ours may be why."""
        return self.away if now >= self._excused_until else ()

    def is_missing(self, seat: int, now: int, *, slow: bool) -> bool:
        """Whether the seat's player has been away for long enough to be told of their turn."""
        if seat not in self.away:
            return False
        arrived_by = self.away[seat] + _ARRIVAL_TICKS * self._settings.tick_ms
        return now >= (arrived_by if slow else self._gone_at(seat))

    def next_claim(self, match: Match, now: int) -> tuple[int, Absentees] | None:
        """The first time at which anyone is overdue, and who is absent then, or now if later.

        It is `None` if that is further off than a whole absence. Call it regularly, since that is
        how it learns when the table began to wait.
        """
        if match.wait_seq != self._wait_seq:
            self._wait_seq, self._wait_since = match.wait_seq, now
        settings = self._settings
        idle = now + settings.absence_ms >= self._wait_since + settings.no_move_ms
        if not (self.away or match.departures.missed or idle) or match.status != "playing":
            return None
        due = self._due(match)
        if not due or (first := min(due.values())) > now + settings.absence_ms:
            return None
        then = max(first, now)
        overdue = frozenset(seat for seat, at in due.items() if at <= then)
        others = () if is_slow(match.created.clock) else self.away
        return first, Absentees(
            overdue, overdue.union(s for s in others if self._gone_at(s) <= then)
        )

    def absentees(self, match: Match, now: int) -> Absentees:
        found = self.next_claim(match, now)
        return found[1] if found is not None and found[0] <= now else Absentees()

    def _due(self, match: Match) -> dict[int, int]:
        """When each player who is holding the game up becomes overdue."""
        settings, since = self._settings, max(self._wait_since, self._excused_until)
        due: dict[int, int] = {}
        for seat in claims.awaited(match):
            if seat in self.away:
                due[seat] = max(self._gone_at(seat), since + settings.absence_ms)
            if match.clocks is None or match.paused:
                idle_at = since + settings.no_move_ms
                due[seat] = min(due.get(seat, idle_at), idle_at)
        for seat in claims.played_for(match):
            if claims.has_struck_out(match, seat):
                due[seat] = self._excused_until
            elif seat in self.away:
                due[seat] = self._gone_at(seat)
        return due

    def _gone_at(self, seat: int) -> int:
        return max(self.away[seat], self._excused_until) + self._settings.absence_ms
