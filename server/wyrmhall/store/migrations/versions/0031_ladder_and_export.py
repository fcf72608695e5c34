"""Adds the bots' ladder, and the order in which matches are exported."""

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"


def upgrade() -> None:
    op.create_table(
        "ladder_rungs",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("recent", sa.Text(), nullable=False),
        sa.Column("last_table", sa.Text()),
        sa.Column("rested_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_ladder_rungs_rating", "ladder_rungs", ["game", "rating"])
    op.create_table(
        "ladder_climbers",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("ticket", sa.Text(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.Column("table_id", sa.Text()),
    )
    op.create_table(
        "ladder_bouts",
        sa.Column("slot", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("table_id", sa.Text(), nullable=False, unique=True),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("sides", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "export_order",
        sa.Column("place", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("table_number", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
    )
    waiting = sa.text(
        "CASE WHEN status = 'finished' AND NOT private AND NOT in_export THEN 1 ELSE 0 END = 1"
    )
    op.create_index(
        "ix_tables_unexported", "tables", ["number"], sqlite_where=waiting, postgresql_where=waiting
    )
