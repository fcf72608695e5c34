"""Keeps one table's index in step with its journal."""

from wyrmhall.tables.context import TableContext
from wyrmhall.tables.index import Wake, WakeAt, next_wake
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
        """When to write the index, if it is known to be out of date."""
        if self._is_stale(stored):
            self.retry_at = context.clock.now()

    def _is_stale(self, stored: StoredTable) -> bool:
        table = self._table
        if stored.wake_at is Wake.NEVER:
            return False
        if table.match.listing_seq > stored.indexed_seq or table.delayed is not None:
            return True
        needs_node = next_wake(table.match, self._context.settings) is Wake.ALWAYS
        return needs_node and stored.wake_at is not Wake.ALWAYS

    async def write(self, wake_at: WakeAt | None = None) -> None:
        """A failure loses nothing and is retried, since the index is made from the journal."""
        index = self._table.index(wake_at)
        try:
            await self._context.rows.write_index(self._number, index)
        except Refusal:
            self.retry_at = self._context.clock.now() + _RETRY_MS
        else:
            self.retry_at, self._wake_at = None, index.wake_at

    async def write_if_due(self) -> None:
        if self.retry_at is not None and self.retry_at <= self._context.clock.now():
            await self.write()

    async def prepare_to_unload(self) -> None:
        """Store when the table is next due, or the sweep would load it again at once."""
        wake_at = self._wake_at
        passed = isinstance(wake_at, int) and wake_at <= self._context.clock.now()
        if passed or wake_at is Wake.ALWAYS:
            await self.write(self._table.due_at())
