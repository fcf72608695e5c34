"""Declares the ladder: waiting for a game, the rounds that pair and umpire, and the standings."""

import contextlib
import logging
from collections.abc import AsyncIterator

from sqlalchemy import Connection
from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.ladder.pairing import Climber
from wyrmhall.features.ladder.results import Results
from wyrmhall.features.ladder.rows import LadderRows
from wyrmhall.features.ladder.scale import marks
from wyrmhall.features.ladder.seating import Seating, setup_for
from wyrmhall.features.ladder.umpire import Umpire
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import json_response
from wyrmhall.gateway.socket.session import Session
from wyrmhall.ids import unguessable
from wyrmhall.match.origin import QUEUE
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.timers import Timer, Timers
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.offer import require_offered
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.ladder import (
    GET_LADDER,
    Ladder,
    LadderJoin,
    LadderLeave,
    LadderMark,
    LadderPlace,
)
from wyrmhall_protocol.topics.play import Hint, Pause

ROUND_MS = 1000
REQUESTS_PER_MINUTE = 120
_ROUND = "ladder.round"
"""This timer is set only while a bot is waiting or playing, so an empty ladder costs nothing."""

log = logging.getLogger(__name__)


class LadderFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        timers: Timers,
        cluster: Cluster,
        rows: LadderRows,
        seating: Seating,
        umpire: Umpire,
        results: Results,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._timers = timers
        self._cluster = cluster
        self._rows = rows
        self._seating = seating
        self._umpire = umpire
        self._results = results
        self._tickets: dict[tuple[str, str], tuple[Session, str]] = {}
        """By user and game, the socket on this node that last joined, and its ticket."""
        unit = "requests about ladders a minute"
        self._rate = RateLimit(cluster, settings, "ladder", REQUESTS_PER_MINUTE, MINUTE_MS, unit)

    def declare(self) -> Feature:
        return Feature(
            requests={LadderJoin: self._join, LadderLeave: self._leave},
            routes={GET_LADDER: self._get_ladder},
            guards=[(Hint, self._not_on_a_ladder), (Pause, self._not_on_a_ladder)],
            events=[EventHandler("ladder.count", TableClosed, self._count, when=_may_be_a_bout)],
            timers=[Timer(_ROUND, self._round)],
            loops=[(self._settings.tick_ms, self._drop_closed_sockets)],
            capabilities=[] if self._settings.no_ladder else ["ladder"],
        )

    async def _join(self, session: Session, request: LadderJoin) -> LadderPlace:
        if self._settings.no_ladder:
            raise Refusal("forbidden", "this hall's ladder is switched off")
        user, game = await self._entrant(session, request.game)
        require_offered(self._settings, game)
        ticket, now = unguessable(), self._clock.now()

        def job(connection: Connection) -> LadderPlace:
            self._timers.set(connection, _ROUND, "", now)
            return self._rows.join(connection, user, game, ticket, now)

        try:
            return await self._rows.store.write(job)
        finally:
            # Also after a failure, since the write may have been stored all the same.
            self._tickets[user, game] = session, ticket

    async def _leave(self, session: Session, request: LadderLeave) -> LadderPlace:
        return await self._rows.leave(*await self._entrant(session, request.game))

    async def _entrant(self, session: Session, game: str) -> tuple[str, str]:
        if "bot_account" not in session.me:
            raise Refusal("forbidden", "only a bot account can play on a ladder")
        await self._rate.spend(session.me["id"])
        return session.me["id"], setup_for(game).game

    async def _drop_closed_sockets(self) -> None:
        for key, held in list(self._tickets.items()):
            session, ticket = held
            if session.closed:
                await self._rows.leave(*key, ticket)
                if self._tickets[key] is held:
                    del self._tickets[key]

    @contextlib.asynccontextmanager
    async def _not_on_a_ladder(
        self, session: Session, request: Hint | Pause
    ) -> AsyncIterator[None]:
        if "bot_account" in session.me and await self._rows.is_bout(request.table):
            raise Refusal("forbidden", "a ladder's game has no hints or pauses")
        yield

    async def _round(self, _: str) -> Effect:
        """Rounds may overlap on two nodes. The slots and the bots' rows decide each race."""
        running = await self._rows.bouts()
        for bout in running:
            try:
                await self._umpire.look_at(bout)
            except Refusal as refusal:
                log.warning("the ladder's table %s is out of reach: %s", bout.table, refusal)
        present = await self._present()
        if present:
            await self._seating.fill(present, running)
        if not (running or present):
            return None
        due_at = self._clock.now() + ROUND_MS
        return lambda connection: self._timers.set(connection, _ROUND, "", due_at)

    async def _present(self) -> list[Climber]:
        """It drops the waits whose nodes have died, and those that nothing here could serve."""
        climbers, present = await self._rows.climbers(), []
        online = set(await self._cluster.online([bot.user["id"] for bot in climbers]))
        for bot in climbers:
            if bot.user["id"] in online and self._pairs(bot.game):
                present.append(bot)
            elif bot.due_at is not None:
                await self._rows.leave(bot.user["id"], bot.game)
        return present

    def _pairs(self, game: str) -> bool:
        try:
            setup_for(game)
        except Refusal:
            return False
        return self._settings.offers(game) and not self._settings.no_ladder

    async def _count(self, closed: TableClosed) -> Effect:
        return lambda connection: self._results.count(connection, closed.table, closed)

    async def _get_ladder(self, request: Request) -> Response:
        game = setup_for(request.path_params["game"]).game
        ladder = Ladder(
            open=self._pairs(game),
            rungs=await self._rows.best(game),
            marks=[LadderMark(level=level, rating=rating) for level, rating in marks(game).items()],
        )
        return json_response(ladder)


def _may_be_a_bout(closed: TableClosed) -> bool:
    return closed.origin == QUEUE and not closed.rated and len(closed.players) <= 2
