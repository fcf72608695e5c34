"""Adds a site's users, API keys, tables and webhooks, and tokens that have an end."""

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("expires_at", sa.BigInteger()))
    expires = sa.text("expires_at IS NOT NULL")
    op.create_index(
        "ix_tokens_expires_at",
        "tokens",
        ["expires_at"],
        sqlite_where=expires,
        postgresql_where=expires,
    )
    op.create_table(
        "site_users",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("sub", sa.Text(), nullable=False, unique=True),
        sa.Column("asked_name", sa.Text()),
    )
    op.create_table(
        "site_keys",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("hash", sa.Text(), nullable=False, unique=True),
        sa.Column("scopes", sa.Text(), nullable=False),
        sa.Column("games", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "site_tables",
        sa.Column("table_id", sa.Text(), primary_key=True),
        sa.Column("reference", sa.Text()),
        sa.Column("lineup", sa.Text(), nullable=False),
        sa.Column("request_hash", sa.Text()),
        sa.Column("rematch_of", sa.Text()),
    )
    op.create_table(
        "webhooks",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("table_id", sa.Text(), nullable=False, index=True),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False, index=True),
        sa.Column("attempts", sa.BigInteger(), nullable=False),
        sa.Column("next_at", sa.BigInteger()),
        sa.Column("failure", sa.Text()),
    )
