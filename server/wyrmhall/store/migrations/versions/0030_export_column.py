"""Adds the column that says whether a table has its place in the export.

It has a transaction to itself, since it blocks reads of `tables`, which building an index does not.
"""

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"


def upgrade() -> None:
    op.add_column(
        "tables", sa.Column("in_export", sa.Boolean(), nullable=False, server_default=sa.false())
    )
