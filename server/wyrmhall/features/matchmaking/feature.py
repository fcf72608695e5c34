"""Declares matchmaking, handles its requests, and requeues after a failed ready check."""

from collections.abc import Awaitable, Callable
from functools import partial
from statistics import fmean

from msgspec.structs import replace

from wyrmhall.background import Background
from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.matchmaking.company import keep_together, require_companions_room, with_party
from wyrmhall.features.matchmaking.counts import QueueCounts
from wyrmhall.features.matchmaking.dodges import Dodges
from wyrmhall.features.matchmaking.holder import TicketHolder
from wyrmhall.features.matchmaking.matcher import ROUND_MS, Matcher
from wyrmhall.features.matchmaking.queue import TicketQueue
from wyrmhall.features.matchmaking.requeueing import Requeueing, failed_ready_check
from wyrmhall.features.matchmaking.rows import TicketRows
from wyrmhall.features.matchmaking.tickets import (
    PartyQueued,
    Ticket,
    TicketCancelled,
    TicketMatched,
    TicketQueued,
)
from wyrmhall.features.matchmaking.vetoes import Vetoes
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.ids import unguessable
from wyrmhall.match.games import checked_options, find_game
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.offer import require_offered
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.events import GuestCarried, UserBanned
from wyrmhall.users.parties import IDLE_MS, RosterChanged
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.matchmaking import (
    FindTicket,
    FoundTicket,
    Queue,
    Queued,
    Unqueue,
    Unqueued,
)


class MatchmakingFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        background: Background,
        store: Store,
        cluster: Cluster,
        online: OnlineUsers,
        opener: TableOpener,
        quota: TableQuota,
        fanout: Fanout,
        rating_in: Callable[[User, str], Awaitable[int]],
    ) -> None:
        self._tick_ms = settings.tick_ms
        self._settings = settings
        self._clock = clock
        self._background = background
        self._store = store
        self._cluster = cluster
        self._quota = quota
        self._rating_in = rating_in
        self._rows = TicketRows(store, clock, quota)
        self._holder = holder = TicketHolder(online, fanout)
        self._queue = TicketQueue(
            clock, background, store, cluster, online, holder, quota, self._rows
        )
        self.busiest = QueueCounts(clock, cluster, self._queue.pool).busiest
        self._dodges = Dodges(settings, clock, store)
        self._vetoes = Vetoes(clock, store, self._dodges)
        self._requeueing = Requeueing(
            store, online, self._queue, self._rows, self._dodges, self._vetoes
        )
        self.blocks_changed = self._vetoes.forget
        self._matcher = Matcher(clock, cluster, opener, self._queue, self._rows, self._vetoes)

    def declare(self) -> Feature:
        queue, holder, requeue = self._queue, self._holder, self._requeueing.requeue
        return Feature(
            requests={Queue: self._enter, Unqueue: self._leave, FindTicket: self._find},
            messages={
                TicketQueued: holder.on_queued,
                PartyQueued: holder.on_queued,
                TicketMatched: holder.on_matched,
                TicketCancelled: holder.on_cancelled,
            },
            events=[
                EventHandler("matchmaking.requeue", TableClosed, requeue, when=failed_ready_check),
                EventHandler("matchmaking.unqueue", UserBanned, self._unqueue),
                EventHandler("matchmaking.unqueue_guest", GuestCarried, self._unqueue_guest),
                EventHandler("matchmaking.unqueue_party", RosterChanged, self._recheck),
            ],
            timers=[
                RepeatingTimer("matchmaking.forget_tickets", HOUR_MS, self._rows.forget_old),
                RepeatingTimer("matchmaking.forget_dodges", HOUR_MS, self._dodges.forget_old),
            ],
            loops=[
                (self._tick_ms, queue.repair),
                (self._tick_ms, self._vetoes.forget_old),
                (ROUND_MS, self._matcher.run_round),
            ],
            on_offline=[queue.user_went_offline],
        )

    def stop_searching(self, user: str) -> None:
        """End the live search of a user on this node, who has been given a game elsewhere."""
        if user in self._holder.held:
            self._background.spawn(self._queue.leave(user))

    async def _enter(self, session: Session, request: Queue) -> Queued:
        user, game = session.me, find_game(request.game)
        require_offered(self._settings, game.id)
        ticket = Ticket(
            id=unguessable(),
            user=user,
            game=game.id,
            seats=request.seats,
            options=checked_options(game, request.seats, request.options),
            rating=0,
            since=0,
            allow_bots=request.allow_bots,
            fill_after_ms=request.fill_after_ms,
            fill_level=request.fill_level,
            keep=request.keep,
            alone=request.alone,
        )
        ticket = await self._store.read(partial(with_party, ticket=ticket))
        if ticket.party:
            await self._gather_party(ticket)
        await self._quota.spend_new_table(user["id"])
        await self._dodges.require_few_unanswered(ticket)
        wait_ms = await self._dodges.wait_left(ticket.ids)
        ticket = replace(
            ticket,
            rating=round(fmean([await self._rating_in(each, game.id) for each in ticket.users])),
            since=self._clock.now() + wait_ms,
            playing=await self._rows.games_of(ticket.ids) if request.keep else (),
        )
        await self._queue.enter(ticket)
        return {"wait_ms": wait_ms} if wait_ms else {}

    async def _gather_party(self, ticket: Ticket) -> None:
        online = await self._cluster.online(ticket.ids)
        for each in ticket.companions:
            if each["id"] not in online:
                raise Refusal(
                    "forbidden", f"your party cannot search while {each['name']} is offline"
                )
        await require_companions_room(self._quota, ticket)
        until = self._clock.now() + IDLE_MS
        await self._store.write(partial(keep_together, ticket=ticket, until=until))

    async def _leave(self, session: Session, request: Unqueue) -> Unqueued:
        place = await self._queue.leave(session.me["id"])
        return {} if place is None else {"table": place.table}

    async def _find(self, session: Session, request: FindTicket) -> FoundTicket:
        if ticket := await self._queue.find(session.me["id"]):
            return {"ticket": ticket.shown()}
        if request.last is None:
            return {}
        spent = await self._rows.spent([request.last])
        if request.last not in spent:
            return {"lost": True}
        place = spent[request.last]
        return {} if place is None else {"table": place.table}

    async def _unqueue(self, banned: UserBanned) -> None:
        await self._queue.leave(banned.user)

    async def _unqueue_guest(self, carried: GuestCarried) -> None:
        await self._queue.leave(carried.guest)

    async def _recheck(self, changed: RosterChanged) -> None:
        await self._queue.recheck(changed.users)
