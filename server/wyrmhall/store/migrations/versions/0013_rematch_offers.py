"""Adds the offers of a rematch that await an answer."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "rematch_offers",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("next", sa.Text(), primary_key=True),
        sa.Column("offered_by", sa.Text(), nullable=False),
        sa.Column("previous", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("again", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_rematch_offers_next", "rematch_offers", ["next"])
    op.create_index("ix_rematch_offers_offered_by", "rematch_offers", ["offered_by"])
