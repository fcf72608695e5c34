"""Adds stored chat. Nodes of 0.1.0 ignore it."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "chats",
        sa.Column("table_id", sa.Text(), primary_key=True),
        sa.Column("last_line", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "chat_lines",
        sa.Column("table_id", sa.Text(), primary_key=True),
        sa.Column("room", sa.Text(), primary_key=True),
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("team", sa.Integer()),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("said_at", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text()),
        sa.Column("readers", sa.Text(), nullable=False),
    )
    op.create_index("ix_chat_lines_user", "chat_lines", ["user_id", "table_id"])
