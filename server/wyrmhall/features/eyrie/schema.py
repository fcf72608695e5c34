"""The Eyrie's rows."""

from sqlalchemy import BigInteger, Column, Index, Integer, LargeBinary, Table, Text

from wyrmhall.store.schema import metadata, user_column

masters = Table(
    "eyrie_masters",
    metadata,
    # A guest's is merged into their heir's instead.
    user_column(primary_key=True, carried=False),
    Column("version", BigInteger, nullable=False),
    Column("mastery", Integer, nullable=False),
    Column("document", LargeBinary, nullable=False),
    Index("ix_eyrie_masters_mastery", "mastery", "user_id"),
)

# What a deed with a key did. The key and the request are hashes.
receipts = Table(
    "eyrie_receipts",
    metadata,
    user_column(primary_key=True, exported=False, carried=False),
    Column("key", Text, primary_key=True),
    Column("request", Text, nullable=False),
    Column("outcome", LargeBinary, nullable=False),
    Column("done_at", BigInteger, nullable=False),
    Index("ix_eyrie_receipts_done_at", "user_id", "done_at"),
)

hoards = Table(
    "clan_hoards",
    metadata,
    Column("clan", Text, primary_key=True),
    Column("goods", LargeBinary, nullable=False),
    # The number of its log's latest line.
    Column("last_line", BigInteger, nullable=False),
)

hoard_lines = Table(
    "clan_hoard_lines",
    metadata,
    Column("clan", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    # It is cleared before an account is deleted, so that the log still adds up.
    user_column(index=True, nullable=True),
    Column("done_at", BigInteger, nullable=False),
    Column("goods", Text, nullable=False),
    # Below zero for what was taken.
    Column("change", Integer, nullable=False),
)
