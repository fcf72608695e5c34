"""Reads a table from the store, for a node that has just got its lease."""

from wyrmhall import metrics, trouble
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.index import Wake
from wyrmhall.tables.orders import no_such_table, reloading
from wyrmhall.tables.replaying import Unplayable
from wyrmhall.tables.rows import StoredTable
from wyrmhall.tables.table import Table


async def read_table(context: TableContext, table_id: str) -> StoredTable:
    stored = await context.rows.load(table_id)
    if stored is None:
        raise no_such_table(table_id)
    return stored


async def resume_table(context: TableContext, stored: StoredTable, ending: bool) -> Table:
    try:
        table = Table(stored, context.clock, context.settings, ending)
    except Unplayable as error:
        metrics.SUSPENDED_TABLES.inc()
        trouble.log.error(
            "table %s is suspended on this node: %s",
            *(stored.id, error),
            exc_info=error.__cause__,
            extra={"kind": f"suspended {stored.game}"},
        )
        await context.rows.stop_clocks(stored.id)
        raise
    table.resume(context.cluster.shared, context.peers.hung_within(context.settings.hung_ms))
    await _leave_out_downtime(context, table, stored)
    # If the lease ran out meanwhile, an entry from us would fence off the rightful owner.
    await context.cluster.flush()
    if not context.health.serving:
        raise reloading()
    return table


async def _leave_out_downtime(context: TableContext, table: Table, stored: StoredTable) -> None:
    """A jump of the time of day counts as downtime, and must not shorten a delay either."""
    due_at = table.timing.due_at()
    overdue = due_at is not None and due_at <= context.clock.steady()
    counts_on = table.timing.asleep or (overdue and not table.interrupted)
    delays = table.delayed is not None and stored.wake_at is not Wake.NEVER
    if counts_on or delays:
        downtime_ms = await context.health.uptime.downtime_since(table.match.at)
        if counts_on:
            table.timing.stopwatch.excuse(downtime_ms)
        if delays and downtime_ms:
            table.delay_spectators(stored, downtime_ms)


async def is_outdated(context: TableContext, table: Table, seen: int) -> bool:
    """A player has seen a later entry than ours. Either another node stored it, or it is lost."""
    if table.doubted:
        return False
    table.doubted = True
    table_id, ours = table.match.created.table, table.match.seq
    if len((await read_table(context, table_id)).entries) > ours:
        return True
    metrics.MISSING_ENTRIES.inc()
    trouble.log.warning(
        "a player says that they saw entry %d of table %s, whose journal ends at %d; "
        "if others do too, the store has lost confirmed moves",
        *(seen, table_id, ours),
    )
    return False
