"""Reads who holds a token. One query serves a whole batch of tokens."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, ScalarSelect, Text, bindparam, cast, select, true

from wyrmhall.clock import Clock
from wyrmhall.features.accounts.tokens import tokens
from wyrmhall.gateway.batcher import Batcher
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.store.json_list import JsonList
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import SEATS_WITH_TABLES
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.blocks import blocked_by
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.moderation import MODERATION_COLUMNS, Moderation, moderation_of
from wyrmhall_protocol.documents import User

MutedBy = Callable[[ColumnElement[str]], ScalarSelect[Any]]
"""Given the column of a user's id, it selects the list of those whom they have muted."""

_UNFINISHED = (
    select(JsonList(cast(tables.c.number, Text) + " " + tables.c.status + " " + tables.c.id))
    .select_from(SEATS_WITH_TABLES)
    .where(seats.c.user_id == users.c.id, seats.c.active == true())
    .scalar_subquery()
)


class Holder(NamedTuple):
    """What a session keeps of its user."""

    user: User
    banned: bool
    seen_at: int
    muted: list[str]
    blocked: list[str]
    token_expires_at: int | None

    @classmethod
    def of(cls, row: Any) -> "Holder":
        blocked = row.blocked + row.bots
        return cls(public_user(row), row.banned, row.seen_at, row.muted, blocked, row.expires_at)


class Visitor(NamedTuple):
    """All that `hello` needs of a returning user."""

    holder: Holder
    tables: list[str]
    """Their unfinished tables, oldest first."""
    playing: bool
    read_at: int
    """The value of `OnlineUsers.changes` before it was read."""
    moderation: Moderation


class Holders:
    def __init__(self, store: Store, clock: Clock, online: OnlineUsers, muted_by: MutedBy) -> None:
        self._clock = clock
        self._store = store
        self._online = online
        columns = users.c["id", "name", "owned_name", "owner", "banned", "seen_at"]
        blocked, their_bots = blocked_by(users.c.id)
        self._holders = (
            select(*tokens.c["hash", "expires_at"], *columns, muted_by(users.c.id).label("muted"))
            .add_columns(blocked.label("blocked"), their_bots.label("bots"))
            .join_from(tokens, users, tokens.c.user_id == users.c.id)
            .where(tokens.c.hash.in_(bindparam("hashes", expanding=True)))
            .where(tokens.c.expires_at.is_(None) | (tokens.c.expires_at > bindparam("now")))
        )
        self._visitors = self._holders.add_columns(_UNFINISHED.label("tables"), *MODERATION_COLUMNS)
        self.visitor = Batcher(self._read_visitors)
        """Given a token's hash, it returns `None` if nobody holds that token."""

    async def of(self, hashes: Sequence[str]) -> dict[str, Holder]:
        asked = {"hashes": hashes, "now": self._clock.now()}
        return await self._store.read(
            lambda connection: {
                row.hash: Holder.of(row) for row in connection.execute(self._holders, asked).all()
            }
        )

    async def _read_visitors(self, hashes: list[str]) -> list[Visitor | None]:
        read_at, asked = self._online.changes, {"hashes": hashes, "now": self._clock.now()}
        rows = await self._store.read(
            lambda connection: connection.execute(self._visitors, asked).all()
        )
        found = {row.hash: _visitor(row, read_at) for row in rows}
        return [found.get(each) for each in hashes]


def _visitor(row: Row[Any], read_at: int) -> Visitor:
    own = sorted(map(str.split, row.tables), key=lambda table: int(table[0]))
    playing = any(status == "playing" for _, status, _ in own)
    ids = [table for _, _, table in own]
    return Visitor(Holder.of(row), ids, playing, read_at, moderation_of(row))
