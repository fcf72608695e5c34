"""Declares the limits of docs/conduct.md that guard other features' requests."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import Any

from starlette.requests import Request

from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.cluster.turns import Turns
from wyrmhall.features.conduct import bothers
from wyrmhall.features.conduct.own_tables import bot_only_tables, open_seats_taken
from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.session import Session
from wyrmhall.match.answers import SnapshotAnswer
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.orders import GetSnapshot
from wyrmhall.tables.router import Router
from wyrmhall.tables.seating_locks import SeatingLocks
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.messages import AtTable
from wyrmhall_protocol.topics import accounts, play, replays, seating

# For one user at one table.
JOINS_IN_TEN_MINUTES = 8
SETUP_CHANGES_PER_MINUTE = 20
PAUSES_PER_HOUR = 5
UNDOS_IN_TEN_MINUTES = 40
# For one user.
OPEN_SEATS_PER_MINUTE = 12
MAX_OPEN_SEATS = 4
MAX_BOT_ONLY_TABLES = 8
RENAMES_PER_HOUR = 20
# For one address, and each of a node's workers.
JOBS_AT_ONCE = 2

Bothers = Callable[[str, Any, SnapshotAnswer], bool]


class ConductFeature:
    """Only requests that succeed are counted, and past a limit only those that bother are refused.

    The table is looked at only then, so a request within its limit costs one count.
    """

    def __init__(self, settings: Settings, store: Store, cluster: Cluster, router: Router) -> None:
        self._settings = settings
        self._store = store
        self._cluster = cluster
        self._router = router
        self._rate = partial(RateLimit, cluster, settings)
        self._seating = SeatingLocks(cluster, router, "seating")
        self._hints = Turns(JOBS_AT_ONCE * settings.workers)
        self._replays = Turns(JOBS_AT_ONCE * settings.workers)

    def declare(self) -> Feature:
        if self._settings.no_rate_limits:
            return Feature()
        rate, ten_minutes = self._rate, 10 * MINUTE_MS
        joins = rate("joins", JOINS_IN_TEN_MINUTES, ten_minutes, "changes of seat in ten minutes")
        readies = rate("readies", SETUP_CHANGES_PER_MINUTE, MINUTE_MS, "confirmations a minute")
        bots = rate("bots", SETUP_CHANGES_PER_MINUTE, MINUTE_MS, "bots added in a minute")
        pauses = rate("pauses", PAUSES_PER_HOUR, HOUR_MS, "pauses an hour in a game with others")
        undos = rate("undos", UNDOS_IN_TEN_MINUTES, ten_minutes, "undos in ten minutes")
        seats = rate("seats", OPEN_SEATS_PER_MINUTE, MINUTE_MS, "open tables joined in a minute")
        renames = rate("renames", RENAMES_PER_HOUR, HOUR_MS, "new names an hour")
        return Feature(
            guards=[
                (play.Join, partial(self._at_one_table, joins, bothers.changes_the_seating)),
                (play.Join, partial(self._joining, seats)),
                (play.Resign, self._resigning),
                (play.Join, self._taking_a_seat),
                (seating.MayJoin, partial(self._asking_to_join, joins, seats)),
                (play.Ready, partial(self._at_one_table, readies, bothers.changes_the_seating)),
                (play.AddBot, partial(self._at_one_table, bots, bothers.changes_the_seating)),
                (play.AddBot, self._adding_a_bot),
                (play.Pause, partial(self._pausing, pauses)),
                (play.Undo, partial(self._at_one_table, undos, bothers.takes_back_a_move)),
                (accounts.Rename, partial(self._renaming, renames)),
                (play.Hint, self._hinting),
                (replays.GET_FRAMES, self._replaying),
            ]
        )

    # Rates

    def _at_one_table(
        self, rate: RateLimit, bothering: Bothers, session: Session, request: AtTable
    ) -> AbstractAsyncContextManager[None]:
        whose = f"{session.me['id']}:{request.table}"
        return rate.counting(whose, partial(self._bothers, bothering, session, request))

    def _joining(
        self, rate: RateLimit, session: Session, request: play.Join
    ) -> AbstractAsyncContextManager[None]:
        return rate.counting(session.me["id"], partial(self._spoils_tables, session, request))

    @asynccontextmanager
    async def _asking_to_join(
        self, joins: RateLimit, seats: RateLimit, session: Session, request: seating.MayJoin
    ) -> AsyncIterator[None]:
        """The limits on `join`, once the table itself has no objection."""
        yield
        user = session.me["id"]
        bothering = partial(self._bothers, bothers.changes_the_seating, session, request)
        await joins.require_room(f"{user}:{request.table}", bothering)
        await seats.require_room(user, partial(self._spoils_tables, session, request))
        await self._require_few_open_seats(session, request)

    async def _spoils_tables(self, session: Session, request: AtTable) -> bool:
        """A program that plays its games to their end spoils none, however quick it is."""
        user = session.me["id"]
        if not await self._bothers(bothers.takes_an_open_seat, session, request):
            return False
        if await self._count_resignations(user, 0):
            return True
        return len(await Listings(self._store).unfinished(user)) >= MAX_OPEN_SEATS

    @asynccontextmanager
    async def _resigning(self, session: Session, request: play.Resign) -> AsyncIterator[None]:
        user = session.me["id"]
        yield
        with suppress(Refusal):
            await self._count_resignations(user, 1)

    async def _count_resignations(self, user: str, step: int) -> int:
        return await self._cluster.count(f"resignations:{user}", MINUTE_MS, step)

    def _pausing(
        self, rate: RateLimit, session: Session, request: play.Pause
    ) -> AbstractAsyncContextManager[None]:
        if not request.paused:
            return nullcontext()
        return self._at_one_table(rate, bothers.stops_the_game, session, request)

    def _renaming(
        self, rate: RateLimit, session: Session, request: accounts.Rename
    ) -> AbstractAsyncContextManager[None]:
        resent = request.name == session.me["name"]
        return nullcontext() if resent else rate.counting(session.me["id"])

    async def _bothers(self, bothering: Bothers, session: Session, request: AtTable) -> bool:
        seen = await self._router.ask(session.me, GetSnapshot(request.table))
        return bothering(session.me["id"], request, seen)

    # Counts

    @asynccontextmanager
    async def _taking_a_seat(self, session: Session, request: play.Join) -> AsyncIterator[None]:
        async with self._seating.of(session.me["id"], session.me, request.table):
            await self._require_few_open_seats(session, request)
            yield

    async def _require_few_open_seats(self, session: Session, request: AtTable) -> None:
        at_limit = await open_seats_taken(self._store, session.me["id"]) >= MAX_OPEN_SEATS
        if at_limit and await self._bothers(bothers.takes_an_open_seat, session, request):
            limit = f"you can wait at {MAX_OPEN_SEATS} open tables at most; leave one first"
            raise Refusal("rate_limited", limit)

    @asynccontextmanager
    async def _adding_a_bot(self, session: Session, request: play.AddBot) -> AsyncIterator[None]:
        """A game of bots alone keeps the workers busy with nobody to set its pace."""
        user = session.me["id"]
        async with self._seating.of(user, session.me, request.table):
            at_limit = await bot_only_tables(self._store, user) >= MAX_BOT_ONLY_TABLES
            if at_limit and await self._bothers(bothers.seats_only_bots, session, request):
                limit = f"the limit is {MAX_BOT_ONLY_TABLES} games at once between bots alone"
                raise Refusal("rate_limited", limit)
            yield

    # Turns at the workers, whose own queues would otherwise be one address's to fill

    def _hinting(self, session: Session, request: play.Hint) -> AbstractAsyncContextManager[None]:
        return self._hints.of(limit_key(session.address))

    def _replaying(self, request: Request) -> AbstractAsyncContextManager[None]:
        return self._replays.of(limit_key(request.state.address))
