"""Which user each of the site's own accounts is. Accounts changes the rows."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Column, Connection, Table, Text, select

from wyrmhall.store.schema import metadata, user_column
from wyrmhall_protocol.errors import Refusal

site_users = Table(
    "site_users",
    metadata,
    user_column(primary_key=True, carried=False),
    Column("sub", Text, nullable=False, unique=True),
    # The name that the site last asked for, cleaned. The user has another if it was taken.
    Column("asked_name", Text),
)


class SiteUser(NamedTuple):
    """A user as the site gives them."""

    sub: str
    name: str | None


def checked_sub(sub: str) -> str:
    """A `sub` is never tidied, since two that differ in any way are two users."""
    if not sub.isprintable():
        raise Refusal("bad_request", "a `sub` must be printable text")
    return sub


def subs_of(connection: Connection, users: Sequence[str]) -> dict[str, str]:
    rows = connection.execute(select(site_users).where(site_users.c.user_id.in_(users)))
    return {row.user_id: row.sub for row in rows}
