"""Adds the open challenges, whom they ask, and the confirmations that wait for an absent player."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_challenges_user_id", "challenges", ["user_id"])
    op.create_table(
        "challenge_invitees",
        sa.Column("challenge", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("partner", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.Text()),
        sa.Column("reason", sa.Text()),
        sa.Column("called", sa.Boolean(), nullable=False),
    )
    op.create_index("ix_challenge_invitees_user_id", "challenge_invitees", ["user_id"])
    op.create_table(
        "challenge_readies",
        sa.Column("challenge", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.Text(), primary_key=True),
    )
    op.create_index("ix_challenge_readies_user_id", "challenge_readies", ["user_id"])
