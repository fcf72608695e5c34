"""The time since a table's last entry in which its players could have acted."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from wyrmhall.clock import Clock
from wyrmhall.match import deadlines
from wyrmhall.match.match import Match
from wyrmhall.settings import Settings

NOTICEABLE_MS = 100
"""Shorter waits for a commit or for another node are charged, as a player's own network is."""
RESEND_MS = 10_000
"""The longest that the SDKs wait before they send a refused move again."""


class _Absence(NamedTuple):
    since: int
    noticed_at: int
    reached_at: int | None = None
    """When their socket was found to be open still."""

    def ends_at(self, patience_ms: int) -> int:
        if self.reached_at is None:
            return self.noticed_at + patience_ms
        return self.reached_at + min(patience_ms, RESEND_MS)


class Stopwatch:
    """It stands still while a player whom the table waits for is cut off by a fault of ours.

    Its times are the clock's steady ones, so it also leaves out freezes of this node.
    """

    __slots__ = ("_absent", "_clock", "_routes", "match", "started")

    def __init__(self, clock: Clock, match: Match) -> None:
        """It starts as if nothing had gone wrong since the match's last entry."""
        self._clock = clock
        self.match = match
        now = clock.now()
        self.started = clock.steady(now) - max(0, now - match.at)
        """When it read zero, had it never stood still."""
        self._routes: dict[int, str] = {}
        """The other node, if any, through which each seat was last heard."""
        self._absent: dict[int, _Absence] = {}

    def read(self, at: int) -> int:
        if self._absent:
            at = min([at, *self._held_since()])
        return max(0, at - self.started)

    def excuse(self, ms: int) -> None:
        if ms > NOTICEABLE_MS:
            self.started += ms

    @property
    def held(self) -> bool:
        return bool(self._absent and self._held_since())

    @property
    def anyone_absent(self) -> bool:
        return bool(self._absent)

    def awaited_through(self) -> set[str]:
        """The other nodes on which a move could be on its way."""
        awaited = deadlines.awaited(self.match)
        return {node for seat, node in self._routes.items() if seat in awaited}

    def see(self, seat: int, through: str | None, resync: bool) -> bool:
        """A seat's player has acted or looked. Returns whether that ends an absence."""
        if through is not None:
            self._routes[seat] = through
        elif self._routes:
            self._routes.pop(seat, None)
        if (absence := self._absent.get(seat)) is None:
            return False
        if resync:
            self._absent[seat] = absence._replace(
                reached_at=absence.reached_at or self._clock.steady()
            )
            return False
        self._end_absences([seat])
        return True

    def await_first_look(self, seat: int, through: str | None) -> None:
        """A player who has just sat down cannot move until their node has fetched the table."""
        self.see(seat, through, resync=False)
        self._lose(seat, self._clock.steady())

    def lose_everyone(self) -> None:
        """We do not know where the players are, or whether a fault has cut them off."""
        now = self._clock.steady()
        self._absent = dict.fromkeys(self.match.seat_of.values(), _Absence(now, now))

    def lose_nodes(self, silent: Mapping[str, int]) -> None:
        """`silent` says when each node was last heard."""
        for seat in [seat for seat, node in self._routes.items() if node in silent]:
            self._lose(seat, silent[self._routes.pop(seat)])

    def lose_if_fled(
        self, seat: int, to: str | None, failing_since: Callable[[str], int | None]
    ) -> None:
        """A player can be back through another node before the one they left counts as silent."""
        left = self._routes.get(seat)
        if left is not None and left != to and (since := failing_since(left)) is not None:
            self._lose(seat, since)

    def give_up_waiting(self, settings: Settings, hindered_at: int | None) -> bool:
        """End the absences of those who could be back by now. Returns whether there were any."""
        now = self._clock.steady()
        hindered = hindered_at is not None and now - hindered_at < settings.reconnect_ms
        patience = max(settings.reconnect_ms, settings.hung_ms if hindered else 0)
        over = [seat for seat, each in self._absent.items() if each.ends_at(patience) <= now]
        self._end_absences(over)
        return bool(over)

    def _lose(self, seat: int, since: int) -> None:
        if seat in self._absent:
            since = min(since, self._absent[seat].since)
        self._absent[seat] = _Absence(since, self._clock.steady())

    def _held_since(self) -> list[int]:
        awaited = deadlines.awaited(self.match)
        return [absence.since for seat, absence in self._absent.items() if seat in awaited]

    def _end_absences(self, seats: Iterable[int]) -> None:
        now = self._clock.steady()
        before = self.read(now)
        for seat in seats:
            del self._absent[seat]
        self.started += self.read(now) - before
