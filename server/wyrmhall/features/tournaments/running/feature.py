"""Declares the running of tournaments."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from wyrmhall.background import Background
from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.tournaments.changes import STEP, Changes
from wyrmhall.features.tournaments.organising.roster import RatingsIn
from wyrmhall.features.tournaments.running.announcing import Announcer
from wyrmhall.features.tournaments.running.check_in import CheckIn
from wyrmhall.features.tournaments.running.news import News, NewsDue
from wyrmhall.features.tournaments.running.notices import Notices, PartsChanged, Seated
from wyrmhall.features.tournaments.running.opening import Opening
from wyrmhall.features.tournaments.running.orders import TableOrders
from wyrmhall.features.tournaments.running.outages import Outages
from wyrmhall.features.tournaments.running.pairer import Pairer
from wyrmhall.features.tournaments.running.progress import Progress
from wyrmhall.features.tournaments.running.results import Results, is_of_a_tournament
from wyrmhall.features.tournaments.running.start import Starter
from wyrmhall.features.tournaments.running.step import Steps
from wyrmhall.features.tournaments.running.stepper import Nudge, Stepper
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.health.uptime import Uptime
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.store import Store
from wyrmhall.store.timers import RepeatingTimer, Timer, Timers
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.router import Router
from wyrmhall.users.inbox import Inbox
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.accounts import Hello
from wyrmhall_protocol.topics.organising import TournamentStart
from wyrmhall_protocol.topics.tournaments import TournamentCheckIn


class RunningFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        background: Background,
        store: Store,
        timers: Timers,
        cluster: Cluster,
        uptime: Uptime,
        router: Router,
        opener: TableOpener,
        inbox: Inbox,
        notices: Notices,
        ratings_in: RatingsIn,
    ) -> None:
        self._tick_ms = settings.tick_ms
        self._notices = notices
        self._stepper = Stepper(clock, background, timers, cluster, lambda each: steps.take(each))
        self.changes = changes = Changes(clock, timers, self._stepper.nudge)
        """Whoever changes a tournament through this has a step follow at once."""
        self._news = news = News(store, inbox.events, cluster, inbox, notices)
        self._starter = Starter(clock, store, changes, news, ratings_in, settings.offers)
        self._results = Results(clock, changes, inbox, notices)
        self._check_in = CheckIn(clock, store, changes, inbox)
        self._pairer = Pairer(clock, store)
        self._outages = Outages(store, uptime, changes)
        steps = Steps(
            clock,
            store,
            timers,
            cluster,
            self._starter,
            self._pairer,
            Progress(clock, notices, news),
            Opening(clock, store, opener, notices),
            Announcer(clock, store, cluster, inbox, notices),
            self._results,
            TableOrders(router),
            news,
            self._outages,
        )

    def declare(self) -> Feature:
        notices, on_closed = self._notices, self._results.on_closed
        return Feature(
            requests={TournamentCheckIn: self._check_in.handle},
            guards=[(TournamentStart, self._starting), (Hello, self._greeting)],
            messages={
                Nudge: self._stepper.on_nudge,
                Seated: notices.on_seated,
                PartsChanged: notices.on_changed,
            },
            events=[
                EventHandler("tournaments.result", TableClosed, on_closed, is_of_a_tournament),
                EventHandler("tournaments.news", NewsDue, self._news.tell),
            ],
            timers=[
                Timer(STEP, self._stepper.on_timer),
                RepeatingTimer("tournaments.outages", HOUR_MS, self._outages.make_up_for_all),
            ],
            loops=[(self._tick_ms, notices.repair)],
            on_close=[self._pairer.close],
        )

    @asynccontextmanager
    async def _starting(self, session: Session, request: TournamentStart) -> AsyncIterator[None]:
        """Start before the reply. If that fails, the step that was asked for does it."""
        yield
        with suppress(Refusal):
            await self._starter.start(request.tournament)

    @asynccontextmanager
    async def _greeting(self, session: Session, request: Hello) -> AsyncIterator[None]:
        yield
        self._notices.greet(session)
