"""Adds the times that players suggest for a tournament's game."""

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"


def upgrade() -> None:
    op.add_column("tournament_games", sa.Column("times", sa.Text))
