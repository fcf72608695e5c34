"""Declares chat, and handles its requests."""

from collections.abc import Awaitable, Callable

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.cluster.rate_limit import RateLimit
from wyrmhall.features.chat.mutes import set_muted
from wyrmhall.gateway.feature import Feature
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.socket.session import Session
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.settings import Settings
from wyrmhall.store.store import Store
from wyrmhall.text import clean_line
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.chat import Chat, Mute, Said


class MuteChanged(Message):
    user: str
    other: str
    muted: bool


class ChatFeature:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        store: Store,
        cluster: Cluster,
        online: OnlineUsers,
        fanout: Fanout,
        require_voice: Callable[[str], Awaitable[None]],
    ) -> None:
        self._require_voice = require_voice
        self._clock = clock
        self._store = store
        self._cluster = cluster
        self._online = online
        self._fanout = fanout
        self._lines = RateLimit(
            cluster, settings, "chat", settings.chat_per_minute, MINUTE_MS, "lines a minute"
        )

    def declare(self) -> Feature:
        return Feature(
            requests={Chat: self._chat, Mute: self._mute},
            messages={MuteChanged: self._mute_changed},
        )

    async def transcript(self, table: str) -> list[Said]:
        """What is kept of all of a table's rooms, oldest first, for a report."""
        return []

    async def _chat(self, session: Session, request: Chat) -> None:
        text = clean_line(request.text, "text")
        await self._lines.spend(session.me["id"])
        await self._require_voice(session.me["id"])
        subscription = session.watching.get(request.table)
        if subscription is None:
            raise Refusal("forbidden", "watch a table before you chat at it")
        if not self._cluster.connected():
            raise unavailable("redis", "this node cannot reach the others; try again")
        playing = subscription.viewpoint.seat is not None
        said = Said(
            type="chat",
            table=request.table,
            room="players" if playing else "spectators",
            user=session.me,
            text=text,
            time=self._clock.now(),
        )
        self._fanout.push(request.table, said, to_players=playing, author=session.me["id"])

    async def _mute(self, session: Session, request: Mute) -> None:
        user = session.me["id"]
        await set_muted(self._store, user, request.user, request.muted)
        self._cluster.broadcast(MuteChanged(user, request.user, request.muted))

    def _mute_changed(self, message: MuteChanged) -> None:
        self._online.note_change(message.user)
        other = {message.other}
        for session in self._online.sessions(message.user):
            session.muted = session.muted | other if message.muted else session.muted - other
