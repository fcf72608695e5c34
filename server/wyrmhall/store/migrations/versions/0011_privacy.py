"""Adds what erasing a name needs in order to find the rows that hold it."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010a"


def upgrade() -> None:
    op.create_table(
        "mentions",
        sa.Column("mentioned", sa.Text(), primary_key=True),
        sa.Column("table_number", sa.BigInteger(), primary_key=True),
        sa.Column("due_at", sa.BigInteger()),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_mentions_due", "mentions", ["mentioned", "due_at", "table_number"])
    op.create_index("ix_mutes_muted", "mutes", ["muted"])
    unscanned = sa.text("scanned_seq < indexed_seq")
    op.create_index(
        "ix_tables_unscanned",
        "tables",
        ["number"],
        sqlite_where=unscanned,
        postgresql_where=unscanned,
    )
