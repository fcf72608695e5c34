"""Adds the journal's checksums and the record of downtime. Nodes of 0.1.0 ignore them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("journal", sa.Column("checksum", sa.BigInteger()))
    op.create_table(
        "nodes",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("served_at", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "downtime",
        sa.Column("after", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
        sa.Column("until", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_downtime_until", "downtime", ["until"])
