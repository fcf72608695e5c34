"""Declares the desk, and tells a user's devices and overlays that theirs has changed."""

from collections.abc import Awaitable, Callable
from functools import partial

from wyrmhall.background import Background
from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.guesses import Guesses
from wyrmhall.cluster.messages import Message
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.desk.connected import ConnectedOverlays
from wyrmhall.features.desk.controls import Controls
from wyrmhall.features.desk.footage import Footage
from wyrmhall.features.desk.overlay import Overlay
from wyrmhall.features.desk.rows import DeskRows, delete_key
from wyrmhall.features.desk.scenes import TournamentOf
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.http.streams import Streams
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.settings import Settings
from wyrmhall.store.events import EventHandler
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.users.events import UserBanned
from wyrmhall_protocol.topics import desk

CHANGES_PER_MINUTE = 600


class DeskMoved(Message):
    user: str


class DeskFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        background: Background,
        store: Store,
        cluster: Cluster,
        online: OnlineUsers,
        streams: Streams,
        footage: Footage,
        tournament_of: TournamentOf,
        token_is_valid: Callable[[str], Awaitable[bool]],
    ) -> None:
        self._settings = settings
        self._background = background
        self._cluster = cluster
        self._online = online
        rows, unit = DeskRows(store), "changes to your desk a minute"
        changes = RateLimit(cluster, settings, "desk", CHANGES_PER_MINUTE, MINUTE_MS, unit)
        self._controls = Controls(
            rows, footage, changes, tournament_of, token_is_valid, self._announce
        )
        self._overlays = ConnectedOverlays(
            rows,
            streams,
            Guesses(cluster, settings),
            lambda owned: Overlay(owned, clock, background, footage, tournament_of),
        )

    def declare(self) -> Feature:
        controls = self._controls
        return Feature(
            requests={
                desk.GetDesk: controls.get,
                desk.DeskShow: controls.show,
                desk.DeskSeek: controls.seek,
                desk.DeskSet: controls.set,
                desk.DeskRevoke: controls.revoke,
            },
            routes={desk.GET_OVERLAY_STREAM: self._overlays.get_stream},
            messages={DeskMoved: self._moved},
            events=[EventHandler("desk.ban", UserBanned, _revoke_for_good)],
            loops=[(self._settings.tick_ms, self._overlays.tick)],
        )

    def _announce(self, user: str, changed: desk.Desk) -> None:
        self._cluster.broadcast(DeskMoved(user))
        self._online.push(user, desk.DeskChanged(type="desk_changed", version=changed["version"]))

    def _moved(self, news: DeskMoved) -> None:
        self._background.spawn(self._overlays.refresh_user(news.user))


async def _revoke_for_good(event: UserBanned) -> Effect:
    """Otherwise the key would work again once the ban was over."""
    return partial(delete_key, user=event.user)
