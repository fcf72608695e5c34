"""Adds the answers that players leave for later decisions."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.create_table(
        "standing_answers",
        sa.Column("table_number", sa.BigInteger(), primary_key=True),
        sa.Column("seat", sa.Integer(), primary_key=True),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("answers", sa.LargeBinary(), nullable=False),
    )
