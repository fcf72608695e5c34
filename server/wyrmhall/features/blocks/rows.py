"""Changes and lists one user's blocks. `users/blocks.py` has the table, and the checks on it."""

from sqlalchemy import Connection, delete, func, insert, select

from wyrmhall.store.database import Job
from wyrmhall.store.store import Store
from wyrmhall.users.blocks import MAX_BLOCKED, blocks
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal


async def set_blocked(
    store: Store, user: str, other: str, blocked: bool, also: Job[None] | None = None
) -> None:
    """`also` runs in the transaction that stores a block, with both users locked."""
    own = blocks.c.user_id == user

    def job(connection: Connection) -> None:
        # Both are locked, so that no row outlives an account that is being deleted.
        if len(lock_users(connection, users.c.id.in_([user, other]))) < 2:
            raise Refusal("not_found", "the account has just been deleted")
        connection.execute(delete(blocks).where(own, blocks.c.blocked == other))
        if not blocked:
            return
        if connection.execute(select(func.count()).where(own)).scalar_one() >= MAX_BLOCKED:
            limit = f"you can block at most {MAX_BLOCKED} users; unblock one first"
            raise Refusal("rate_limited", limit)
        connection.execute(insert(blocks).values(user_id=user, blocked=other))
        if also is not None:
            also(connection)

    await store.write(job)


async def blocked_users(store: Store, user: str) -> list[User]:
    query = select(users).join(blocks, blocks.c.blocked == users.c.id)
    found = map(public_user, await store.fetch_rows(query.where(blocks.c.user_id == user)))
    return sorted(found, key=lambda each: (each["name"].casefold(), each["id"]))
