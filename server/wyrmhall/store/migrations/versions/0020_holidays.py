"""Adds the holidays that users have taken."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.create_table(
        "holidays",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("started_at", sa.BigInteger(), primary_key=True),
        sa.Column("ends_at", sa.BigInteger(), nullable=False),
    )
