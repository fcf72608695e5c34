"""Casters: the users who are shown every hand at a table, after its delay, and so may not play."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import Connection, select

from wyrmhall.clock import MINUTE_MS
from wyrmhall.users.directory import UserDirectory, current_users, users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal

MIN_CAST_DELAY_MS = MINUTE_MS


async def find_casters(directory: UserDirectory, names: Iterable[str] | None) -> tuple[User, ...]:
    """The users with these ids or registered names. One who is named twice counts once."""
    found: dict[str, User] = {}
    for name in names or ():
        account = await directory.find_person(name)
        if account.banned:
            raise Refusal("bad_request", f"{account.user['name']!r} is banned, and cannot cast")
        found[account.user["id"]] = account.user
    return tuple(found.values())


def cast_delay(casters: Collection[object] | None, delay_ms: int) -> int:
    """A table with casters is at least a minute behind."""
    return max(delay_ms, MIN_CAST_DELAY_MS) if casters else delay_ms


def cast_notice(casters: Collection[object] | None) -> str:
    """Ends an invitation. It names nobody, since stored words do not follow a new name."""
    return " A caster will see every hand, after a delay." if casters else ""


def kept_from_playing(
    connection: Connection, casters: Sequence[str], players: Sequence[str]
) -> list[User]:
    """Those of the players who are the same person as one of the casters. Both are given by id.

    A guest is whoever they have signed in as, and a bot account is its owner.
    """
    if not casters or not players:
        return []
    now = current_users(connection, [*casters, *players])
    query = select(users.c.id, users.c.owner).where(
        users.c.id.in_([user["id"] for user in now.values()])
    )
    person = {user: owner or user for user, owner in connection.execute(query)}
    casting = {person.get(now[each]["id"]) for each in casters if each in now} - {None}
    return [now[each] for each in players if each in now and person.get(now[each]["id"]) in casting]
