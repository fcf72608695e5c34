"""Adds tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("key", sa.Text(), unique=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("terms", sa.LargeBinary(), nullable=False),
        sa.Column("clan", sa.Text()),
        sa.Column("code", sa.Text()),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("weekly", sa.Boolean(), nullable=False),
        sa.Column("next", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("version", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("starts_at", sa.BigInteger()),
        sa.Column("paused_at", sa.BigInteger()),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("planned_rounds", sa.Integer()),
        sa.Column("ends_at", sa.BigInteger()),
        sa.Column("next_round_at", sa.BigInteger()),
        sa.Column("excused_until", sa.BigInteger(), nullable=False, server_default="0"),
    )
    op.create_index("ix_tournaments_game", "tournaments", ["game", "listed", "ended_at"])
    op.create_index("ix_tournaments_listed", "tournaments", ["listed", "ended_at"])
    op.create_table(
        "tournament_staff",
        sa.Column("tournament", sa.Text(), primary_key=True),
        sa.Column("role", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.Text(), primary_key=True),
    )
    op.create_index("ix_tournament_staff_user_id", "tournament_staff", ["user_id"])
    op.create_table(
        "tournament_clans",
        sa.Column("clan", sa.Text(), primary_key=True),
        sa.Column("tournament", sa.Text(), primary_key=True),
        sa.Column("ended_at", sa.BigInteger()),
    )
    op.create_index("ix_tournament_clans_ended_at", "tournament_clans", ["clan", "ended_at"])
    op.create_index("ix_tournament_clans_tournament", "tournament_clans", ["tournament"])
    op.create_table(
        "tournament_entrants",
        sa.Column("tournament", sa.Text(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("team", sa.Text()),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("first_round", sa.Integer(), nullable=False),
        sa.Column("clan", sa.Text()),
        sa.Column("lineup", sa.Integer(), nullable=False),
        sa.Column("joined_at", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "tournament_players",
        sa.Column("tournament", sa.Text(), primary_key=True),
        sa.Column("user_id", sa.Text(), primary_key=True),
        sa.Column("entrant", sa.Integer()),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("unasked", sa.Boolean()),
        sa.Column("checked_in_at", sa.BigInteger()),
        sa.Column("place", sa.Integer()),
        sa.Column("ended_at", sa.BigInteger()),
    )
    op.create_index("ix_tournament_players_user_id", "tournament_players", ["user_id", "ended_at"])
    op.create_table(
        "tournament_games",
        sa.Column("tournament", sa.Text(), primary_key=True),
        sa.Column("round", sa.Integer(), primary_key=True),
        sa.Column("board", sa.Integer(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("sides", sa.Text(), nullable=False),
        sa.Column("places", sa.Text()),
        sa.Column("present", sa.Text(), nullable=False),
        sa.Column("table_id", sa.Text()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("corrected", sa.Boolean(), nullable=False),
        sa.Column("announced", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("played_by", sa.Text()),
        sa.Column("paired_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False, server_default="0"),
        sa.Column("ended_at", sa.BigInteger()),
    )
    op.create_index("ix_tournament_games_table_id", "tournament_games", ["table_id"])
    op.create_table(
        "tournament_notes",
        sa.Column("tournament", sa.Text(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("key", sa.Text()),
        sa.Column("note", sa.LargeBinary(), nullable=False),
        sa.Column("author", sa.Text()),
    )
    op.create_index("ix_tournament_notes_author", "tournament_notes", ["author"])
    op.add_column("inbox_items", sa.Column("tournament", sa.Text()))
