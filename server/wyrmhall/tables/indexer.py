"""Keeps one table's index in step with its journal."""

from wyrmhall.match import deadlines
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.index import Turns, Wake
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.table import Table
from wyrmhall.tables.turns import current_turns
from wyrmhall_protocol.errors import Refusal

_RETRY_MS = 500


class Indexer:
    __slots__ = (
        "_context",
        "_number",
        "_table",
        "_turns",
        "_wake_at",
        "follows_turns",
        "retry_at",
        "settled",
    )

    def __init__(self, context: TableContext, table: Table, stored: StoredTable) -> None:
        self._context = context
        self._table = table
        self._number, self._wake_at, self._turns = stored.number, stored.wake_at, stored.turns
        self.follows_turns = table.slow or bool(stored.turns and stored.turns.open)
        """Whether a move may outdate the index's turns."""
        self.settled = stored.settled
        """Whether the store may say that the index is complete, so that no sweep checks it."""
        self.retry_at: int | None = None
        """The steady time at which to write the index, if it is known to be out of date."""
        if self._is_stale(stored):
            self.retry_at = context.clock.steady()

    def _is_stale(self, stored: StoredTable) -> bool:
        table = self._table
        if stored.wake_at is Wake.NEVER:
            return False
        if table.match.listing_seq > stored.indexed_seq or table.delayed is not None:
            return True
        must_wake = table.wake_at() is Wake.ALWAYS and stored.wake_at is not Wake.ALWAYS
        return must_wake or self.turns_have_changed()

    def turns_have_changed(self, *, unloading: bool = False) -> bool:
        return self._current_turns(unloading) != self._turns

    def _current_turns(self, unloading: bool) -> Turns | None:
        return current_turns(self._table, self._turns, self._context.clock.now(), unloading)

    def review(self) -> bool:
        """Whether a player has gone or a deadline has moved, which makes a write due."""
        table = self._table
        may_change = table.absences.away or self.follows_turns
        if not may_change or self.retry_at is not None or self._wake_at is Wake.NEVER:
            return False
        if changed := self.turns_have_changed():
            self.retry_at = self._context.clock.steady()
        return changed

    async def write(self, *, unloading: bool = False) -> None:
        """A failure loses nothing and is retried, since the index is made from the journal."""
        table = self._table
        index = table.index(unloading=unloading)
        # Noted first, since a write that fails may have been stored all the same.
        index.turns = self._turns = self._current_turns(unloading)
        self.follows_turns = table.slow or bool(index.turns and index.turns.open)
        self.settled |= index.settled
        try:
            await self._context.rows.write_index(self._number, index)
        except Refusal:
            self.retry_at = self._context.clock.steady() + _RETRY_MS
        else:
            self.retry_at, self._wake_at, self.settled = None, index.wake_at, index.settled

    async def write_if_due(self) -> None:
        if self.retry_at is not None and self.retry_at <= self._context.clock.steady():
            await self.write()

    async def unsettle(self) -> None:
        """Do this before storing an entry, or a crash could leave a stale index unnoticed."""
        await self._context.rows.unsettle(self._number)
        self.settled = False

    async def prepare_to_unload(self) -> None:
        """Store when the table is next due and for whom it waits, so that it can be left alone."""
        table, wake_at = self._table, self._wake_at
        passed = isinstance(wake_at, int) and wake_at <= self._context.clock.now()
        table.timing.asleep = deadlines.time_left(table.match) is not None
        complete = self.settled and not self.turns_have_changed(unloading=True)
        if wake_at is not Wake.NEVER and (passed or wake_at is Wake.ALWAYS or not complete):
            await self.write(unloading=True)
