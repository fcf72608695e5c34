"""A table in memory, and every decision about it. Nothing here waits: that is the actor's job."""

import hmac
import logging

from wyrmhall import metrics
from wyrmhall.clock import Clock
from wyrmhall.match import deadlines, referee
from wyrmhall.match.answers import Answer, SnapshotAnswer
from wyrmhall.match.delay import DelayedMatch
from wyrmhall.match.games import require_rules
from wyrmhall.match.match import Match
from wyrmhall.match.restore import restore, salvage
from wyrmhall.match.viewpoint import Viewpoint, grant
from wyrmhall.match.views import Update, Views
from wyrmhall.settings import Settings
from wyrmhall.store.database import JournalRow
from wyrmhall.tables.index import TableIndex, Wake, WakeAt, index_of, next_wake
from wyrmhall.tables.orders import EndTable, GetSnapshot, Order
from wyrmhall.tables.rows import StoredTable
from wyrmhall.trouble import unavailable
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Entry, canonical
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play

MAX_FAILURES = 8
"""How often in a row the rules may raise on a bot's or a clock's move before the table aborts."""

log = logging.getLogger(__name__)


class RulesFailed(Exception):
    """The game's rules raised on an entry, which must not be stored."""


class Table:
    __slots__ = (
        "_clock",
        "_frozen_ms",
        "_invite",
        "_number",
        "_settings",
        "broken",
        "delayed",
        "failures",
        "match",
        "shown",
        "views",
    )

    match: Match
    views: Views
    shown: Views
    """What spectators see, which is `views` unless the table has a delay."""
    delayed: DelayedMatch | None
    broken: bool
    """Whether its journal no longer replays, so that it must be aborted."""

    def __init__(self, stored: StoredTable, clock: Clock, settings: Settings) -> None:
        self._clock = clock
        self._settings = settings
        self._number, self._invite = stored.number, stored.invite
        self._frozen_ms = clock.frozen_ms()
        """The clock's total of freezes, as of the last entry."""
        self.failures = 0
        """How many automatic entries in a row the rules have raised on."""
        self._rebuild(stored, clock.now())

    # Orders

    def decide(self, user: User | None, order: Order) -> referee.Ruling:
        """The entry that an order becomes, if any, and its answer. It changes nothing."""
        match = self.match
        if type(order) is GetSnapshot:
            return None, self._snapshot(user, order.since)
        if type(order) is EndTable:
            return referee.abort(match, "admin")
        if user is None:
            raise Refusal("unauthorized", "say hello first")
        if self._invite is not None and type(order) is play.Join:
            self._check_invite(user, order.invite or "", self._invite)
        return referee.RULINGS[type(order)](match, user, order)

    def hold_back(self, user: User | None, answer: Answer) -> None:
        """Keep an answer from telling someone behind the delay how far the match has got."""
        if not self._viewpoint(user).live:
            answer.seq = self.shown.match.seq

    def _viewpoint(self, user: User | None) -> Viewpoint:
        own_seat = self.match.seat_of.get(user["id"]) if user else None
        return grant(self.match.created.size, own_seat=own_seat)

    def _snapshot(self, user: User | None, since: int | None) -> SnapshotAnswer:
        viewpoint = self._viewpoint(user)
        views = self.views if viewpoint.live else self.shown
        return SnapshotAnswer(
            seq=views.match.seq,
            snapshot=views.snapshot(viewpoint, since),
            seated=list(self.match.seat_of),
            over=self.shown.match.result is not None,
        )

    def _check_invite(self, user: User, given: str, invite: str) -> None:
        match = self.match
        expected = {match.origin.host, *match.seat_of}
        expected.update(each["id"] for each in match.created.reserved.values())
        if user["id"] not in expected and not hmac.compare_digest(given.encode(), invite.encode()):
            raise Refusal("forbidden", "this table is private, and needs its `invite`")

    # Entries

    def apply(self, entry: Entry) -> tuple[JournalRow, Update]:
        """Returns the row to store, and the update to send once it is stored.

        After `RulesFailed` the match may be half changed, and needs `roll_back`.
        """
        match = self.match
        encoded = self._stamp(entry)
        try:
            update = self.views.advance(match.apply(entry, encoded))
        except Exception:
            metrics.RULE_ERRORS.inc()
            log.exception(
                "the rules of %s (version %d) raised at table %s; to reproduce it, replay its "
                "first %d entries and then %s",
                *(match.created.game, match.created.rules, match.created.table),
                *(match.seq - 1, encoded.decode()),
            )
            raise RulesFailed from None
        if self.delayed is not None:
            update.for_spectators = False
            self.delayed.hold(entry, encoded)
        return (self._number, match.seq, encoded, match.listing_seq == match.seq, None), update

    def roll_back(self, stored: StoredTable) -> None:
        """Go back to what the journal holds. Spectators stay where they were."""
        next_release = self.delayed.next_at if self.delayed else None
        self._rebuild(stored, self._clock.now() if next_release is None else next_release - 1)

    def _stamp(self, entry: Entry) -> bytes:
        match = self.match
        # Entries never go back in time, even if this node's clock is behind the last owner's.
        entry.at = max(self._clock.now(), match.at)
        if match.clocks is not None or match.play is None:
            if match.clocks and match.clocks.running and type(entry) is not entries.TakenOver:
                entry.used = self._playable_ms(entry.at)
            self._frozen_ms = self._clock.frozen_ms()
        return canonical(entry)

    def _playable_ms(self, now: int) -> int:
        """The time since the last entry, less any for which this node was frozen."""
        return max(0, now - self.match.at - (self._clock.frozen_ms() - self._frozen_ms))

    def _rebuild(self, stored: StoredTable, released_until: int) -> None:
        game = require_rules(stored.game, stored.rules)
        self.broken, self.delayed = False, None
        try:
            self.match = restore(game, stored.secret, stored.entries)
            self.views = Views(self.match)
            if self.match.created.delay_ms:
                self.delayed = DelayedMatch(self.match, stored.entries, released_until)
        except Exception:
            log.exception("table %s no longer replays", stored.id)
            self.match = salvage(game, stored.secret, stored.entries)
            self.views = Views(self.match)
            self.broken = self.match.result is None
            if self.broken and stored.wake_at is Wake.NEVER:
                raise unavailable("rules", "this finished match no longer replays") from None
        self.shown = self.views if self.delayed is None else self.delayed.views

    # What happens when nobody acts

    def needs_takeover(self, other_nodes: bool) -> bool:
        """Whether a new owner must store an entry, to fence off the last or restart the clocks."""
        return self.match.result is None and (other_nodes or deadlines.is_timed(self.match))

    def overdue_entry(self, rang_at: int) -> Entry | None:
        """What to store if the match's deadline had passed when the alarm rang."""
        deadline = deadlines.deadline(self.match, self._settings)
        if deadline is None or deadline > rang_at:
            return None
        now = self._clock.now()
        return deadlines.overdue_entry(self.match, self._playable_ms(now), now)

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
        return [] if self.delayed is None else list(self.delayed.release(self._clock.now()))

    def due_at(self) -> int | None:
        """When something next happens here even if nobody acts."""
        deadline = deadlines.deadline(self.match, self._settings)
        return deadline if self.delayed is None else earliest(deadline, self.delayed.next_at)

    @property
    def needs_a_node(self) -> bool:
        """Whether it must stay in memory, because a bot is to move or a clock is running."""
        return deadlines.bot_to_move(self.match) is not None or deadlines.is_timed(self.match)

    def index(self, wake_at: WakeAt | None = None) -> TableIndex:
        wake_at = wake_at or next_wake(self.match, self._settings)
        return index_of(self.match, self.shown.match, wake_at)


def earliest(*times: int | None) -> int | None:
    return min((time for time in times if time is not None), default=None)
