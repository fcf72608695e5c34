"""Adds moderators, sanctions, reports and the moderators' log. Nodes of 0.1.0 ignore them."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table("moderators", sa.Column("user_id", sa.Text(), primary_key=True))
    op.create_table(
        "sanctions",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("number", sa.BigInteger(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("ends_at", sa.BigInteger()),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Index("ix_sanctions_active", "user_id", "active"),
    )
    op.create_table(
        "moderation_log",
        sa.Column("number", _SERIAL, primary_key=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("moderator", sa.Text()),
        sa.Column("subject", sa.Text()),
        sa.Column("table_id", sa.Text()),
        sa.Column("report", sa.BigInteger()),
        sa.Column("ends_at", sa.BigInteger()),
        sa.Column("detail", sa.Text()),
        sa.Column("reason", sa.Text()),
        sa.Index("ix_moderation_log_subject", "subject", "number"),
    )
    op.create_table(
        "moderation_reasons",
        sa.Column("number", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.Text(), nullable=False, index=True),
        sa.Column("reason", sa.Text(), nullable=False),
    )
    op.create_table(
        "reports",
        sa.Column("number", _SERIAL, primary_key=True),
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("reported", sa.Text(), nullable=False),
        sa.Column("reported_name", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("match", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False, index=True),
        sa.Column("closed_at", sa.BigInteger()),
        sa.Index("ix_reports_case", "user_id", "reported", "table_id", "number"),
        sa.Index("ix_reports_reported", "reported", "number"),
        sa.Index("ix_reports_status", "status", "number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "report_lines",
        sa.Column("report", sa.BigInteger(), primary_key=True),
        sa.Column("position", sa.Integer(), primary_key=True),
        sa.Column("user_id", sa.Text(), nullable=False, index=True),
        sa.Column("reporter", sa.Text(), nullable=False, index=True),
        sa.Column("reported", sa.Text(), nullable=False, index=True),
        sa.Column("room", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("said_at", sa.BigInteger(), nullable=False),
    )
