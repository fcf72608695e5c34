"""Declares blocks, handles their requests, and keeps a blocked pair from joining one table."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import ColumnElement, Connection, ScalarSelect, select

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.features.blocks.rows import blocked_users, set_blocked
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.events import Events
from wyrmhall.store.store import Store
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall.tables.seating_locks import SeatingLocks
from wyrmhall.users.blocks import blocked_by, blockers_of, is_in_a_block, require_no_block
from wyrmhall.users.directory import UserDirectory, users
from wyrmhall.users.events import UserBlocked
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import BotToken
from wyrmhall_protocol.topics.blocks import Block, Blocks, ListBlocks
from wyrmhall_protocol.topics.play import Join
from wyrmhall_protocol.topics.seating import MayJoin


class BlocksChanged(Message):
    """All whose chat a user now hides."""

    user: str
    muted: Sequence[str]
    blocked: Sequence[str]


class BlockedBotsChanged(Message):
    """A person whom these users have blocked may have a new bot account."""

    blockers: Sequence[str]


class BlocksFeature:
    def __init__(
        self,
        store: Store,
        cluster: Cluster,
        online: OnlineUsers,
        directory: UserDirectory,
        router: Router,
        muted_by: Callable[[ColumnElement[str]], ScalarSelect[Any]],
        on_change: Callable[[str], None],
        events: Events,
        end_friendship: Callable[[Connection, str, str], None],
    ) -> None:
        """`on_change` is called on every node with a user who has blocked or unblocked someone."""
        self._store = store
        self._cluster = cluster
        self._online = online
        self._directory = directory
        self._router = router
        self._on_change = on_change
        self._events = events
        self._end_friendship = end_friendship
        self._hidden = select(muted_by(users.c.id), *blocked_by(users.c.id)).select_from(users)
        self._joins = SeatingLocks(cluster, router, "joining")

    def declare(self) -> Feature:
        return Feature(
            requests={Block: self._block, ListBlocks: self._list},
            guards=[(Join, self._joining), (MayJoin, self._asking), (BotToken, self._making_a_bot)],
            messages={BlocksChanged: self._changed, BlockedBotsChanged: self._bots_changed},
        )

    async def _block(self, session: Session, request: Block) -> None:
        user = session.me["id"]
        other = (await self._directory.find_person(request.user)).user["id"]
        if other == user:
            raise Refusal("bad_request", "you cannot block yourself")

        def consequences(connection: Connection) -> None:
            self._end_friendship(connection, user, other)
            self._events.emit(connection, UserBlocked(user, other))

        await set_blocked(self._store, user, other, request.blocked, consequences)
        for row in await self._store.fetch_rows(self._hidden.where(users.c.id == user)):
            muted, people, bots = tuple(row)
            self._cluster.broadcast(BlocksChanged(user, muted, people + bots))

    async def _list(self, session: Session, request: ListBlocks) -> Blocks:
        return {"users": await blocked_users(self._store, session.me["id"])}

    def _changed(self, message: BlocksChanged) -> None:
        self._online.note_change(message.user)
        self._on_change(message.user)
        for session in self._online.sessions(message.user):
            session.hide(message.muted, message.blocked)

    def _bots_changed(self, message: BlockedBotsChanged) -> None:
        """Their sessions are compared with the store at the next tick."""
        for user in message.blockers:
            self._online.note_change(user)

    @asynccontextmanager
    async def _making_a_bot(self, session: Session, request: BotToken) -> AsyncIterator[None]:
        yield
        owner = session.me["id"]
        if blockers := await self._store.read(lambda connection: blockers_of(connection, owner)):
            self._cluster.broadcast(BlockedBotsChanged(list(blockers)))

    @asynccontextmanager
    async def _joining(self, session: Session, request: Join) -> AsyncIterator[None]:
        user = session.me["id"]
        if not await is_in_a_block(self._store, user):
            yield
            return
        # Both sides of a block come this way, so the second of them sees the first one's seat.
        async with self._joins.of(request.table, session.me, request.table):
            await self._require_welcome(user, request.table)
            yield

    @asynccontextmanager
    async def _asking(self, session: Session, request: MayJoin) -> AsyncIterator[None]:
        if await is_in_a_block(self._store, user := session.me["id"]):
            await self._require_welcome(user, request.table)
        yield

    async def _require_welcome(self, user: str, table: str) -> None:
        seen = await self._router.ask(None, GetSnapshot(table))
        there = {*seen.seated, seen.snapshot["public"].get("creator")} - {None}
        if user not in there:
            await require_no_block(self._store, user, there)
