"""Declares matchmaking, handles its requests, and requeues after a failed ready check."""

from collections.abc import Awaitable, Callable

from wyrmhall.background import Background
from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.matchmaking.counts import QueueCounts
from wyrmhall.features.matchmaking.dodges import Dodges
from wyrmhall.features.matchmaking.holder import TicketHolder
from wyrmhall.features.matchmaking.matcher import ROUND_MS, Matcher
from wyrmhall.features.matchmaking.queue import TicketQueue
from wyrmhall.features.matchmaking.requeueing import Requeueing, failed_ready_check
from wyrmhall.features.matchmaking.rows import TicketRows
from wyrmhall.features.matchmaking.tickets import (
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
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.events import GuestCarried, UserBanned
from wyrmhall_protocol.documents import User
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
        self._clock = clock
        self._quota = quota
        self._rating_in = rating_in
        self._rows = TicketRows(store, clock, quota)
        self._holder = holder = TicketHolder(online, fanout)
        self._queue = TicketQueue(clock, background, cluster, online, holder, quota, self._rows)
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
                TicketMatched: holder.on_matched,
                TicketCancelled: holder.on_cancelled,
            },
            events=[
                EventHandler("matchmaking.requeue", TableClosed, requeue, when=failed_ready_check),
                EventHandler("matchmaking.unqueue", UserBanned, self._unqueue),
                EventHandler("matchmaking.unqueue_guest", GuestCarried, self._unqueue_guest),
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

    async def _enter(self, session: Session, request: Queue) -> Queued:
        user, game = session.me, find_game(request.game)
        options = checked_options(game, request.seats, request.options)
        await self._quota.spend_new_table(user["id"])
        await self._dodges.require_few_unanswered(user["id"])
        wait_ms = await self._dodges.wait_left(user["id"])
        ticket = Ticket(
            id=unguessable(),
            user=user,
            game=game.id,
            seats=request.seats,
            options=options,
            rating=await self._rating_in(user, game.id),
            since=self._clock.now() + wait_ms,
            allow_bots=request.allow_bots,
            fill_after_ms=request.fill_after_ms,
            fill_level=request.fill_level,
            keep=request.keep,
            playing=await self._rows.games_of(user["id"]) if request.keep else (),
        )
        await self._queue.enter(ticket)
        return {"wait_ms": wait_ms} if wait_ms else {}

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
