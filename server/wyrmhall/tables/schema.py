"""The rows in which tables are stored: the journal, and the index that is made from it."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    Label,
    LargeBinary,
    Table,
    Text,
    false,
    select,
    text,
)

from wyrmhall.store.schema import metadata, user_column

UNSETTLED = text(
    "CASE WHEN settled_seq < indexed_seq AND wake_at IS NOT NULL THEN 1 ELSE 0 END = 1"
)
"""The open tables that have not been put to sleep: a node has them, or a fault has left them.

In this form no other index fits it, and PostgreSQL expects few rows.
"""
AWAITS_EXPORT = text(
    "CASE WHEN status = 'finished' AND NOT private AND NOT in_export THEN 1 ELSE 0 END = 1"
)
"""The finished public matches that have no place in the export yet, in the same form."""

# The journal is the truth about a match. From `private` on, these columns are made from it.
tables = Table(
    "tables",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
    # Negative once the journal has an entry that 0.1.0 cannot read; see `bar_older_nodes`.
    Column("rules", Integer, nullable=False),
    Column("secret", Text, nullable=False),
    Column("invite", Text),
    Column("key", Text),
    Column("private", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("listing", LargeBinary, nullable=False),
    Column("indexed_seq", Integer, nullable=False),
    # When the table next needs a node: 0 for always, and null once it is closed.
    Column("wake_at", BigInteger),
    # How far the privacy feature has searched the journal for users.
    Column("scanned_seq", Integer, nullable=False, server_default="0"),
    # For whom the game waits; see `turns.py`.
    Column("turns", LargeBinary),
    # The same as `indexed_seq` while the table sleeps. A node of 0.1.0 moves only that one.
    Column("settled_seq", Integer, nullable=False, server_default="0"),
    Column("in_export", Boolean, nullable=False, server_default=false()),
    Index(
        "ix_tables_unexported", "number", sqlite_where=AWAITS_EXPORT, postgresql_where=AWAITS_EXPORT
    ),
    Index("ix_tables_unsettled", "number", sqlite_where=UNSETTLED, postgresql_where=UNSETTLED),
    Index(
        "ix_tables_unscanned",
        "number",
        sqlite_where=text("scanned_seq < indexed_seq"),
        postgresql_where=text("scanned_seq < indexed_seq"),
    ),
    # Only nodes of 0.1.0 need the first. Dropping it while they run would block their reads.
    Index("ix_tables_private", "private", "status", "number"),
    Index("ix_tables_game", "game", "status", "private", "number"),
    Index(
        "ix_tables_key",
        "key",
        unique=True,
        sqlite_where=text("key IS NOT NULL"),
        postgresql_where=text("key IS NOT NULL"),
    ),
    Index(
        "ix_tables_wake_at",
        "wake_at",
        sqlite_where=text("wake_at IS NOT NULL"),
        postgresql_where=text("wake_at IS NOT NULL"),
    ),
)

# Keyed by the table's number, not its random id, so that a commit touches few index pages.
journal = Table(
    "journal",
    metadata,
    Column("table_number", BigInteger, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("entry", LargeBinary, nullable=False),
    # Whether the entry changes the index. A marked entry past `indexed_seq` shows a stale index.
    Column("marked", Boolean, nullable=False),
    # Of a plug-in game's position after the entry. It shows when the rules have been edited.
    Column("checksum", BigInteger),
    Index(
        "ix_journal_marked",
        "table_number",
        "seq",
        sqlite_where=text("marked = 1"),
        postgresql_where=text("marked"),
    ),
)

seats = Table(
    "seats",
    metadata,
    Column("table_number", BigInteger, primary_key=True),
    user_column(primary_key=True, carried=False),
    # Null for a host who does not play.
    Column("seat", Integer),
    Column("active", Boolean, nullable=False),
    # Set by the ratings feature after the table has closed: the changes, or why there are none.
    Column("rating_change", Integer),
    Column("sigma_change", Double),
    Column("unrated", Text),
    # Null until the table has closed, and also if a node of 0.1.0 closed it.
    Column("ended_at", BigInteger),
    Index("ix_seats_user", "user_id", "active", "table_number"),
    Index(
        "ix_seats_history",
        "user_id",
        "active",
        "ended_at",
        "table_number",
        sqlite_where=text("active = 0"),
        postgresql_where=text("NOT active"),
    ),
    sqlite_with_rowid=False,
)


def last_entry(table_number: ColumnElement[int]) -> Label[bytes]:
    """A column named `entry`, for a query whose rows have a table's number."""
    entries = select(journal.c.entry).where(journal.c.table_number == table_number)
    return entries.order_by(journal.c.seq.desc()).limit(1).label("entry")
