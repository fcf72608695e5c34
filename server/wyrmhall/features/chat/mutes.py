"""Reads and changes whom a user has muted."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, ScalarSelect, delete, func, select

from wyrmhall.store.json_list import JsonList
from wyrmhall.store.store import Store
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.mutes import MAX_MUTED, mutes
from wyrmhall_protocol.errors import Refusal


def muted_by(user: ColumnElement[str]) -> ScalarSelect[Any]:
    return select(JsonList(mutes.c.muted)).where(mutes.c.user_id == user).scalar_subquery()


async def set_muted(store: Store, user: str, other: str, muted: bool) -> None:
    own = mutes.c.user_id == user

    def job(connection: Connection) -> None:
        if not lock_users(connection, users.c.id == user):
            raise Refusal("unauthorized", "your account has been deleted")
        connection.execute(delete(mutes).where(own, mutes.c.muted == other))
        if not muted:
            return
        if connection.execute(select(func.count()).where(own)).scalar_one() >= MAX_MUTED:
            raise Refusal("rate_limited", f"you can mute at most {MAX_MUTED} users")
        row = store.insert(mutes).values(user_id=user, muted=other)
        connection.execute(row.on_conflict_do_nothing())

    await store.write(job)
