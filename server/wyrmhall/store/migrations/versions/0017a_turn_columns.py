"""Adds the columns that say whose turn it is at a table, and whether it has been put to sleep.

They have a transaction to themselves, since they block reads of `tables`, which an index does not.
"""

import sqlalchemy as sa
from alembic import op

revision = "0017a"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("tables", sa.Column("turns", sa.LargeBinary()))
    op.add_column(
        "tables", sa.Column("settled_seq", sa.Integer(), nullable=False, server_default="0")
    )
