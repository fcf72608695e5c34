"""The steps by which a transaction gives a user a name."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, or_, select, update
from sqlalchemy.exc import IntegrityError

from wyrmhall.users.directory import WITHOUT_SKELETONS, owners_of, public_user, same_name, users
from wyrmhall.users.former_names import once_owned, was_removed
from wyrmhall.users.locks import lock_names, lock_users
from wyrmhall.users.lookalikes import SKELETON_VERSION, skeletons
from wyrmhall.users.names import guest_name, name_key, search_key, shortened, spelling
from wyrmhall.users.reserved_names import is_reserved
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.limits import MAX_NAME


def name_columns(name: str, *, chosen: bool = True) -> dict[str, Any]:
    """A guest's default name has no keys, since nobody can claim it."""
    key = name_key(name) if chosen else ""
    return {"name": name, "name_key": key} | skeleton_columns(name, chosen=chosen)


def skeleton_columns(name: str, *, chosen: bool) -> dict[str, Any]:
    shown, lowered = skeletons(name) if chosen else (None, None)
    version = SKELETON_VERSION if chosen else None
    return {
        "skeleton": shown,
        "lowered_skeleton": lowered,
        "skeleton_of": name,
        "skeleton_version": version,
        "search_key": search_key(name) if chosen else None,
    }


def lock_alike(connection: Connection, names: Sequence[str]) -> None:
    """Two names that count as one always have a lock in common."""
    keys = (key for name in names for key in (name_key(name), spelling(name), *skeletons(name)))
    lock_names(connection, keys)


def taken_among(connection: Connection, names: Sequence[str], user: str = "") -> set[str]:
    """Those of the names that belong to someone other than this user."""
    owners = owners_of(connection, names)
    owned = {name for name in names if any(each.user["id"] != user for each in owners[name])}
    return owned | once_owned(connection, names)


def _require_free(connection: Connection, user: User) -> None:
    if was_removed(connection, user["id"], user["name"]):
        raise Refusal("forbidden", f"a moderator has removed the name {user['name']!r}")
    if taken_among(connection, [user["name"]], user["id"]):
        raise taken(user["name"])


def taken(name: str) -> Refusal:
    return Refusal(
        "forbidden", f"the name {name!r}, or one that looks like it, belongs to a registered user"
    )


def lock_for_naming(connection: Connection, user: str, *names: str) -> None:
    """Lock names, the user who asks for them, and all who use them now."""
    lock_alike(connection, names)
    lock_users(connection, or_(users.c.id == user, *(_may_use(connection, name) for name in names)))


def name_guest(connection: Connection, guest: User) -> None:
    change = update(users).where(users.c.id == guest["id"], users.c.owned_name.is_(None))
    if not connection.execute(change.values(name_columns(guest["name"]))).rowcount:
        raise Refusal("forbidden", "a registered name cannot be changed")
    _require_free(connection, guest)


def own_name(connection: Connection, user: User) -> list[User]:
    """Give a user a name of their own. Returns the guests who have lost it, renamed."""
    _require_free(connection, user)
    name = user["name"]
    change = update(users).where(users.c.id == user["id"])
    try:
        connection.execute(change.values(**name_columns(name), owned_name=name_key(name)))
    except IntegrityError:
        # A node of 0.1.0 takes no locks.
        raise taken(name) from None
    return [take_name_away(connection, guest) for guest in _guests_named(connection, name)]


def names_to_try(user: str, asked: str | None) -> list[str]:
    """For a site's user, who cannot be asked for another name if theirs is taken."""
    neutral = [f"Player {user[:4]}", f"Player {user}"]
    if asked is None:
        return neutral
    marked = f"{shortened(asked, MAX_NAME - 5)} {user[:4]}"
    return [asked, *neutral] if is_reserved(marked) else [asked, marked, *neutral]


def own_first_free(connection: Connection, user: str, names: Sequence[str]) -> list[User]:
    """As `own_name`, with the user first among those who are returned."""
    unfree = taken_among(connection, names, user)
    name = next((each for each in names if each not in unfree), names[-1])
    named = User(id=user, name=name, registered=True)
    return [named, *own_name(connection, named)]


def take_name_away(connection: Connection, guest: str) -> User:
    change = update(users).where(users.c.id == guest).returning(users)
    default = name_columns(guest_name(guest), chosen=False)
    return public_user(connection.execute(change.values(default)).one())


def _guests_named(connection: Connection, name: str) -> list[str]:
    rows = connection.execute(select(users).where(_may_use(connection, name)))
    return [row.id for row in rows if row.owned_name is None and same_name(row, name)]


def _may_use(connection: Connection, name: str) -> ColumnElement[bool]:
    """It may also select users whose skeletons are of a name that 0.1.0 has since changed."""
    lacking = [row.id for row in connection.execute(WITHOUT_SKELETONS) if same_name(row, name)]
    return or_(
        users.c.name_key == name_key(name),
        users.c.skeleton.in_(skeletons(name)),
        users.c.lowered_skeleton.in_(skeletons(name)),
        *([users.c.id.in_(lacking)] if lacking else []),
    )
