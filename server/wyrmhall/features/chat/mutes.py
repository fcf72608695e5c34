"""Whom each user has muted."""

from sqlalchemy import Column, Connection, Table, Text, bindparam, delete, func, select

from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall_protocol.errors import Refusal

MAX_MUTED = 256

mutes = Table(
    "mutes", metadata, user_column(primary_key=True), Column("muted", Text, primary_key=True)
)

_MUTED_BY = select(mutes.c.muted).where(mutes.c.user_id == bindparam("user"))


def muted_by(connection: Connection, user: str) -> list[str]:
    return list(connection.scalars(_MUTED_BY, {"user": user}))


async def set_muted(store: Store, user: str, other: str, muted: bool) -> None:
    own = mutes.c.user_id == user

    def job(connection: Connection) -> None:
        connection.execute(delete(mutes).where(own, mutes.c.muted == other))
        if not muted:
            return
        if connection.execute(select(func.count()).where(own)).scalar_one() >= MAX_MUTED:
            raise Refusal("rate_limited", f"you can mute at most {MAX_MUTED} users")
        row = store.insert(mutes).values(user_id=user, muted=other)
        connection.execute(row.on_conflict_do_nothing())

    await store.write(job)
