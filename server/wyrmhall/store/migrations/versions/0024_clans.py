"""Adds clans."""

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"


def upgrade() -> None:
    op.create_table(
        "clans",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("emblem", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False, server_default=""),
        sa.Column("open", sa.Boolean(), nullable=False, server_default="1"),
        sa.Column("size", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("created_at", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("last_line", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("barred_name", sa.Text()),
        sa.Column("keys_version", sa.Text(), nullable=False, server_default=""),
    )
    op.create_index("ix_clans_keys_version", "clans", ["keys_version"])
    op.create_index("ix_clans_size", "clans", ["size", "id"])
    op.create_table(
        "clan_members",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("clan", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_clan_members_clan", "clan_members", ["clan"])
    owns = sa.text("role = 'owner'")
    op.create_index(
        "ix_clan_members_owner",
        "clan_members",
        ["clan"],
        unique=True,
        sqlite_where=owns,
        postgresql_where=owns,
    )
    op.create_table(
        "clan_name_keys",
        sa.Column("clan", sa.Text(), primary_key=True),
        sa.Column(
            "key", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), primary_key=True
        ),
    )
    op.create_index("ix_clan_name_keys_key", "clan_name_keys", ["key"])
    op.create_table(
        "clan_requests",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("clan", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_clan_requests_clan", "clan_requests", ["clan"])
    op.create_index("ix_clan_requests_expires_at", "clan_requests", ["expires_at"])
    op.create_table(
        "clan_bans",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("clan", sa.Text(), primary_key=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
    )
    op.create_index("ix_clan_bans_clan", "clan_bans", ["clan"])
    op.create_table(
        "clan_lines",
        sa.Column("clan", sa.Text(), primary_key=True),
        sa.Column("id", sa.BigInteger(), primary_key=True),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("said_at", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.Text()),
        sa.Column("deleted", sa.Boolean(), nullable=False),
    )
    op.create_index("ix_clan_lines_user", "clan_lines", ["user_id", "clan"])
    op.create_index("ix_clan_lines_said_at", "clan_lines", ["said_at"])
    op.add_column("reports", sa.Column("clan", sa.Text()))
    op.add_column("report_lines", sa.Column("line", sa.BigInteger()))
    op.add_column("moderation_log", sa.Column("clan", sa.Text()))
    op.add_column("inbox_items", sa.Column("clan", sa.Text()))
