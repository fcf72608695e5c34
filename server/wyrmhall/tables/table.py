"""A table in memory: its match, kept in step with the journal, the index and the viewers."""

import logging
from collections.abc import Callable
from typing import Any

from wyrmhall import metrics
from wyrmhall.background import now_ms
from wyrmhall.cluster.messages import Update
from wyrmhall.store.matches import Record
from wyrmhall.tables import deadlines
from wyrmhall.tables.delay import Delayed
from wyrmhall.tables.index import index_of
from wyrmhall.tables.match import Match
from wyrmhall.tables.restore import require_rules, restore, salvage
from wyrmhall.tables.services import Services
from wyrmhall.tables.views import Views
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Entry, canonical
from wyrmhall_protocol.errors import Refusal

_INDEX_RETRY_MS = 500

log = logging.getLogger(__name__)


class StepDown(Exception):
    """Memory may no longer agree with the journal. The table must be loaded afresh."""


class RulesFailed(Exception):
    """The rules raised on an entry. It was not stored, and the match is as it was."""


class Table:
    match: Match
    views: Views
    delayed: Delayed | None

    def __init__(self, services: Services, record: Record, tell: Callable[[Update], None]) -> None:
        self._services = services
        self._append = services.store.matches.append
        self._tell = tell
        self._number, self._wake_at = record.number, record.wake_at
        self._downtime = services.pulse.downtime()
        self.invite = record.invite
        self.index_due_at: int | None = None
        """When to try again, if the index is behind."""
        self._rebuild(record)
        wakes_late = self._wake_at != 0 and self._next_wake() == 0
        behind = self.match.reshaped_seq > record.indexed_seq or self.delayed is not None
        if self._wake_at is not None and (behind or wakes_late):
            self.index_due_at = 0

    async def record(self, entry: Entry) -> None:
        """An entry's whole way, once it is checked: apply, store, tell."""
        match = self.match
        encoded = self._stamp(entry)
        try:
            update = self.views.advance(match.apply(entry, encoded))
        except Exception as error:
            await self._undo_failure(encoded, error)
            raise RulesFailed from None

        reshaped = match.reshaped_seq == match.seq
        lost = await self._append((self._number, match.seq, encoded, reshaped))
        if lost is None or self._number in lost:
            raise StepDown
        if reshaped:
            # Before the telling, so that whoever hears of the end finds it in every list.
            await self.reindex()

        if self.delayed is not None:
            update.for_spectators = False
            self.delayed.hold(entry, encoded)
        self._tell(update)

    def _stamp(self, entry: Entry) -> bytes:
        match = self.match
        # Never backwards, even if this node's clock is behind that of the last owner.
        entry.at = max(now_ms(), match.at)
        if match.clocks is not None or match.play is None:
            if match.clocks and match.clocks.running and type(entry) is not entries.TakenOver:
                entry.used = self.uptime(entry.at)
            self._downtime = self._services.pulse.downtime()
        return canonical(entry)

    def uptime(self, now: int) -> int:
        """For how long since the last entry the table could be played at."""
        return max(0, now - self.match.at - (self._services.pulse.downtime() - self._downtime))

    async def _undo_failure(self, encoded: bytes, error: Exception) -> None:
        created = self.match.created
        metrics.RULE_ERRORS.inc()
        log.error(
            "the rules of %s (version %d) raised at table %s; to reproduce it, replay its first "
            "%d entries and then %s",
            *(created.game, created.rules, created.table, self.match.seq - 1, encoded.decode()),
            exc_info=error,
        )
        try:
            record = await self._services.store.matches.load(created.table)
        except Refusal:
            raise StepDown from None
        if record is None or len(record.entries) != self.match.seq - 1:
            raise StepDown
        released_until = self.delayed.next_at if self.delayed else None
        self._rebuild(record, None if released_until is None else released_until - 1)

    def _rebuild(self, record: Record, now: int | None = None) -> None:
        game = require_rules(record)
        self.broken, self.delayed = False, None
        try:
            self.match = restore(game, record.secret, record.entries)
            self.views = Views(self.match)
            if self.match.created.delay_ms:
                self.delayed = Delayed(self.match, record.entries, now or now_ms())
        except Exception:
            log.exception("table %s no longer replays", record.id)
            self.match = salvage(game, record.secret, record.entries)
            self.views = Views(self.match)
            self.broken = self.match.result is None
            if self.broken and record.wake_at is None:
                raise Refusal("unavailable", "this finished match no longer replays") from None

    @property
    def shown(self) -> Views:
        """What spectators see."""
        return self.views if self.delayed is None else self.delayed.views

    async def release_delayed(self, now: int) -> None:
        if self.delayed is None:
            return
        before = self.shown.match.reshaped_seq
        updates = list(self.delayed.release(now))
        if self.shown.match.reshaped_seq != before:
            await self.reindex()
        for update in updates:
            self._tell(update)

    def head(self, user: User | None) -> int:
        seated = user is not None and user["id"] in self.match.seat_of
        return (self.views if seated else self.shown).match.seq

    def look(self, user: User | None, since: int | None) -> dict[str, Any]:
        seat = self.match.seat_of.get(user["id"]) if user else None
        return {
            "snapshot": (self.shown if seat is None else self.views).snapshot(seat, since),
            "seated": list(self.match.seat_of),
            "over": self.shown.match.result is not None,
        }

    def _next_wake(self) -> int:
        return deadlines.wake_at(self.match, self._services.settings)

    async def reindex(self, wake_at: int | None = None) -> None:
        """A failure is tried again later: the journal holds all that the index says."""
        match = self.match
        index = index_of(match, self.shown.match, wake_at or self._next_wake())
        try:
            if match.result and match.result["reason"] == "not_ready":
                for callback in self._services.on_unready:
                    await callback(match.created.table, deadlines.blameless(match))
            await self._services.store.matches.reindex(self._number, index)
        except Refusal:
            self.index_due_at = now_ms() + _INDEX_RETRY_MS
        else:
            self.index_due_at, self._wake_at = None, index.wake_at

    def due_at(self) -> int | None:
        """When something happens here even if nobody acts."""
        at = deadlines.deadline(self.match, self._services.settings)
        if self.delayed is None and self.index_due_at is None:
            return at
        times = (at, self.index_due_at, self.delayed.next_at if self.delayed else None)
        return min((each for each in times if each is not None), default=None)

    async def park(self) -> None:
        """Before leaving memory, tell the sweep not to bring the table back until its deadline."""
        if self._wake_at is not None and self._wake_at <= now_ms():
            await self.reindex(self.due_at())
