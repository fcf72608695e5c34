"""The lobby feed and the TV channels. A node reads each once, and only while it has followers."""

from collections.abc import Callable
from typing import Any

from wyrmhall.background import now_ms
from wyrmhall.gateway.channel import Broadcast
from wyrmhall.gateway.viewer import Viewer
from wyrmhall.lobby.matchmaking import Matchmaking
from wyrmhall.tables.services import Services
from wyrmhall_protocol.pushes import Featured, LobbyFeed

TABLES_SHOWN = 40
"""Of open tables, and again of running ones."""

LOBBY = None
"""The topic of the lobby feed. A TV channel's is its game's id."""


class Topic:
    def __init__(self) -> None:
        self.followers: dict[Viewer, Callable[[Any], None] | None] = {}
        self.latest: Broadcast | None = None
        self.missed: set[Viewer] = set()
        self.moves_on_at: int | None = None


class Feeds:
    def __init__(self, services: Services, matchmaking: Matchmaking) -> None:
        self._services = services
        self._matchmaking = matchmaking
        self._topics: dict[str | None, Topic] = {}

    async def follow(
        self, viewer: Viewer, name: str | None, on_message: Callable[[Any], None] | None = None
    ) -> None:
        """Send the feed as it is now, and from then on whenever it changes."""
        known = self._topics.get(name)
        latest = known.latest if known else None
        latest = latest or Broadcast(await self._read(name))
        if viewer.closed:
            return
        topic = self._topics.setdefault(name, Topic())
        topic.latest = topic.latest or latest
        topic.followers[viewer] = on_message
        self._send(topic, viewer, topic.latest)

    def unfollow(self, viewer: Viewer, name: str | None) -> None:
        if (topic := self._topics.get(name)) and viewer in topic.followers:
            del topic.followers[viewer]
            topic.missed.discard(viewer)
            if not topic.followers:
                del self._topics[name]

    def leave(self, viewer: Viewer) -> None:
        for name in list(self._topics):
            self.unfollow(viewer, name)

    async def tick(self) -> None:
        for name, topic in list(self._topics.items()):
            message = await self._read(name)
            if topic.latest is None or (message != topic.latest.message and self._may_move(topic)):
                topic.latest, topic.missed = Broadcast(message), set(topic.followers)
            for viewer in [each for each in topic.missed if not each.behind]:
                self._send(topic, viewer, topic.latest)

    def _may_move(self, topic: Topic) -> bool:
        """TV stays a moment on a match that has ended, so that its result can be seen."""
        if topic.latest is None or not topic.latest.message.get("table"):
            return True
        if topic.moves_on_at is None:
            topic.moves_on_at = now_ms() + self._services.settings.tv_linger_ms
        if now_ms() < topic.moves_on_at:
            return False
        topic.moves_on_at = None
        return True

    @staticmethod
    def _send(topic: Topic, viewer: Viewer, latest: Broadcast) -> None:
        topic.missed.discard(viewer)
        viewer.write(latest.framed(viewer.frame))
        if on_message := topic.followers.get(viewer):
            on_message(latest.message)

    async def _attended(self, tables: list[str]) -> list[str]:
        watchers = await self._services.cluster.watchers(tables)
        return [table for table in tables if watchers[table].seats]

    async def _read(self, name: str | None) -> LobbyFeed | Featured:
        listings = self._services.store.listings
        if name is not None:
            return Featured(
                type="tv", game=name, table=await listings.featured(name, self._attended)
            )
        waiting, _ = await listings.page(["waiting"], TABLES_SHOWN)
        playing, _ = await listings.page(["playing"], TABLES_SHOWN)
        # A table that started between the two reads is in both.
        tables = {table["id"]: table for table in waiting + playing}
        return LobbyFeed(
            type="lobby",
            tables=list(tables.values()),
            queues=await self._matchmaking.counts(),
            online=await self._services.cluster.online_count(),
        )
