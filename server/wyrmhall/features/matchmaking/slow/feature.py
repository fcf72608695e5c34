"""Declares the queue for games over days, and handles its requests."""

from functools import partial

from sqlalchemy import Connection

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.matchmaking.company import (
    keep_together,
    require_companions_room,
    with_party,
)
from wyrmhall.features.matchmaking.rows import TicketRows, fates_of
from wyrmhall.features.matchmaking.slow.matcher import MATCH_TIMER, SlowMatcher
from wyrmhall.features.matchmaking.slow.rows import (
    MAX_SLOW_TICKETS,
    SlowRows,
    SlowTicketsMoved,
    Waiting,
    queue_of,
)
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import hashed, unguessable
from wyrmhall.match.games import checked_options, find_game
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler, Events
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer, Timer, Timers
from wyrmhall.tables.offer import require_offered
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.directory import users
from wyrmhall.users.events import UserBanned
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall.users.locks import lock_users
from wyrmhall.users.parties import RosterChanged
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.matchmaking import (
    ListSlowTickets,
    QueuedSlow,
    QueueSlow,
    SlowTickets,
    SlowTicketsChanged,
    Unqueued,
    UnqueueSlow,
)

PARTY_TICKETS_PER_HOUR = 10
"""Each can start a game for members who are not there to object."""


class SlowQueueFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        events: Events,
        timers: Timers,
        cluster: Cluster,
        online: OnlineUsers,
        opener: TableOpener,
        quota: TableQuota,
        inbox: Inbox,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._store = store
        self._online = online
        self._quota = quota
        self._inbox = inbox
        self._rows = rows = SlowRows(clock, events)
        self._fates = fates = TicketRows(store, clock, quota)
        self._matcher = SlowMatcher(clock, store, timers, opener, quota, inbox, rows, fates)
        unit = "searches an hour for a party's games over days"
        self._for_parties = RateLimit(
            cluster, settings, "slow_party", PARTY_TICKETS_PER_HOUR, HOUR_MS, unit
        )

    def declare(self) -> Feature:
        return Feature(
            requests={
                QueueSlow: self._enter,
                UnqueueSlow: self._leave,
                ListSlowTickets: self._list,
            },
            events=[
                EventHandler("matchmaking.tell_slow", SlowTicketsMoved, self._tell),
                EventHandler("matchmaking.unqueue_slow", UserBanned, self._banned),
                EventHandler("matchmaking.unqueue_slow_party", RosterChanged, self._party_changed),
            ],
            timers=[
                Timer(MATCH_TIMER, self._matcher.match),
                RepeatingTimer("matchmaking.expire_slow", HOUR_MS, self._expire),
            ],
        )

    async def _enter(self, session: Session, request: QueueSlow) -> QueuedSlow:
        user, game, now = session.me["id"], find_game(request.game), self._clock.now()
        ticket = Ticket(
            id=hashed(f"{user} {request.key}")[:20] if request.key else unguessable(),
            user=session.me,
            game=game.id,
            seats=request.seats,
            options=checked_options(game, request.seats, request.options),
            rating=0,
            since=now,
            allow_bots=request.allow_bots,
            alone=request.alone,
        )
        if (earlier := await self._store.read(partial(self._earlier, ticket=ticket))) is not None:
            return earlier
        require_offered(self._settings, game.id)
        ticket = await self._store.read(partial(with_party, ticket=ticket))
        await require_companions_room(self._quota, ticket)
        await self._quota.spend_new_table(user)
        if ticket.party:
            await self._for_parties.spend(user)
        expires_at = now + self._settings.slow_waiting_ms
        new = Waiting(ticket, request.days, queue_of(ticket, request.days), expires_at)
        return await self._store.write(partial(self._add, new=new))

    def _earlier(self, connection: Connection, ticket: Ticket) -> QueuedSlow | None:
        """The answer to a request that has been sent before."""
        for each in self._rows.queued_by(connection, ticket.user["id"]):
            if each.ticket.id == ticket.id:
                return {"ticket": each.shown()}
        if ticket.id not in (fates := fates_of(connection, [ticket.id])):
            return None
        place = fates[ticket.id]
        return {"table": place.table} if place else {}

    def _add(self, connection: Connection, new: Waiting) -> QueuedSlow:
        """It replaces the user's ticket in the same queue."""
        ticket = new.ticket
        self._matcher.wake(connection, new.queue)
        if len(lock_users(connection, users.c.id.in_(ticket.ids))) < len(ticket.ids):
            raise Refusal("not_found", "the account has just been deleted")
        if (earlier := self._earlier(connection, ticket)) is not None:
            return earlier
        own = self._rows.queued_by(connection, ticket.user["id"])
        old = [each for each in own if each.queue == new.queue or not self._rows.stands(each)]
        if len(own) - len(old) >= MAX_SLOW_TICKETS:
            limit = f"you can look for {MAX_SLOW_TICKETS} games over days at once; stop one first"
            raise Refusal("rate_limited", limit)
        self._cancel(connection, old)
        self._rows.add(connection, new)
        keep_together(connection, ticket, new.expires_at)
        return {"ticket": new.shown()}

    async def _leave(self, session: Session, request: UnqueueSlow) -> Unqueued:
        def job(connection: Connection) -> Unqueued:
            own = self._rows.of_user(connection, session.me["id"])
            self._cancel(connection, [each for each in own if each.ticket.id == request.ticket])
            place = fates_of(connection, [request.ticket]).get(request.ticket)
            return {"table": place.table} if place else {}

        return await self._store.write(job)

    async def _list(self, session: Session, request: ListSlowTickets) -> SlowTickets:
        own = await self._store.read(partial(self._rows.of_user, user=session.me["id"]))
        return {"tickets": [each.shown() for each in own]}

    def _cancel(self, connection: Connection, gone: list[Waiting]) -> None:
        # The fates first and in order, as a match takes them.
        for ticket in sorted(each.ticket.id for each in gone):
            self._fates.cancel_in(connection, ticket)
        self._rows.remove(connection, gone)

    async def _tell(self, moved: SlowTicketsMoved) -> None:
        for user in moved.users:
            self._online.push(user, SlowTicketsChanged(type="slow_tickets_changed"))

    async def _banned(self, banned: UserBanned) -> Effect:
        return lambda connection: self._cancel(
            connection, self._rows.queued_by(connection, banned.user)
        )

    async def _party_changed(self, changed: RosterChanged) -> Effect:
        """The party's tickets are void already. This clears them away."""

        def effect(connection: Connection) -> None:
            tickets = self._rows.of_party(connection, changed.party)
            if void := [each for each in tickets if not self._rows.stands(each)]:
                self._cancel(connection, void)
                self._rows.events.emit(connection, SlowTicketsMoved(changed.users))

        return effect

    async def _expire(self) -> None:
        while expired := await self._store.read(self._rows.expired):
            await self._store.write(partial(self._give_up, expired=expired))
        await self._store.write(self._rows.sweep)

    def _give_up(self, connection: Connection, expired: list[Waiting]) -> None:
        self._cancel(connection, expired)
        fates = fates_of(connection, [each.ticket.id for each in expired])
        # One may have been matched at the last moment.
        for each in (each for each in expired if not fates[each.ticket.id]):
            item = NewItem(
                id=f"search_expired:{each.ticket.id}",
                kind="search_expired",
                words=f"Your search for {{game}}, at {each.pace}, has ended with no game.",
                game=each.ticket.game,
            )
            for user in each.ticket.ids:
                self._inbox.add(connection, user, item)
