"""Declares TV, and tells its followers which match is on."""

from functools import partial

from starlette.requests import Request
from starlette.types import ASGIApp

from wyrmhall.clock import MINUTE_MS, Clock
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
from wyrmhall_protocol.topics.tv import GET_TV_STREAM, Featured, Tv

STALLED_MS = 3 * MINUTE_MS
"""After this long without a move TV moves on, so that nobody can keep it by sitting still."""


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
        self._director = Director(store, cluster, standing_of)
        self._feeds = {
            game: Feed[Featured](partial(self._read, game)) for game in installed_games()
        }
        self._moves_on_at: dict[str, int] = {}
        """For each game whose TV lingers on a match, when it shows the next."""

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
        table = await self._director.choose(game, self._clock.now() - STALLED_MS)
        chosen = Featured(type="tv", game=game, table=table)
        if shown is not None and shown["table"] and chosen != shown:
            now = self._clock.now()
            if now < self._moves_on_at.setdefault(game, now + self._settings.tv_linger_ms):
                return shown
        self._moves_on_at.pop(game, None)
        return chosen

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
