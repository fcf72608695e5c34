"""Adds casters' desks, and the keys of their overlays."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_table(
        "desks",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("tournament", sa.Text()),
        sa.Column("table_id", sa.Text()),
        sa.Column("seq", sa.BigInteger()),
        sa.Column("hands", sa.Boolean(), nullable=False),
        sa.Column("names", sa.Boolean(), nullable=False),
        sa.Column("score", sa.Boolean(), nullable=False),
        sa.Column("standings", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "overlay_keys",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("key", sa.Text(), nullable=False, unique=True),
    )
