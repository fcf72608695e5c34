"""Adds the columns for end times, refunds and the bots' leaderboard.

It is a step of its own, so that its exclusive locks are brief. The next step builds the indexes.
"""

import sqlalchemy as sa
from alembic import op

revision = "0006a"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("seats", sa.Column("sigma_change", sa.Double()))
    op.add_column("seats", sa.Column("unrated", sa.Text()))
    op.add_column("seats", sa.Column("ended_at", sa.BigInteger()))
    op.add_column("ratings", sa.Column("bot", sa.Boolean()))
    op.drop_index("ix_ratings_leaders", "ratings")
