"""The tables of mail. Only a registered person has rows here, so none follows a guest."""

from sqlalchemy import BigInteger, Boolean, Column, Connection, Index, Table, Text, delete

from wyrmhall.store.schema import SECRET, metadata, user_column

addresses = Table(
    "mail_addresses",
    metadata,
    user_column(primary_key=True, carried=False),
    Column("address", Text, nullable=False),
    Column("confirmed_at", BigInteger, nullable=False),
    Column("digest", Boolean, nullable=False),
    Column("digest_sent_at", BigInteger, nullable=False),
    # When the newest item of the last digest was made.
    Column("digest_covers", BigInteger, nullable=False),
    # Not hashed, because every digest repeats it. It can only turn the digest off.
    Column("unsubscribe_token", Text, nullable=False, unique=True, info=SECRET),
    Index("ix_mail_addresses_address", "address", "confirmed_at"),
)
"""Confirmed ones only. An address that awaits its confirmation is in `links`."""

links = Table(
    "mail_links",
    metadata,
    Column("id", Text, primary_key=True),
    user_column(index=True, carried=False),
    Column("purpose", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    # A new password has a new salt, and so voids the link, even if a node of 0.1.0 sets it.
    Column("password_salt", Text, nullable=False, info=SECRET),
    # The token is made as its letter is sent, so that the store never holds it.
    Column("hash", Text, unique=True, info=SECRET),
)

outbox = Table(
    "mail_outbox",
    metadata,
    Column("id", Text, primary_key=True),
    user_column(index=True, exported=False, carried=False),
    Column("attempts", BigInteger, nullable=False),
    Column("next_at", BigInteger, nullable=False),
)


def forget_address(connection: Connection, user: str) -> None:
    """Every link goes with it. The caller must have locked the user."""
    for table in (links, addresses):
        connection.execute(delete(table).where(table.c.user_id == user))
