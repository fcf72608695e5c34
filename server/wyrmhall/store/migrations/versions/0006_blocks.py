"""Adds blocks."""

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
