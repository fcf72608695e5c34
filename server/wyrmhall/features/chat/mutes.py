"""Whom each user has muted."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    ScalarSelect,
    Table,
    delete,
    func,
    select,
)

from wyrmhall.store.json_list import JsonList
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.users.blocks import blocks_made_by
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal

MAX_MUTED = 256

mutes = Table(
    "mutes",
    metadata,
    user_column(primary_key=True, carried=MAX_MUTED),
    user_column("muted", primary_key=True, index=True, exported=False),
)


def muted_by(user: ColumnElement[str]) -> ScalarSelect[Any]:
    return select(JsonList(mutes.c.muted)).where(mutes.c.user_id == user).scalar_subquery()


def hidden_from(connection: Connection, readers: Collection[str]) -> defaultdict[str, set[str]]:
    """The users whom each reader has muted or blocked."""
    hidden = defaultdict(set)
    muted = select(mutes.c.user_id, mutes.c.muted).where(mutes.c.user_id.in_(readers))
    if readers:
        for reader, author in (*connection.execute(muted), *blocks_made_by(connection, readers)):
            hidden[reader].add(author)
    return hidden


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
