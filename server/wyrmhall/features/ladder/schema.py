"""The ladder's rows."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, LargeBinary, Table, Text

from wyrmhall.store.schema import SECRET, metadata, user_column

rungs = Table(
    "ladder_rungs",
    metadata,
    user_column(primary_key=True, carried=False),
    Column("game", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    # Its last opponents, with commas. It would show who owns them.
    Column("recent", Text, nullable=False, info=SECRET),
    Column("last_table", Text),
    Column("rested_at", BigInteger, nullable=False),
    Index("ix_ladder_rungs_rating", "game", "rating"),
)

# A row for each bot that is waiting for a game or playing one.
climbers = Table(
    "ladder_climbers",
    metadata,
    user_column(primary_key=True, carried=False),
    Column("game", Text, primary_key=True),
    # Names the request that it waits by, so that an earlier socket's end cannot remove it.
    Column("ticket", Text, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Column("table_id", Text),
)

# A row for each game whose result has yet to count. The slots limit how many run at once.
bouts = Table(
    "ladder_bouts",
    metadata,
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("table_id", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
    # A list of `Side`, by seat.
    Column("sides", LargeBinary, nullable=False),
)
