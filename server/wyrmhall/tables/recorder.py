"""Stores a table's entries, and only then tells its viewers."""

import logging
from collections.abc import Iterable

from msgspec.structs import replace

from wyrmhall import metrics
from wyrmhall.match.views import Update
from wyrmhall.tables.audience import Audience
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.indexer import Indexer
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.table import RulesFailed, Table
from wyrmhall_protocol import entries
from wyrmhall_protocol.entries import Entry
from wyrmhall_protocol.errors import Refusal

log = logging.getLogger(__name__)


class StepDown(Exception):
    """Memory may no longer agree with the journal. The table must be loaded afresh."""


class Recorder:
    __slots__ = ("_audience", "_context", "_followers", "_id", "_table", "_version", "indexer")

    def __init__(
        self,
        context: TableContext,
        table: Table,
        stored: StoredTable,
        audience: Audience,
        followers: Iterable[str],
    ) -> None:
        """`followers` are the other nodes that want the updates. The caller keeps it up to date."""
        self._context = context
        self._table = table
        self._id = stored.id
        self._version = table.match.version
        self._audience = audience
        self._followers = followers
        self.indexer = Indexer(context, table, stored)

    async def record(self, entry: Entry) -> None:
        try:
            row, update = self._table.apply(entry)
        except RulesFailed:
            await self._roll_back()
            raise
        number, _, _, changes_index, _ = row
        indexer = self.indexer
        if indexer.settled or self._table.match.version != self._version:
            await self._prepare_row(number)
        conflicts = await self._context.rows.append(row)
        if conflicts is None or number in conflicts:
            raise StepDown
        if changes_index or (indexer.follows_turns and indexer.turns_have_changed()):
            # First, so that whoever hears of the end finds it in every list, and usually rated.
            await indexer.write()
        if self._table.timed:
            self._table.timing.excuse_commit()
        self.send(update)

    async def record_automatic(self, entry: Entry) -> None:
        """Nobody can be refused if the rules raise on this, so the table counts such failures."""
        entry = self._table.after_failures(entry)
        try:
            await self.record(entry)
        except RulesFailed:
            self._table.failures += 1
            if isinstance(entry, entries.Aborted):
                raise
        else:
            self._table.failures = 0
            self._count(entry)

    async def catch_up(self) -> None:
        """Send spectators what their delay now allows, and write the index if it is behind."""
        table = self._table
        listing_seq = table.shown.match.listing_seq
        updates = table.release_delayed()
        if table.shown.match.listing_seq != listing_seq:
            await self.indexer.write()
        for update in updates:
            self.send(update)
        await self.indexer.write_if_due()

    async def _prepare_row(self, number: int) -> None:
        """Write what the table's row must say before the entry is stored."""
        try:
            if self.indexer.settled:
                await self.indexer.unsettle()
            if self._table.match.version != self._version:
                await self._context.rows.bar_older_nodes(number)
        except Refusal:
            raise StepDown from None
        self._version = self._table.match.version

    def send(self, update: Update) -> None:
        self._audience.update(update)
        for node in self._followers:
            unwanted = update.hands is not None and node not in self._table.casting_nodes
            self._context.cluster.send(node, replace(update, hands=None) if unwanted else update)

    async def _roll_back(self) -> None:
        try:
            stored = await self._context.rows.load(self._id)
        except Refusal:
            raise StepDown from None
        if stored is None or len(stored.entries) != self._table.match.seq - 1:
            raise StepDown
        self._table.roll_back(stored)

    def _is_ready_check(self) -> bool:
        """Such a table is usually new, and was only given to this node by the one that made it."""
        return self._table.match.play is None and self._table.match.origin.assigns_seats

    def _count(self, entry: Entry) -> None:
        if isinstance(entry, entries.Moved):
            metrics.MOVES.stored += 1
        elif isinstance(entry, entries.TakenOver) and not self._is_ready_check():
            metrics.TAKEOVERS.inc()
        elif isinstance(entry, entries.Aborted) and entry.reason == "error":
            metrics.BROKEN_TABLES.inc()
            log.error("aborted table %s, which could not go on", self._id)
