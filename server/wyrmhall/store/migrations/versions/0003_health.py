"""Adds the journal's checksums and the record of downtime. Nodes of 0.1.0 ignore them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("journal", sa.Column("checksum", sa.BigInteger()))
