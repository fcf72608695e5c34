"""The rows that only this feature reads. Clans and their members are in `users/clans.py`."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from wyrmhall.store.schema import metadata, user_column

# What a clan's name is compared by and found by.
name_keys = Table(
    "clan_name_keys",
    metadata,
    Column("clan", Text, primary_key=True),
    # It sorts by code point, so that a prefix is a range.
    Column(
        "key", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True, index=True
    ),
)

# A user waits for one clan at most.
requests = Table(
    "clan_requests",
    metadata,
    user_column(primary_key=True),
    Column("clan", Text, nullable=False, index=True),
    Column("message", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)

bans = Table(
    "clan_bans",
    metadata,
    user_column(primary_key=True),
    Column("clan", Text, primary_key=True, index=True),
    Column("created_at", BigInteger, nullable=False),
)

lines = Table(
    "clan_lines",
    metadata,
    Column("clan", Text, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    user_column(),
    Column("text", Text, nullable=False),
    Column("said_at", BigInteger, nullable=False, index=True),
    Column("key", Text),
    # A deleted line keeps its row, so that a resend cannot bring it back and a report can show it.
    Column("deleted", Boolean, nullable=False),
    Index("ix_clan_lines_user", "user_id", "clan"),
)
