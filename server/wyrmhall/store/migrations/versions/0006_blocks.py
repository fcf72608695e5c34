"""Adds blocks, missed ready checks, and the networks by which the lobby shares its lists."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "blocks",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("blocked", sa.Text(), primary_key=True),
    )
    op.create_index("ix_blocks_blocked", "blocks", ["blocked"])
    op.create_table(
        "dodges",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("table_id", sa.Text(), primary_key=True),
        sa.Column("opponent", sa.Text(), primary_key=True),
        sa.Column("dodged_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_dodges_opponent", "dodges", ["opponent"])
    op.create_index("ix_dodges_dodged_at", "dodges", ["dodged_at"])
    op.create_table(
        "networks",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("network", sa.Integer(), nullable=False),
    )
