"""Adds indexes, so that no list costs more as the store grows. Nodes of 0.1.0 use them too.

While they are built, other nodes go on reading and storing moves, and their other writes wait.
The tables are locked in the order in which those nodes write to them, so that none deadlocks.
"""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_index("ix_tables_listed", "tables", ["status", "private", "number"])
    op.create_index("ix_tables_game", "tables", ["game", "status", "private", "number"])
    op.create_index("ix_users_guests", "users", ["owned_name", "seen_at"])
