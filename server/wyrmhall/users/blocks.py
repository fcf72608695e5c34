"""Who has blocked whom. Every feature that brings two users together asks here."""

from collections.abc import Collection

from sqlalchemy import Connection, Table, select

from wyrmhall.store.schema import metadata, user_column

blocks = Table(
    "blocks",
    metadata,
    user_column(primary_key=True),
    user_column("blocked", primary_key=True, index=True, exported=False),
)


def blockers_among(connection: Connection, user: str, others: Collection[str]) -> set[str]:
    """Those of `others` who have blocked the user."""
    query = select(blocks.c.user_id).where(blocks.c.blocked == user, blocks.c.user_id.in_(others))
    return set(connection.scalars(query))
