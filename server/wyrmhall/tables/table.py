"""A table in memory: its match, views and timing. Nothing here waits: that is the actor's job."""

import logging

from wyrmhall import metrics
from wyrmhall.clock import Clock
from wyrmhall.match import claims, deadlines
from wyrmhall.match.checksum import checksum, needs_checksums
from wyrmhall.match.clocks import is_slow
from wyrmhall.match.delay import DelayedMatch
from wyrmhall.match.match import Match
from wyrmhall.match.views import Update, Views
from wyrmhall.settings import Settings
from wyrmhall.store.database import JournalRow
from wyrmhall.tables.absence import Absences
from wyrmhall.tables.index import TableIndex, Wake, WakeAt, index_of, next_wake
from wyrmhall.tables.replaying import Unplayable, replay, seats_only
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.timing import Timing
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Entry, canonical

MAX_FAILURES = 8
"""How often in a row the rules may raise on a bot's or a clock's move before the table aborts."""

log = logging.getLogger(__name__)


class RulesFailed(Exception):
    """The game's rules raised on an entry, which must not be stored."""


class Table:
    __slots__ = (
        "_checksums",
        "_clock",
        "_number",
        "_settings",
        "absences",
        "broken",
        "casting_nodes",
        "delayed",
        "doubted",
        "failures",
        "inherited",
        "invite",
        "match",
        "opening",
        "shown",
        "slow",
        "timed",
        "timing",
        "views",
    )

    match: Match
    views: Views
    shown: Views
    """What spectators see, which is `views` unless the table has a delay."""
    delayed: DelayedMatch | None

    def __init__(
        self, stored: StoredTable, clock: Clock, settings: Settings, ending: bool = False
    ) -> None:
        """Raises `Unplayable`, unless the operator is `ending` the table or it is abandoned."""
        self._clock = clock
        self._settings = settings
        self._number, self.invite = stored.number, stored.invite
        self.absences = Absences(settings)
        self.failures = 0
        """How many automatic entries in a row the rules have raised on."""
        self.broken = False
        """Whether only its seats could be restored, so that it must be aborted."""
        self.doubted = False
        """Whether a player has claimed a later entry. One check is enough, and anyone can claim."""
        self.inherited: dict[str, int] = {}
        """After the end, the seat of each user whose guest played here and has signed in since."""
        self.casting_nodes: tuple[str, ...] = ()
        """The other nodes that have been given open hands, and so need their changes."""
        self.opening: Entry | None = None
        """What a new owner must store before it serves a player. A spectator costs no entry."""
        try:
            self._restore(stored)
        except Unplayable:
            if not self._keep_seats(stored, ending):
                raise
        match = self.match
        self._checksums = needs_checksums(match.game)
        self.timed = match.clocks is not None or match.origin.assigns_seats
        """Whether anyone can run out of time here."""
        self.slow = is_slow(match.created.clock)
        indexed_asleep = isinstance(stored.wake_at, int) and stored.indexed_seq == match.seq
        asleep = indexed_asleep and deadlines.time_left(match) is not None
        self.timing = Timing(clock, settings, match, asleep)

    def _restore(self, stored: StoredTable) -> None:
        self.views = self.shown = replay(stored)
        self.match, self.delayed = self.views.match, None
        if self.match.created.delay_ms:
            self.delay_spectators(stored, 0)

    def delay_spectators(self, stored: StoredTable, extra_ms: int) -> None:
        steady = self._clock.steady(now := self._clock.now())
        self.delayed = DelayedMatch(self.match, stored.entries, steady, steady - now + extra_ms)
        self.shown = self.delayed.views

    def _keep_seats(self, stored: StoredTable, ending: bool) -> bool:
        """Go on with just the seats if the table has been aborted, or is to be."""
        if (seats := seats_only(stored)) is None:
            return False
        self.views = self.shown = seats
        self.match, self.delayed = seats.match, None
        abandoned = self.match.at + self._settings.abandon_ms <= self._clock.now()
        is_open = self.match.result is None and stored.wake_at is not Wake.NEVER
        self.broken = is_open and (ending or abandoned)
        return self.broken or self.match.result is not None

    def resume(self, other_nodes: bool, newly_hung: bool) -> None:
        """Prepare a table that has had another owner. `opening` fences that one off."""
        if self.match.result is not None:
            return
        if self.timing.asleep:
            self.opening = entries.Checkpoint()
        elif self.interrupted or other_nodes:
            self.opening = entries.TakenOver()
        # The next join may start the clock of a player who lost the same node as the table.
        may_start = self.match.status == "waiting"
        # A new tournament's table was only handed to this node, and keeps to its stated wait.
        is_new = self._clock.now() - self.match.created.at < self._settings.lease_ms
        if may_start and is_new and self.match.origin.tournament and not newly_hung:
            return
        if self.timed and (self.interrupted or newly_hung or may_start):
            self.timing.stopwatch.lose_everyone()

    @property
    def interrupted(self) -> bool:
        """For a table just loaded: whether it lost its node while time was running."""
        return deadlines.is_timed(self.match) and not self.timing.asleep

    # Players

    def absentees(self) -> claims.Absentees:
        return self.absences.absentees(self.match, self._clock.steady())

    def is_missing(self, seat: int) -> bool:
        return self.absences.is_missing(seat, self._clock.steady(), slow=self.slow)

    def seat_of(self, user: User | None) -> int | None:
        if user is None:
            return None
        seat = self.match.seat_of.get(user["id"])
        return self.inherited.get(user["id"]) if seat is None else seat

    # Entries

    def apply(self, entry: Entry) -> tuple[JournalRow, Update]:
        """Returns the row to store, and the update to send once it is stored.

        After `RulesFailed` the match may be half changed, and needs `roll_back`.
        """
        match, timing = self.match, self.timing
        now = timing.stamp(entry)
        try:
            encoded, events = match.extend(entry, self.absences.unexcused(now))
            update = self.views.advance(events)
            check = checksum(self.views) if self._checksums else None
        except Exception:
            metrics.RULE_ERRORS.inc()
            log.exception(
                "the rules of %s (version %d) raised at table %s; to reproduce it, replay its "
                "first %d entries and then %s",
                *(match.created.game, match.created.rules, match.created.table),
                *(match.seq - 1, canonical(entry).decode()),
            )
            raise RulesFailed from None
        if self.delayed is not None:
            update.for_spectators = self.delayed.follow(match, entry, encoded, now)
        changes_index = match.listing_seq == match.seq or timing.asleep
        timing.restart(now)
        self.opening = None
        return (self._number, match.seq, encoded, changes_index, check), update

    def roll_back(self, stored: StoredTable) -> None:
        """Go back to what the journal holds. Spectators stay where they were."""
        self.views = replay(stored)
        self.match = self.timing.stopwatch.match = self.views.match
        if self.delayed is None:
            self.shown = self.views

    # What happens when nobody acts

    def after_failures(self, entry: Entry) -> Entry:
        """The automatic entry to try, given `failures`: another move each time, then an abort."""
        if self.failures >= MAX_FAILURES:
            return entries.Aborted("error")
        if self.failures and isinstance(entry, entries.Moved):
            moves = self.match.running_game().legal_moves(entry.seat)
            entry.move = dict(moves[(self.failures - 1) % len(moves)])
        return entry

    def release_delayed(self) -> list[Update]:
        """Move the spectators on by the entries that are now old enough."""
        return [] if self.delayed is None else list(self.delayed.release(self._clock.steady()))

    def due_at(self) -> int | None:
        """The steady time at which something next happens here even if nobody acts."""
        deadline = self.timing.due_at()
        return deadline if self.delayed is None else earliest(deadline, self.delayed.next_at)

    def wake_at(self, *, unloading: bool = False) -> WakeAt:
        """When the sweep should give the table a node."""
        if (unloading or self.timing.asleep) and (due_at := self.due_at()) is not None:
            return self.timing.time_of_day(due_at)
        return next_wake(self.match, self._settings)

    def index(self, *, unloading: bool) -> TableIndex:
        held_start = self.delayed.views.held_start if self.delayed else None
        index = index_of(
            self.match, self.shown.match, self.wake_at(unloading=unloading), held_start
        )
        # While a delay holds entries back, spectators still have a live match to watch.
        index.settled = unloading and self.shown.match.seq == self.match.seq
        return index


def earliest(*times: int | None) -> int | None:
    return min((time for time in times if time is not None), default=None)
