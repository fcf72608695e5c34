"""Orders histories by end, divides the leaderboards, and adds the rows for damping and voiding.

End times are not filled in here, since that would read every match's journal while writes wait.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006a"


def upgrade() -> None:
    op.create_index(
        "ix_seats_history",
        "seats",
        ["user_id", "active", "ended_at", "table_number"],
        sqlite_where=sa.text("active = 0"),
        postgresql_where=sa.text("NOT active"),
    )
    op.create_index("ix_ratings_boards", "ratings", ["bot", "game", sa.desc("standing"), "user_id"])
    op.execute(
        "UPDATE ratings SET bot = (SELECT owner FROM users WHERE id = ratings.user_id) IS NOT NULL"
    )
    op.create_table(
        "meetings",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("other_id", sa.Text(), primary_key=True, index=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False, index=True),
    )
    op.create_table(
        "voided_users",
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("voided_at", sa.BigInteger(), nullable=False),
        sa.Column("refunding", sa.Boolean(), nullable=False, index=True),
    )
