"""Adds users' e-mail addresses, the links that were sent to them, and the mail that waits."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "mail_addresses",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("confirmed_at", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.Boolean(), nullable=False),
        sa.Column("digest_sent_at", sa.BigInteger(), nullable=False),
        sa.Column("digest_covers", sa.BigInteger(), nullable=False),
        sa.Column("unsubscribe_token", sa.Text(), nullable=False, unique=True),
    )
    op.create_index("ix_mail_addresses_address", "mail_addresses", ["address", "confirmed_at"])
    op.create_table(
        "mail_links",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("password_salt", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), unique=True),
    )
    op.create_index("ix_mail_links_user_id", "mail_links", ["user_id"])
    op.create_table(
        "mail_outbox",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.Column("next_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_mail_outbox_user_id", "mail_outbox", ["user_id"])
