"""The rows of reports. A report goes with the account of either of its two users."""

from sqlalchemy import BigInteger, Column, Connection, Index, Integer, Table, Text, delete, select

from wyrmhall.store.schema import metadata, user_column
from wyrmhall_protocol.fields import DAY_MS

KEPT_MS = 90 * DAY_MS
_DELETED_AT_ONCE = 5

reports = Table(
    "reports",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    # The reporter.
    user_column(),
    user_column("reported", exported=False),
    # A guest can change an offensive name before anyone has read the report.
    Column("reported_name", Text, nullable=False),
    # Empty if it names no table.
    Column("table_id", Text, nullable=False),
    Column("reason", Text, nullable=False),
    # A line for each thing that the reporter has written.
    Column("text", Text, nullable=False),
    # A `MatchCopy`, as JSON.
    Column("match", Text),
    Column("status", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False, index=True),
    Column("closed_at", BigInteger),
    # A `ReportedClan`, as JSON.
    Column("clan", Text),
    Index("ix_reports_case", "user_id", "reported", "table_id", "number"),
    Index("ix_reports_reported", "reported", "number"),
    Index("ix_reports_status", "status", "number"),
    # The log refers to reports by number, so a deleted one's must not be used again.
    sqlite_autoincrement=True,
)

# A line goes with its author's account, or with its report. Nobody can download one: it would
# show the author that there is a report, and the reporter rooms that they were not in.
report_lines = Table(
    "report_lines",
    metadata,
    Column("report", BigInteger, primary_key=True),
    Column("position", Integer, primary_key=True),
    user_column(index=True, exported=False),
    user_column("reporter", index=True, exported=False),
    user_column("reported", index=True, exported=False),
    Column("room", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("said_at", BigInteger, nullable=False),
    # Its id, in a clan's chat.
    Column("line", BigInteger),
)


def delete_old(connection: Connection, now: int) -> bool:
    """Delete a few reports that are past their age. Returns whether there were any."""
    old = select(reports.c.number).where(reports.c.created_at < now - KEPT_MS)
    numbers = list(connection.scalars(old.order_by(reports.c.created_at).limit(_DELETED_AT_ONCE)))
    # Lines first, as when an account is deleted, or PostgreSQL could deadlock.
    connection.execute(delete(report_lines).where(report_lines.c.report.in_(numbers)))
    connection.execute(delete(reports).where(reports.c.number.in_(numbers)))
    return bool(numbers)
