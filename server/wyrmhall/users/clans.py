"""Clans, and who is in which. The clans feature changes these rows."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import BigInteger, Boolean, Column, Connection, Index, Integer, Table, Text, select

from wyrmhall.store.schema import metadata, user_column
from wyrmhall_protocol.documents import ClanBadge
from wyrmhall_protocol.topics.clans import ClanRole

clans = Table(
    "clans",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("emblem", Text, nullable=False),
    Column("description", Text, nullable=False, server_default=""),
    Column("open", Boolean, nullable=False, server_default="1"),
    Column("size", Integer, nullable=False, server_default="0"),
    Column("created_at", BigInteger, nullable=False, server_default="0"),
    # The id of its chat's latest line.
    Column("last_line", BigInteger, nullable=False, server_default="0"),
    # The name that a moderator last took away, which it cannot take again.
    Column("barred_name", Text),
    # The `SKELETON_VERSION` with which its name's keys were made.
    Column("keys_version", Text, nullable=False, server_default="", index=True),
    Index("ix_clans_size", "size", "id"),
)

members = Table(
    "clan_members",
    metadata,
    user_column(primary_key=True),
    Column("clan", Text, nullable=False, index=True),
    Column("role", Text, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
)
_OWNS = members.c.role == "owner"
Index(
    "ix_clan_members_owner", members.c.clan, unique=True, sqlite_where=_OWNS, postgresql_where=_OWNS
)


class ClanLeft(Struct):
    """A stored event: a member has left, been removed or been deleted. A closing stores none."""

    clan: str
    user: str


class ClanClosed(Struct):
    """A stored event. The clan's rows have gone, and `members` were in it at the end."""

    clan: str
    members: list[str]
    leavers: list[str] = []
    """If it has closed for want of members, those who were the last to go."""


class Membership(NamedTuple):
    clan: str
    role: ClanRole

    @property
    def leads(self) -> bool:
        return self.role != "member"


def membership_of(connection: Connection, user: str) -> Membership | None:
    """A user is in one clan at most."""
    query = select(members.c.clan, members.c.role).where(members.c.user_id == user)
    row = connection.execute(query).first()
    return None if row is None else Membership(*row)


def badges_of(connection: Connection, ids: Collection[str]) -> dict[str, ClanBadge]:
    """A clan that has closed is left out."""
    query = select(*clans.c["id", "name", "emblem"]).where(clans.c.id.in_(ids))
    rows = connection.execute(query).all() if ids else []
    return {row.id: ClanBadge(id=row.id, name=row.name, emblem=row.emblem) for row in rows}
