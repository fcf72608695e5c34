"""Declares play, and takes a table's requests to it."""

from starlette.requests import Request
from starlette.types import ASGIApp

from wyrmhall.clock import MINUTE_MS
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.play.absences import AbsenceWatch
from wyrmhall.features.play.pending import PendingOrder
from wyrmhall.features.play.user_changes import UserChanges
from wyrmhall.gateway.arrivals import Arrivals, Rank
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import integer
from wyrmhall.gateway.http.streams import Streams
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import CallbackHandler, OnReply, Reply, Session
from wyrmhall.gateway.viewers.casts import Casts
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.gateway.viewers.viewer import Viewer
from wyrmhall.store.events import EventHandler
from wyrmhall.store.store import Store
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.orders import Call, GetSnapshot, PlayerOrder
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.refreshing import NameChanged
from wyrmhall.tables.router import Router
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.events import UserBanned, UserRenamed
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play


class PlayFeature:
    def __init__(
        self,
        tables: TableContext,
        store: Store,
        online: OnlineUsers,
        arrivals: Arrivals,
        router: Router,
        quota: TableQuota,
        fanout: Fanout,
        casts: Casts,
        streams: Streams,
    ) -> None:
        settings, cluster = tables.settings, tables.cluster
        self._settings = settings
        self._online = online
        self._arrivals = arrivals
        self._router = router
        self._quota = quota
        self._fanout = fanout
        self._casts = casts
        self._streams = streams
        self._hints = RateLimit(
            cluster, settings, "hints", settings.hints_per_minute, MINUTE_MS, "hints a minute"
        )
        self._order = CallbackHandler(self._submit)
        self._absences = AbsenceWatch(tables, router.local, fanout)
        self._changes = UserChanges(cluster, UserDirectory(store), Listings(store), router)

    def declare(self) -> Feature:
        return Feature(
            requests={
                play.Move: self._order,
                play.Undo: self._order,
                play.Ready: self._order,
                play.AddBot: self._order,
                play.Kick: self._order,
                play.Pause: self._order,
                play.Reclaim: self._order,
                play.Resign: self._order,
                play.Claim: self._order,
                play.Hint: self._hint,
                play.HandOver: self._hand_over,
                play.Join: self._join,
                play.Watch: self._watch,
                play.Unwatch: self._unwatch,
            },
            routes={play.GET_STREAM: self._get_stream},
            messages={NameChanged: self._changes.name_changed},
            events=[
                EventHandler("play.ban", UserBanned, self._changes.banned, lambda _: True),
                EventHandler("play.rename", UserRenamed, self._changes.renamed, lambda _: True),
            ],
            timers=[self._quota.hold_expiry],
            loops=[
                (2 * self._settings.tick_ms, self._absences.review),
                (2 * self._settings.tick_ms, self._casts.review),
            ],
            capabilities=["casters", "clocks", "delay", "spectator_view", "streams"],
        )

    def _submit(self, session: Session, order: PlayerOrder, on_reply: OnReply) -> None:
        pending = PendingOrder(self._fanout, session, order, on_reply)
        self._router.submit(Call(session.user, order, pending.answered))

    async def _hint(self, session: Session, request: play.Hint) -> Reply:
        await self._hints.spend(session.me["id"])
        return await self._order(session, request)

    async def _hand_over(self, session: Session, request: play.HandOver) -> Reply:
        """A table does not know who is connected, so that part of the rule is checked here."""
        seen = await self._router.ask(session.me, GetSnapshot(request.table))
        if seen.snapshot["public"].get("creator") == session.me["id"]:
            attendance = await self._fanout.presence.attendance(request.table)
            if request.seat in attendance.seats:
                raise Refusal("forbidden", f"the player in seat {request.seat} is connected")
        return await self._order(session, request)

    async def _join(self, session: Session, request: play.Join) -> play.Seated:
        async with self._quota.joining(session.me["id"], request.table):
            joined = await self._router.ask(session.me, request)
        await self._fanout.watch(session, request.table)
        return play.Seated(table=request.table, seat=joined.seat)

    async def _watch(self, session: Session, request: play.Watch) -> play.SeatNumber:
        """A new watch may load a table, which is the largest part of an arrival's work."""
        if request.table in session.watching:
            return await self._show(session, request)
        rank = Rank.RESUMING if session.first_watches else Rank.OTHER
        session.first_watches = max(0, session.first_watches - 1)
        async with self._arrivals.turn(session, rank):
            if not self._settings.no_rate_limits:
                self._require_room_to_watch(session.me["id"], request.table)
            return await self._show(session, request)

    async def _show(self, session: Session, request: play.Watch) -> play.SeatNumber:
        if request.view == "open":
            await self._casts.watch(session, request.table, session.me["id"], request.since)
            return {"seat": None}
        subscription = await self._fanout.watch(
            session, request.table, request.since, spectating=request.view == "spectator"
        )
        return {"seat": subscription.viewpoint.seat}

    def _require_room_to_watch(self, user: str, table: str) -> None:
        watched = {each for session in self._online.sessions(user) for each in session.watching}
        live = {each for each in watched if not self._fanout.is_over(each)}
        if len(live) >= (limit := self._settings.watches_per_user) and table not in live:
            raise Refusal("rate_limited", f"the limit is {limit} watched tables; unwatch one first")

    async def _unwatch(self, session: Session, request: play.Unwatch) -> None:
        self._fanout.unwatch(session, request.table)

    async def _get_stream(self, request: Request) -> ASGIApp:
        table = request.path_params["table"]
        since = integer(request.headers.get("Last-Event-ID") or None, "Last-Event-ID")

        async def begin(stream: Viewer) -> bool:
            subscription = await self._fanout.watch(stream, table, since)
            return not (self._fanout.is_over(table) and subscription.seq == since)

        return self._streams.response(begin, ends_with_table=True)
