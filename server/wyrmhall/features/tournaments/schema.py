"""The rows of tournaments. An entrant outlives its users, so that results stay whole."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, Table, Text, false

from wyrmhall.store.schema import metadata, user_column


def _tournament() -> Column[str]:
    return Column("tournament", Text, primary_key=True)


tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("key", Text, unique=True),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("terms", LargeBinary, nullable=False),
    Column("clan", Text),
    Column("code", Text),
    Column("listed", Boolean, nullable=False),
    Column("weekly", Boolean, nullable=False),
    Column("next", Text),
    Column("status", Text, nullable=False),
    # It rises with every change, so a reader can tell whether what it has is current.
    Column("version", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("starts_at", BigInteger),
    Column("paused_at", BigInteger),
    Column("ended_at", BigInteger),
    Column("round", Integer, nullable=False),
    Column("planned_rounds", Integer),
    Column("ends_at", BigInteger),
    Column("next_round_at", BigInteger),
    # The end of the last pause or outage by which its deadlines have been moved on.
    Column("excused_until", BigInteger, nullable=False, server_default="0"),
    Index("ix_tournaments_listed", "listed", "ended_at"),
    Index("ix_tournaments_game", "game", "listed", "ended_at"),
)

staff = Table(
    "tournament_staff",
    metadata,
    _tournament(),
    Column("role", Text, primary_key=True),
    user_column(primary_key=True, index=True),
)

# The clan that holds a tournament, and those that fight in it.
clan_events = Table(
    "tournament_clans",
    metadata,
    Column("clan", Text, primary_key=True),
    _tournament(),
    Column("ended_at", BigInteger),
    Index("ix_tournament_clans_ended_at", "clan", "ended_at"),
    Index("ix_tournament_clans_tournament", "tournament"),
)

entrants = Table(
    "tournament_entrants",
    metadata,
    _tournament(),
    Column("number", Integer, primary_key=True),
    Column("team", Text),
    Column("rating", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("seed", Integer, nullable=False),
    Column("first_round", Integer, nullable=False),
    Column("clan", Text),
    Column("lineup", Integer, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
)

players = Table(
    "tournament_players",
    metadata,
    _tournament(),
    user_column(primary_key=True),
    # Null for someone who was removed from a team or replaced, and may not come back.
    Column("entrant", Integer),
    Column("position", Integer, nullable=False),
    # True for a substitute who has not agreed to the casters, and whose games therefore have none.
    Column("unasked", Boolean),
    # When they last said that they are here for a game that has a window.
    Column("checked_in_at", BigInteger),
    # These two are set when the tournament ends. The place stays null if it was cancelled.
    Column("place", Integer),
    Column("ended_at", BigInteger),
    Index("ix_tournament_players_user_id", "user_id", "ended_at"),
)

games = Table(
    "tournament_games",
    metadata,
    _tournament(),
    Column("round", Integer, primary_key=True),
    Column("board", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    # These three are lists in JSON.
    Column("sides", Text, nullable=False),
    Column("places", Text),
    Column("present", Text, nullable=False),
    Column("table_id", Text, index=True),
    # How many tables it has had. A game with a window gets another if nobody was ready.
    Column("attempts", Integer, nullable=False),
    Column("corrected", Boolean, nullable=False),
    # Whether its players have been told of its table.
    Column("announced", Boolean, nullable=False, server_default=false()),
    # In JSON, the users who played it for each entrant whose players have changed since.
    Column("played_by", Text),
    Column("paired_at", BigInteger, nullable=False),
    # When it is decided, whether or not it has been played out.
    Column("due_at", BigInteger, nullable=False, server_default="0"),
    Column("ended_at", BigInteger),
    # In JSON, the time that each entrant has suggested for a game with a window.
    Column("times", Text),
)

notes = Table(
    "tournament_notes",
    metadata,
    _tournament(),
    Column("number", Integer, primary_key=True),
    Column("key", Text),
    Column("note", LargeBinary, nullable=False),
    # Set if the note has a text, which must go with its author's account.
    user_column("author", index=True, nullable=True),
)
