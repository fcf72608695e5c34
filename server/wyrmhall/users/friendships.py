"""Who is friends with whom.

A link says that one user wants to be friends with another. Alone it is a request, and with the
link back it is a friendship. So requests that cross, or meet when a guest signs in, need no rule.
"""

from collections.abc import Collection

from sqlalchemy import Connection, Table, select

from wyrmhall.store.schema import metadata, user_column

MAX_FRIENDS = 200
"""For one user, counting those whom they have asked."""
MAX_INCOMING = 50
"""Requests that await one user's answer."""

links = Table(
    "friend_links",
    metadata,
    user_column(primary_key=True, carried=MAX_FRIENDS),
    user_column("friend", primary_key=True, index=True, carried=MAX_FRIENDS + MAX_INCOMING),
)

_back = links.alias("back")
IS_MUTUAL = (
    select(_back)
    .where(_back.c.user_id == links.c.friend, _back.c.friend == links.c.user_id)
    .exists()
)


def friends_among(connection: Connection, user: str, others: Collection[str]) -> set[str]:
    asked = select(links.c.friend).where(links.c.user_id == user, links.c.friend.in_(others))
    return set(connection.scalars(asked.where(IS_MUTUAL)))
