"""Marks the lines of chat that an organiser said to the players."""

import sqlalchemy as sa
from alembic import op

revision = "0026"
down_revision = "0025"


def upgrade() -> None:
    op.add_column("chat_lines", sa.Column("by_organiser", sa.Boolean()))
