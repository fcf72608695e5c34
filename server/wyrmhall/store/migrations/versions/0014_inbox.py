"""Adds the items of users' inboxes."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "inbox_items",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("item_id", sa.Text(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("read", sa.Boolean(), nullable=False),
        sa.Column("dismissed", sa.Boolean(), nullable=False),
        sa.Column("leaves_at", sa.BigInteger(), nullable=False),
        sa.Column("sender", sa.Text()),
        sa.Column("table_id", sa.Text()),
        sa.Column("game", sa.Text()),
        sa.Column("expires_at", sa.BigInteger()),
        sa.Column("challenge", sa.Text()),
        sa.Column("party", sa.Text()),
    )
    op.create_index("ix_inbox_items_leaves_at", "inbox_items", ["leaves_at"])
    op.create_index("ix_inbox_items_sender", "inbox_items", ["sender"])
    op.create_index("ix_inbox_items_table_id", "inbox_items", ["table_id"])
