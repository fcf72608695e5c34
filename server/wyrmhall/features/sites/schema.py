"""The rows of the site's keys, tables and webhooks."""

from sqlalchemy import BigInteger, Column, Table, Text

from wyrmhall.store.schema import metadata

site_keys = Table(
    "site_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    # Both are lists with spaces between their items. No games means all.
    Column("scopes", Text, nullable=False),
    Column("games", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

site_tables = Table(
    "site_tables",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("reference", Text),
    # For each seat a user's id or a bot's level, with spaces between. It holds no `sub`, so
    # deleting an account leaves nothing here that the site knows them by.
    Column("lineup", Text, nullable=False),
    # A table has one of these two: the site asked for it, or its players did.
    Column("request_hash", Text),
    Column("rematch_of", Text),
)

webhooks = Table(
    "webhooks",
    metadata,
    # A row is one message for one address, and goes when that has taken it.
    Column("id", Text, primary_key=True),
    Column("table_id", Text, nullable=False, index=True),
    Column("url", Text, nullable=False),
    Column("ended_at", BigInteger, nullable=False, index=True),
    Column("attempts", BigInteger, nullable=False),
    # Null once the last attempt has begun.
    Column("next_at", BigInteger),
    Column("failure", Text),
)
