"""Puts the gateway's parts together, and serves what the features declare."""

from starlette.routing import Route
from starlette.types import ASGIApp

from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.gateway.admission import Admission
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.admin import AdminGuard
from wyrmhall.gateway.http.app import make_http_app
from wyrmhall.gateway.http.declared import checking_query
from wyrmhall.gateway.http.plug_in_files import plug_in_files_route
from wyrmhall.gateway.http.segment_route import SegmentRoute
from wyrmhall.gateway.http.streams import Streams
from wyrmhall.gateway.socket.connection import SocketContext
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.reader import RequestReader
from wyrmhall.gateway.socket.session import Handler
from wyrmhall.gateway.socket.sockets import Sockets
from wyrmhall.gateway.viewers.audience import NodeAudience
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.health.monitor import Health
from wyrmhall.match.games import find_game
from wyrmhall.settings import Settings
from wyrmhall.tables.router import Router
from wyrmhall_protocol.codecs import CODECS
from wyrmhall_protocol.messages import Request


class Gateway:
    http_app: ASGIApp

    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        background: Background,
        cluster: Cluster,
        health: Health,
        router: Router,
        audience: NodeAudience,
    ) -> None:
        self._settings = settings
        self._background = background
        self._handlers: dict[type[Request], Handler] = {}
        self.admission = Admission(settings, clock, health)
        self.online = OnlineUsers(cluster)
        self.fanout = Fanout(settings, cluster, router, audience)
        self.streams = Streams(settings, clock, self.admission, self.fanout)
        readers = {codec: RequestReader(codec, settings.frame_limits) for codec in CODECS.values()}
        self.sockets = Sockets(
            SocketContext(
                settings,
                clock,
                background,
                self.fanout,
                self._handlers,
                readers,
                self.admission,
                self.online,
            )
        )
        health.on_sending_away.append(lambda: self.ask_to_reconnect("this node cannot serve"))

    def install(self, declared: Feature, admin: AdminGuard) -> None:
        self._handlers.update(declared.requests)
        self.online.on_offline += declared.on_offline
        endpoints = {at: checking_query(at, serve) for at, serve in declared.routes.items()}
        for guard in declared.route_guards:
            endpoints = {route: guard(route, endpoint) for route, endpoint in endpoints.items()}
        routes: list[Route] = [
            SegmentRoute(at.path, serve, methods=[at.method]) for at, serve in endpoints.items()
        ]
        routes += [admin.protect(*each) for each in declared.admin_routes.items()]
        routes.append(plug_in_files_route(find_game))
        self.http_app = make_http_app(self._settings, self.admission, routes)

    def start(self) -> None:
        for step in (self.sockets.tick, self.fanout.tick, self.fanout.presence.tick):
            self._background.every(self._settings.tick_ms, step)
        self._background.every(self._settings.cleanup_ms, self.admission.forget_idle)

    def ask_to_reconnect(self, reason: str) -> None:
        self.streams.end_all()
        self.sockets.ask_to_reconnect(reason)
