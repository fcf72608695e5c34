"""Reads a clan's rows for a change, and refuses those who may not make it."""

from typing import Any

from sqlalchemy import Connection, Row, select

from wyrmhall.features.clans.schema import bans
from wyrmhall.users.clans import clans, members, membership_of
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_deleting
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.clans import ClanRole

RANK: dict[ClanRole | None, int] = {"owner": 3, "officer": 2, "member": 1, None: 0}


def take_turn(connection: Connection) -> None:
    """Changes to clans take turns with each other, and with deleting and carrying over users.

    Those two lock their users first, so a lock of the clans' own could deadlock with them.
    """
    lock_deleting(connection)


def find_clan(connection: Connection, clan: str) -> Row[Any] | None:
    return connection.execute(select(clans).where(clans.c.id == clan)).first()


def require_clan(connection: Connection, clan: str) -> Row[Any]:
    if (row := find_clan(connection, clan)) is None:
        raise Refusal("not_found", "there is no such clan, or it has closed")
    return row


def role_in(connection: Connection, clan: str, user: str) -> ClanRole | None:
    membership = membership_of(connection, user)
    return membership.role if membership and membership.clan == clan else None


def owner_of(connection: Connection, clan: str) -> str | None:
    query = select(members.c.user_id).where(members.c.clan == clan, members.c.role == "owner")
    owner: str | None = connection.scalar(query)
    return owner


def require_role(connection: Connection, clan: str, user: str, least: ClanRole) -> ClanRole:
    role = role_in(connection, clan, user)
    if role is not None and RANK[role] >= RANK[least]:
        return role
    require_clan(connection, clan)
    if least == "owner":
        raise Refusal("forbidden", "only the clan's owner can do that")
    if least == "officer":
        raise Refusal("forbidden", "only the clan's owner and officers can do that")
    raise Refusal("forbidden", "only the clan's members can do that")


def require_clanless(connection: Connection, user: str) -> None:
    if connection.scalar(select(users.c.banned).where(users.c.id == user)) is not False:
        raise Refusal("forbidden", "your account has been deleted or banned")
    if membership_of(connection, user):
        raise Refusal("forbidden", "you are in a clan already; leave it first")


def members_of(connection: Connection, clan: str) -> list[Row[Any]]:
    """With their users' rows: by rank, and then the longest-serving first."""
    query = select(users, members.c.role, members.c.joined_at).where(
        members.c.clan == clan, members.c.user_id == users.c.id
    )
    return sorted(connection.execute(query), key=lambda row: (-RANK[row.role], row.joined_at))


def is_banned(connection: Connection, clan: str, user: str) -> bool:
    """A person's ban covers their bot accounts."""
    owner = connection.scalar(select(users.c.owner).where(users.c.id == user))
    query = select(bans).where(bans.c.user_id.in_([user, owner or user]), bans.c.clan == clan)
    return connection.execute(query).first() is not None
