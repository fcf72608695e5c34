"""Drops an index that those of the last step have replaced, and that every table paid to update.

It is a step of its own, so that its exclusive lock is brief.
"""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_index("ix_tables_status", "tables")
