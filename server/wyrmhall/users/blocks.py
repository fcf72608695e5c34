"""Who has blocked whom. Every feature that brings two users together calls `require_no_block`.

A block covers the blocked person's bot accounts too, including those that they make later.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    ScalarSelect,
    Select,
    Table,
    bindparam,
    or_,
    select,
    union_all,
)

from wyrmhall.store.json_list import JsonList
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store, chunks
from wyrmhall.users.directory import users
from wyrmhall_protocol.errors import Refusal

MAX_BLOCKED = 500

blocks = Table(
    "blocks",
    metadata,
    user_column(primary_key=True, carried=MAX_BLOCKED),
    user_column("blocked", primary_key=True, index=True, exported=False),
)

_bots = users.alias("bots")
_ON_PEOPLE = select(blocks.c.user_id, blocks.c.blocked)
_ON_BOTS = select(blocks.c.user_id, _bots.c.id).join_from(
    blocks, _bots, _bots.c.owner == blocks.c.blocked
)
_IS_IN_A_BLOCK = select(
    or_(
        _ON_PEOPLE.where(blocks.c.user_id == bindparam("user")).exists(),
        _ON_PEOPLE.where(blocks.c.blocked == bindparam("user")).exists(),
        _ON_BOTS.where(_bots.c.id == bindparam("user")).exists(),
    )
)


async def is_in_a_block(store: Store, user: str) -> bool:
    """On either side. Every `join` asks this, so the query is built only once."""
    return bool(
        await store.read(lambda connection: connection.scalar(_IS_IN_A_BLOCK, {"user": user}))
    )


async def require_no_block(store: Store, user: str, others: Collection[str]) -> None:
    """Refuse if the user has blocked any of the others, or any of them has blocked the user."""
    if not others:
        return
    if await store.read(lambda connection: any_block(connection, [user], others)):
        raise Refusal("forbidden", "you and one of these players cannot play together")


def any_block(connection: Connection, some: Collection[str], others: Collection[str]) -> bool:
    """Whether there is a block, either way, between one of `some` and one of `others`."""
    either_way = union_all(*_blocks(some, others), *_blocks(others, some))
    return connection.execute(either_way).first() is not None


def block_between(one: ColumnElement[str], other: ColumnElement[str]) -> ColumnElement[bool]:
    """A condition for a query about two people. It does not cover bot accounts."""
    ways = (one, other), (other, one)
    return or_(
        *(_ON_PEOPLE.where(blocks.c.user_id == a, blocks.c.blocked == b).exists() for a, b in ways)
    )


def blockers_among(connection: Connection, user: str, others: Collection[str]) -> set[str]:
    """Those of `others` who have blocked the user."""
    return set(connection.scalars(union_all(*_blocks(others, [user]))))


def blockers_of(connection: Connection, user: str) -> set[str]:
    return set(connection.scalars(union_all(*_blocks(None, [user]))))


def blocks_made_by(connection: Connection, ids: Collection[str]) -> list[tuple[str, str]]:
    """Pairs of one of these users and someone whom their blocks cover."""
    return [(*row,) for row in connection.execute(union_all(*_blocks(ids, None)))]


def kept_apart(connection: Connection, ids: Sequence[str]) -> dict[str, set[str]]:
    """For each of the users, all whom they have blocked and all who have blocked them."""
    found = defaultdict(set)
    for some in chunks(ids):
        received = connection.execute(union_all(*_blocks(None, some))).all()
        for blocker, blocked in (*blocks_made_by(connection, some), *received):
            found[blocker].add(blocked)
            found[blocked].add(blocker)
    return {user: found[user] for user in ids}


def blocked_by(user: ColumnElement[str]) -> tuple[ScalarSelect[Any], ScalarSelect[Any]]:
    """Selects two lists for a user's row: whom they have blocked, and those people's bots."""
    own = blocks.c.user_id == user
    people = _ON_PEOPLE.with_only_columns(JsonList(blocks.c.blocked)).where(own)
    bots = _ON_BOTS.with_only_columns(JsonList(_bots.c.id)).where(own)
    return people.scalar_subquery(), bots.scalar_subquery()


def _blocks(
    by: Collection[str] | None, on: Collection[str] | None
) -> list[Select[*tuple[Any, ...]]]:
    """Queries for pairs of a blocker and a user whom the block covers. `None` is anyone."""
    queries: list[Select[*tuple[Any, ...]]] = []
    for query, covered in ((_ON_PEOPLE, blocks.c.blocked), (_ON_BOTS, _bots.c.id)):
        sides = ((blocks.c.user_id, by), (covered, on))
        queries.append(query.where(*(column.in_(ids) for column, ids in sides if ids is not None)))
    return queries
