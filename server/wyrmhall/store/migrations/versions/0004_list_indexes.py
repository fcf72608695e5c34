"""Adds indexes, so that no list costs more as the store grows.

While they are built, other nodes go on reading and storing moves, and their other writes wait.
The tables are locked in the order in which those nodes write to them, so that none deadlocks.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_index("ix_tables_private", "tables", ["private", "status", "number"])
    op.create_index("ix_tables_game", "tables", ["game", "status", "private", "number"])
    op.create_index("ix_users_guests", "users", ["owned_name", "seen_at"])
    op.create_index("ix_ratings_leaders", "ratings", ["game", sa.desc("standing"), "user_id"])
    # Nodes of 0.1.0 do not know this table.
    op.create_index("ix_scheduled_handler", "scheduled", ["handler", "due_at"])
    op.drop_index("ix_scheduled_due_at", "scheduled")
