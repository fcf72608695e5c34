"""Warns, renames, mutes and bans users, and ends mutes and bans."""

from collections.abc import Awaitable, Callable
from functools import partial

from sqlalchemy import ColumnElement, Connection, insert, select, true, update

from wyrmhall.clock import Clock
from wyrmhall.features.moderation.log import ModerationLog
from wyrmhall.features.moderation.notices import TO_ACKNOWLEDGE, Notices
from wyrmhall.features.moderation.order import Order
from wyrmhall.store.backend import Job
from wyrmhall.store.events import Events
from wyrmhall.store.scheduler import Effect, Work
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.users.directory import UserDirectory, users
from wyrmhall.users.events import UserBanned
from wyrmhall.users.former_guests import heir_of
from wyrmhall.users.locks import lock_with_bots
from wyrmhall.users.moderation import read_news, sanctions
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.moderation import Acted, Moderated, SanctionKind

MAX_UNREAD = 10
SHORTEST_MS = 1000
LONGEST_MS = 3650 * DAY_MS

ForceRename = Callable[[str, str | None, Job[None]], Awaitable[User]]
"""Takes a user, a name, and a job to run in the same transaction."""


class Sanctioning:
    """A new mute or ban replaces the user's last one, whether it is longer or shorter."""

    def __init__(
        self,
        clock: Clock,
        store: Store,
        events: Events,
        timers: Timers,
        log: ModerationLog,
        notices: Notices,
        force_rename: ForceRename,
    ) -> None:
        self._clock = clock
        self._store = store
        self._events = events
        self._timers = timers
        self._log = log
        self._notices = notices
        self._force_rename = force_rename
        self._users = UserDirectory(store)
        self.mute_end = Timer("moderation.end_mute", partial(self._end, "mute"))
        self.ban_end = Timer("moderation.end_ban", partial(self._end, "ban"))

    async def warn(self, order: Order) -> Acted:
        user = await order.find_user(self._users)

        def job(connection: Connection) -> list[Moderated]:
            self._add_notice(connection, order, user["id"], "warning")
            return read_news(connection, [user["id"]])

        self._notices.tell(await self._store.write(job))
        return {"user": user}

    async def rename(self, order: Order) -> Acted:
        user = (await order.find_user(self._users))["id"]
        notice = partial(self._add_notice, order=order, user=user, kind="rename")
        renamed = await self._force_rename(user, order.name, notice)
        self._notices.tell(await self._store.read(lambda c: read_news(c, [user])))
        return {"user": renamed}

    def _add_notice(
        self, connection: Connection, order: Order, user: str, kind: SanctionKind
    ) -> None:
        unread = (sanctions.c.user_id == user, sanctions.c.kind.in_(TO_ACKNOWLEDGE))
        newest = select(sanctions.c.number).where(*unread).order_by(sanctions.c.number.desc())
        _lock_target(connection, order, user)
        self._add(connection, order, user, kind)
        _deactivate(connection, *unread, sanctions.c.number.not_in(newest.limit(MAX_UNREAD)))

    async def mute(self, order: Order) -> Acted:
        if order.duration_ms is None:
            raise Refusal("bad_request", "say how long the mute lasts")
        user, until = await order.find_user(self._users), self._end_after(order.duration_ms)

        def job(connection: Connection) -> list[Moderated]:
            self._timers.set(connection, self.mute_end.name, user["id"], until)
            family = _lock_target(connection, order, user["id"])
            _deactivate(connection, sanctions.c.user_id == user["id"], sanctions.c.kind == "mute")
            self._add(connection, order, user["id"], "mute", until)
            return read_news(connection, family)

        self._notices.tell(await self._store.write(job))
        return {"user": user, "until": until}

    async def unmute(self, order: Order) -> Acted:
        user = await order.find_user(self._users)

        def job(connection: Connection) -> list[Moderated]:
            family = _lock_target(connection, order, user["id"])
            mutes = (sanctions.c.user_id.in_(family), sanctions.c.kind == "mute")
            if not _deactivate(connection, *mutes):
                hint = "; if its owner has, lift that" if "bot_account" in user else ""
                raise Refusal("not_found", f"{user['name']} has no mute{hint}")
            self._log.add(connection, order, user["id"])
            return read_news(connection, family)

        self._notices.tell(await self._store.write(job))
        return {"user": user}

    async def ban(self, order: Order) -> Acted:
        user = await order.find_user(self._users)
        until = None if order.duration_ms is None else self._end_after(order.duration_ms)

        def job(connection: Connection) -> tuple[list[Moderated], list[Work]]:
            if until is not None:
                self._timers.set(connection, self.ban_end.name, user["id"], until)
            family = _lock_target(connection, order, user["id"])
            if order.by.is_playing(connection, user["id"]):
                raise Refusal("forbidden", "you cannot ban someone while you share a table")
            _deactivate(connection, sanctions.c.user_id == user["id"], sanctions.c.kind == "ban")
            self._add(connection, order, user["id"], "ban", until)
            connection.execute(update(users).where(users.c.id.in_(family)).values(banned=True))
            pending = [w for id in family for w in self._events.publish(connection, UserBanned(id))]
            return read_news(connection, family), pending

        news, pending = await self._store.write(job)
        self._notices.tell(news, banned=True)
        await self._events.deliver(pending)
        return {"user": user} if until is None else {"user": user, "until": until}

    async def unban(self, order: Order) -> Acted:
        user = await order.find_user(self._users)

        def job(connection: Connection) -> None:
            family = _lock_target(connection, order, user["id"])
            _deactivate(connection, sanctions.c.user_id.in_(family), sanctions.c.kind == "ban")
            banned = update(users).where(users.c.id.in_(family), users.c.banned)
            if connection.execute(banned.values(banned=False)).rowcount:
                self._log.add(connection, order, user["id"])

        await self._store.write(job)
        return {"user": user}

    async def _end(self, kind: SanctionKind, user: str) -> Effect:
        """A permanent ban sets no timer, so an earlier ban's may still run, and find nothing."""
        due = (sanctions.c.kind == kind, sanctions.c.ends_at <= self._clock.now())

        def effect(connection: Connection) -> None:
            # A guest who has signed in has taken the sanction along.
            holder = heir_of(connection, user) or user
            lock_with_bots(connection, holder)
            if _deactivate(connection, sanctions.c.user_id == holder, *due) and kind == "ban":
                _readmit(connection, holder)

        return effect

    def _end_after(self, duration_ms: int) -> int:
        if not SHORTEST_MS <= duration_ms <= LONGEST_MS:
            raise Refusal("bad_request", "a length of time must be from 1 second to 10 years")
        return self._clock.now() + duration_ms

    def _add(
        self,
        connection: Connection,
        order: Order,
        user: str,
        kind: SanctionKind,
        until: int | None = None,
    ) -> None:
        row = insert(sanctions).values(
            user_id=user,
            number=self._log.add(connection, order, user, ends_at=until),
            kind=kind,
            reason=order.reason,
            created_at=self._clock.now(),
            ends_at=until,
            active=True,
        )
        connection.execute(row)


def _lock_target(connection: Connection, order: Order, user: str) -> list[str]:
    """Returns the ids of the user and their bot accounts."""
    family = lock_with_bots(connection, user)
    if not family:
        raise Refusal("not_found", "that account has just been deleted")
    order.by.require_reach(connection, user)
    return family


def _deactivate(connection: Connection, *which: ColumnElement[bool]) -> int:
    active = update(sanctions).where(sanctions.c.active == true(), *which)
    return connection.execute(active.values(active=False)).rowcount


def _readmit(connection: Connection, user: str) -> None:
    """After a ban has run out. A bot account stays out if it or its owner has another ban."""
    owner = select(users.c.owner).where(users.c.id == user).scalar_subquery()
    if connection.scalar(select(users.c.banned).where(users.c.id == owner)):
        return
    own_ban = select(sanctions).where(
        sanctions.c.user_id == users.c.id, sanctions.c.active == true(), sanctions.c.kind == "ban"
    )
    family = (users.c.id == user) | (users.c.owner == user)
    connection.execute(update(users).where(family, ~own_ban.exists()).values(banned=False))
