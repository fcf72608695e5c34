"""Keeps one table's index in step with its journal."""

from wyrmhall.match import deadlines
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.index import Wake
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.table import Table
from wyrmhall_protocol.errors import Refusal

_RETRY_MS = 500


class Indexer:
    __slots__ = ("_context", "_number", "_table", "_wake_at", "retry_at")

    def __init__(self, context: TableContext, table: Table, stored: StoredTable) -> None:
        self._context = context
        self._table = table
        self._number, self._wake_at = stored.number, stored.wake_at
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
        return table.wake_at() is Wake.ALWAYS and stored.wake_at is not Wake.ALWAYS

    async def write(self, *, unloading: bool = False) -> None:
        """A failure loses nothing and is retried, since the index is made from the journal."""
        index = self._table.index(unloading=unloading)
        try:
            await self._context.rows.write_index(self._number, index)
        except Refusal:
            self.retry_at = self._context.clock.steady() + _RETRY_MS
        else:
            self.retry_at, self._wake_at = None, index.wake_at

    async def write_if_due(self) -> None:
        if self.retry_at is not None and self.retry_at <= self._context.clock.steady():
            await self.write()

    async def prepare_to_unload(self) -> None:
        """Store when the table is next due, or the sweep would load it again at once."""
        wake_at, timing = self._wake_at, self._table.timing
        passed = isinstance(wake_at, int) and wake_at <= self._context.clock.now()
        timing.asleep = deadlines.time_left(self._table.match) is not None
        if passed or wake_at is Wake.ALWAYS:
            await self.write(unloading=True)
