"""Adds the Eyrie's masters, the clans' hoards and their shared maps."""

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.create_table(
        "eyrie_masters",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("mastery", sa.Integer(), nullable=False),
        sa.Column("document", sa.LargeBinary(), nullable=False),
        sa.Index("ix_eyrie_masters_mastery", "mastery", "user_id"),
    )
    op.create_table(
        "eyrie_receipts",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("outcome", sa.LargeBinary(), nullable=False),
        sa.Column("done_at", sa.BigInteger(), nullable=False),
        sa.Index("ix_eyrie_receipts_done_at", "user_id", "done_at"),
    )
    op.create_table(
        "clan_hoards",
        sa.Column("clan", sa.Text(), primary_key=True),
        sa.Column("goods", sa.LargeBinary(), nullable=False),
        sa.Column("last_line", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "clan_hoard_lines",
        sa.Column("clan", sa.Text(), primary_key=True),
        sa.Column("number", sa.BigInteger(), primary_key=True),
        sa.Column("user_id", sa.Text(), index=True),
        sa.Column("done_at", sa.BigInteger(), nullable=False),
        sa.Column("goods", sa.Text(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
    )
    op.create_table(
        "eyrie_visited",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("site", sa.Text(), primary_key=True),
    )
