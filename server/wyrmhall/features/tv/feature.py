"""Declares TV, and tells its followers which match is on."""

from functools import partial

from starlette.requests import Request
from starlette.types import ASGIApp

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.engine import installed_games
from wyrmhall.features.tv.director import Director, StandingOf
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.streams import Streams
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.gateway.viewers.feed import Feed
from wyrmhall.gateway.viewers.viewer import Viewer
from wyrmhall.match.games import find_game
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.live import LiveMatches
from wyrmhall_protocol.topics.tv import GET_TV_STREAM, Featured, Tv

RESULT_LINGERS = 3
"""A result has to be read, so TV stays on it this many times as long."""
RETURN_MS = 20_000
"""With nothing else to show, TV waits this long for the players of a deserted match."""


class TvFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        cluster: Cluster,
        fanout: Fanout,
        streams: Streams,
        standing_of: StandingOf,
    ) -> None:
        self._settings = settings
        self._clock = clock
        self._fanout = fanout
        self._streams = streams
        self._listings = Listings(store)
        self._director = Director(store, LiveMatches(store, cluster, clock), standing_of)
        self._feeds = {
            game: Feed[Featured](partial(self._read, game)) for game in installed_games()
        }
        self._lingering_since: dict[str, int] = {}
        """For each game whose TV is still on a match that is no longer the choice."""

    def declare(self) -> Feature:
        return Feature(
            requests={Tv: self._follow},
            routes={GET_TV_STREAM: self._get_stream},
            loops=[(self._settings.tick_ms, self._tick)],
        )

    async def _tick(self) -> None:
        for feed in self._feeds.values():
            await feed.tick()

    async def _read(self, game: str, shown: Featured | None) -> Featured:
        """TV lingers before it leaves a match, so that the result can be seen."""
        table = await self._director.choose(game)
        if shown is not None and shown["table"] not in (None, table):
            linger_ms = await self._linger_ms(shown["table"], table)
            now = self._clock.steady()
            if now < self._lingering_since.setdefault(game, now) + linger_ms:
                return shown
        self._lingering_since.pop(game, None)
        return Featured(type="tv", game=game, table=table)

    async def _linger_ms(self, leaving: str, following: str | None) -> int:
        linger_ms = self._settings.tv_linger_ms
        if "result" in await self._listings.find(leaving):
            return RESULT_LINGERS * linger_ms
        return linger_ms if following else max(linger_ms, RETURN_MS)

    async def _follow(self, session: Session, request: Tv) -> None:
        feed = self._feeds[find_game(request.game).id]
        if request.follow:
            await feed.follow(session)
        else:
            feed.unfollow(session)

    async def _get_stream(self, request: Request) -> ASGIApp:
        feed = self._feeds[find_game(request.path_params["game"]).id]

        async def begin(stream: Viewer) -> bool:
            await feed.follow(stream, partial(self._switch, stream))
            return True

        return self._streams.response(begin, ends_with_table=False)

    def _switch(self, stream: Viewer, featured: Featured) -> None:
        for table in list(stream.watching):
            self._fanout.unwatch(stream, table)
        if featured["table"]:
            self._fanout.watch_soon(stream, featured["table"])
