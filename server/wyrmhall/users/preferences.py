"""Whom users let challenge them, and see them online. Most users have no row."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import Column, Connection, Table, Text, select

from wyrmhall.store.schema import metadata, user_column
from wyrmhall.users.directory import users
from wyrmhall.users.friendships import friends_among
from wyrmhall_protocol.topics.friends import Preferences

DEFAULTS = Preferences(challenges="everyone", presence="everyone")

preferences = Table(
    "preferences",
    metadata,
    user_column(primary_key=True),
    Column("challenges", Text, nullable=False),
    Column("presence", Text, nullable=False),
)


def closed_to(
    connection: Connection,
    user: str,
    others: Collection[str],
    preference: Literal["challenges", "presence"],
) -> set[str]:
    """Those of the others whose preference leaves the user out. It does not look at blocks."""
    chosen = preferences.c[preference]
    query = select(preferences.c.user_id, chosen.label("choice")).where(
        preferences.c.user_id.in_(others), preferences.c.user_id != user, chosen != "everyone"
    )
    choices = {row.user_id: row.choice for row in connection.execute(query)}
    if not choices:
        return set()
    friends = friends_among(connection, user, choices)
    registered = connection.scalar(select(users.c.owned_name).where(users.c.id == user)) is not None
    return {
        other
        for other, choice in choices.items()
        if choice == "nobody" or not (other in friends or (choice == "registered" and registered))
    }
