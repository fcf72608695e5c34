"""The store's tables. A change here needs a migration beside it."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, index=True),
    # `name_key` again for registered users and bot accounts, and null for guests.
    Column("owned_name", Text, unique=True),
    Column("password_hash", Text),
    Column("owner", Text, index=True),
    Column("banned", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False, index=True),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("user_id", Text, nullable=False, index=True),
)

codes = Table(
    "codes",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("expires_at", BigInteger, nullable=False),
)

mutes = Table(
    "mutes",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("muted", Text, primary_key=True),
)

address_bans = Table("address_bans", metadata, Column("network", Text, primary_key=True))

# The journal is the truth about a match. From `status` on, a row is an index made from it.
tables = Table(
    "tables",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
    Column("rules", Integer, nullable=False),
    Column("secret", Text, nullable=False),
    Column("invite", Text),
    Column("key", Text),
    Column("private", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("listing", LargeBinary, nullable=False),
    Column("indexed_seq", Integer, nullable=False),
    # When the table next needs a node. Null once it has ended and its ratings are applied.
    Column("wake_at", BigInteger),
    Index("ix_tables_status", "status", "number"),
    Index(
        "ix_tables_key",
        "key",
        unique=True,
        sqlite_where=text("key IS NOT NULL"),
        postgresql_where=text("key IS NOT NULL"),
    ),
    Index(
        "ix_tables_wake_at",
        "wake_at",
        sqlite_where=text("wake_at IS NOT NULL"),
        postgresql_where=text("wake_at IS NOT NULL"),
    ),
)

# Keyed by the table's number, not its random id, so that a commit touches few index pages.
journal = Table(
    "journal",
    metadata,
    Column("table_number", BigInteger, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("entry", LargeBinary, nullable=False),
    # The entry changes the index. One past `indexed_seq` is work that a crash left undone.
    Column("marked", Boolean, nullable=False),
    Index(
        "ix_journal_marked",
        "table_number",
        "seq",
        sqlite_where=text("marked = 1"),
        postgresql_where=text("marked"),
    ),
)

seats = Table(
    "seats",
    metadata,
    Column("table_number", BigInteger, primary_key=True),
    Column("user_id", Text, primary_key=True),
    # Null for an organiser.
    Column("seat", Integer),
    Column("active", Boolean, nullable=False),
    Column("rating_change", Integer),
    Index("ix_seats_user", "user_id", "active", "table_number"),
    sqlite_with_rowid=False,
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("standing", Double, nullable=False),
    Index("ix_ratings_standing", "game", "standing"),
)

# A ticket gets its one row when it is matched or, with no table, cancelled.
tickets = Table(
    "tickets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", Text, index=True),
    Column("seat", Integer),
    Column("ticket", LargeBinary),
    Column("spent_at", BigInteger, nullable=False, index=True),
)

featured = Table(
    "featured",
    metadata,
    Column("game", Text, primary_key=True),
    Column("table_id", Text, nullable=False),
)
