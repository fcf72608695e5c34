"""Adds clans."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.create_table(
        "clans",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("emblem", sa.Text(), nullable=False),
    )
    op.create_table(
        "clan_members",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("clan", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_clan_members_clan", "clan_members", ["clan"])
    op.add_column("inbox_items", sa.Column("clan", sa.Text()))
