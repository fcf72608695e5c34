"""Adds the record of which turns players have been told of, and the index of unsettled tables."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017a"


def upgrade() -> None:
    op.create_table(
        "turn_notices",
        sa.Column("table_id", sa.Text(), primary_key=True),
        sa.Column("seat", sa.Integer(), primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("turn", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    unsettled = sa.text(
        "CASE WHEN settled_seq < indexed_seq AND wake_at IS NOT NULL THEN 1 ELSE 0 END = 1"
    )
    op.create_index(
        "ix_tables_unsettled",
        "tables",
        ["number"],
        sqlite_where=unsettled,
        postgresql_where=unsettled,
    )
