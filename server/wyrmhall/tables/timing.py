"""When a table next has something to do by itself, and whether it can sleep until then."""

from wyrmhall.clock import Clock
from wyrmhall.match import deadlines
from wyrmhall.match.match import Match
from wyrmhall.settings import Settings
from wyrmhall.tables.stopwatch import Stopwatch
from wyrmhall_protocol import entries
from wyrmhall_protocol.entries import Entry

_DRIFT_MS = 1_000
_HELD_CHECKPOINT_MS = 5_000
"""The least time between two checkpoints of a clock that is held."""


class Timing:
    """A table with a running clock is either awake or asleep, and its index says which.

    An awake one must always have a node, so finding it without one means a fault, and the time
    since its last entry is given back. A sleeping one's clock runs on without a node.
    """

    __slots__ = ("_clock", "_settings", "_unplayed_ms", "asleep", "stopwatch")

    def __init__(self, clock: Clock, settings: Settings, match: Match, asleep: bool) -> None:
        self._clock = clock
        self._settings = settings
        self.stopwatch = Stopwatch(clock, match)
        self.asleep = asleep
        self._unplayed_ms = 0
        """How far the journal's times have run ahead of play during the ready check."""

    def stamp(self, entry: Entry) -> int:
        """Set an entry's times. Returns the steady time, at which to `restart` once it applies."""
        match, now = self.stopwatch.match, self._clock.now()
        steady = self._clock.steady(now)
        # Entries never go back in time, even if this node's clock is behind the last owner's.
        entry.at = max(now, match.at)
        if type(entry) is entries.TakenOver:
            self._unplayed_ms = 0
        elif match.clocks and match.clocks.running:
            entry.used = self.stopwatch.read(steady)
        elif match.play is None and match.origin.assigns_seats:
            self._unplayed_ms += entry.at - match.at - self.stopwatch.read(steady)
        return steady

    def restart(self, steady: int) -> None:
        self.stopwatch.started, self.asleep = steady, False

    def excuse_commit(self) -> None:
        """Nobody could answer an entry while it was being stored."""
        self.stopwatch.excuse(self._played_ms())

    @property
    def drifted(self) -> bool:
        """Whether clients, who count from the last entry, now show a running clock wrongly."""
        match = self.stopwatch.match
        if deadlines.time_left(match) is None:
            return False
        return self._clock.now() - match.at - self._played_ms() > _DRIFT_MS

    def due_at(self) -> int | None:
        """The steady time at which `overdue_entry` next has something."""
        stopwatch, match = self.stopwatch, self.stopwatch.match
        if self.asleep:
            # The sweep must find the table before its clock runs out.
            allowed = (deadlines.time_left(match) or 0) - 2 * self._settings.sweep_ms
            allowed = min(allowed, deadlines.holiday_left(match) or allowed)
        elif (deadline := deadlines.deadline(match, self._settings)) is None:
            return None
        else:
            allowed = deadline - match.at + (self._unplayed_ms if match.play is None else 0)
        if stopwatch.held:
            return self._clock.steady() + max(allowed - self._played_ms(), _HELD_CHECKPOINT_MS)
        return stopwatch.started + allowed

    def overdue_entry(self, rang_at: int) -> Entry | None:
        """What to store if a deadline had passed when the alarm rang."""
        if (due_at := self.due_at()) is not None and due_at <= rang_at:
            return deadlines.overdue_entry(self.stopwatch.match, self._played_ms())
        return entries.Checkpoint() if self.drifted else None

    @property
    def needs_a_node(self) -> bool:
        """Whether a bot is to move, a player is awaited after a fault, or time is nearly up."""
        match = self.stopwatch.match
        if match.result is not None:
            return False
        if deadlines.bot_to_move(match) is not None or self.stopwatch.anyone_absent:
            return True
        if (left := deadlines.time_left(match)) is None:
            return deadlines.is_timed(match)
        return left - self._played_ms() <= 3 * self._settings.sweep_ms

    def time_left(self, seat: int) -> int | None:
        """What is left on the seat's clock now, if it is running."""
        clocks = self.stopwatch.match.clocks
        if clocks is None or seat not in clocks.running:
            return None
        return clocks.left(seat) - self._played_ms()

    def time_of_day(self, steady: int) -> int:
        now = self._clock.now()
        return now + steady - self._clock.steady(now)

    def _played_ms(self) -> int:
        return self.stopwatch.read(self._clock.steady())
