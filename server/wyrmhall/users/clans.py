"""Clans, and who is in which. The clans feature changes these rows."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import BigInteger, Column, Connection, Table, Text, select

from wyrmhall.store.schema import metadata, user_column
from wyrmhall_protocol.documents import ClanBadge

clans = Table(
    "clans",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("emblem", Text, nullable=False),
)

members = Table(
    "clan_members",
    metadata,
    user_column(primary_key=True),
    Column("clan", Text, nullable=False, index=True),
    Column("role", Text, nullable=False),
    Column("joined_at", BigInteger, nullable=False),
)


class Membership(NamedTuple):
    clan: str
    role: Literal["owner", "officer", "member"]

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
