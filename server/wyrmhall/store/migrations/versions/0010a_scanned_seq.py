"""Adds the column that says how far a table's journal has been searched for users.

It has a transaction to itself, since it blocks reads of `tables`, which building an index does not.
"""

import sqlalchemy as sa
from alembic import op

revision = "0010a"
down_revision = "0010"


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("scanned_seq", sa.Integer(), nullable=False, server_default="0")
    )
