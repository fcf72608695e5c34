"""Whom each user has muted, in every chat. The chat feature changes these rows."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import Connection, Table, select

from wyrmhall.store.schema import metadata, user_column
from wyrmhall.users.blocks import blocks_made_by

MAX_MUTED = 256

mutes = Table(
    "mutes",
    metadata,
    user_column(primary_key=True, carried=MAX_MUTED),
    user_column("muted", primary_key=True, index=True, exported=False),
)


def hidden_from(connection: Connection, readers: Collection[str]) -> defaultdict[str, set[str]]:
    """The users whom each reader has muted or blocked."""
    hidden = defaultdict(set)
    muted = select(mutes.c.user_id, mutes.c.muted).where(mutes.c.user_id.in_(readers))
    if readers:
        for reader, author in (*connection.execute(muted), *blocks_made_by(connection, readers)):
            hidden[reader].add(author)
    return hidden
