"""Declares the lobby, and serves its lists of tables."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.lobby.catalogue import get_game_schema, get_games
from wyrmhall.features.lobby.creation import TableCreation
from wyrmhall.features.lobby.networks import Networks
from wyrmhall.features.lobby.push import BusiestQueues, LobbyPush
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.responses import game_filter, json_response, page_response, paging
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.gateway.viewers.feed import Feed
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.store import Store
from wyrmhall.tables.invited import InvitedChanged
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.tables.reserved_seats import ReservedSeats
from wyrmhall.users.directory import UserDirectory
from wyrmhall.users.inbox import Inbox
from wyrmhall_protocol.topics import lobby
from wyrmhall_protocol.topics.challenges import Challenge
from wyrmhall_protocol.topics.matchmaking import Queue
from wyrmhall_protocol.topics.play import Join

OWN_TABLES_SHOWN = 100


class LobbyFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        cluster: Cluster,
        users: UserDirectory,
        listings: Listings,
        opener: TableOpener,
        quota: TableQuota,
        fanout: Fanout,
        busiest_queues: BusiestQueues,
        inbox: Inbox,
    ) -> None:
        self._settings = settings
        self._store = store
        self._cluster = cluster
        self._listings = listings
        self._push = push = LobbyPush(clock, store, cluster, busiest_queues)
        self._reserved = ReservedSeats(settings, cluster, inbox)
        self._creation = TableCreation(store, users, opener, quota, fanout, self._reserved)
        self._feed: Feed[lobby.LobbyFeed] = Feed(push.read, push.tailor)

    def declare(self) -> Feature:
        noting = Networks(self._store).noting
        noted = () if self._settings.no_rate_limits else (lobby.Create, Challenge, Join, Queue)
        return Feature(
            requests={
                lobby.Create: self._creation.create,
                lobby.Lobby: self._follow,
                lobby.MyTables: self._my_tables,
            },
            routes={
                lobby.GET_GAMES: partial(get_games, self._settings),
                lobby.GET_GAME_SCHEMA: get_game_schema,
                lobby.GET_TABLES: self._get_tables,
                lobby.GET_TABLE: self._get_table,
            },
            guards=[(request, noting) for request in noted],
            events=[EventHandler("lobby.reserved_seats", InvitedChanged, self._reserved.withdraw)],
            loops=[(self._settings.tick_ms, self._tick)],
            capabilities=["private_tables"],
        )

    async def _tick(self) -> None:
        before = self._push.barred
        await self._feed.tick()
        if (now := self._push.barred) != before:
            self._feed.resend({user for user in before | now if before.get(user) != now.get(user)})

    async def _follow(self, session: Session, request: lobby.Lobby) -> None:
        if request.follow:
            await self._feed.follow(session)
        else:
            self._feed.unfollow(session)

    async def _my_tables(self, session: Session, request: lobby.MyTables) -> lobby.OwnTables:
        return {"tables": await self._listings.own(session.me["id"], OWN_TABLES_SHOWN)}

    async def _get_tables(self, request: Request) -> Response:
        status, (limit, after) = request.query_params.get("status"), paging(request)
        statuses = ["waiting", "playing"] if status is None else [status]
        found = await self._listings.page(statuses, limit, game=game_filter(request), after=after)
        return page_response("tables", *found)

    async def _get_table(self, request: Request) -> Response:
        return json_response(await self._listings.find(request.path_params["table"]))
