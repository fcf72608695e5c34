"""The tables that this node runs, and the nodes that follow them."""

import asyncio
import time
from typing import Protocol

from wyrmhall import metrics
from wyrmhall.cluster.messages import Follow, Heads, Update
from wyrmhall.store.matches import Record
from wyrmhall.tables.actor import Actor
from wyrmhall.tables.services import Services

_FINISHED_STAY_SECONDS = 2.0
"""Long enough for a resent last move to find the table in memory."""


class Audience(Protocol):
    """This node's viewers, as the tables see them."""

    def update(self, update: Update) -> None: ...

    def check(self, table: str, heads: tuple[int, int]) -> None:
        """Heal any viewer who is behind these seqs for players and spectators."""

    def lost(self, table: str) -> None:
        """Updates may have been missed, or will not come until the table is asked again."""

    def follows(self, table: str) -> bool:
        """Whether anyone here waits for more of the table."""


class Host:
    def __init__(self, services: Services, audience: Audience) -> None:
        self._services = services
        self._cluster = services.cluster
        self._audience = audience
        self.actors: dict[str, Actor] = {}
        self._cluster.subscribe(Follow, self._follow)
        self._cluster.on_lapse.append(self.stop_all)
        metrics.TABLES.set_function(self.actors.__len__)

    @property
    def full(self) -> bool:
        return len(self.actors) >= self._services.settings.max_tables

    def start(self, table: str, fresh: Record | None) -> Actor:
        """Run a table whose lease this node has just claimed."""
        actor = self.actors[table] = Actor(table, self._services, self._exited, self._tell, fresh)
        return actor

    def _tell(self, update: Update) -> None:
        self._audience.update(update)
        for node in self.actors[update.table].followers:
            self._cluster.send(node, update)

    def _exited(self, actor: Actor) -> None:
        del self.actors[actor.id]
        self._cluster.release(actor.id)
        self._audience.lost(actor.id)
        for node in actor.followers:
            self._cluster.send(node, Heads(self._cluster.node, {actor.id: None}))

    def _follow(self, message: Follow) -> None:
        heads: dict[str, tuple[int, int] | None] = {}
        for table in message.tables:
            actor = self.actors.get(table)
            if actor is None:
                heads[table] = None
                continue
            actor.followers[message.sender] = time.monotonic()
            if actor.heads is not None:
                heads[table] = actor.heads
        self._cluster.send(message.sender, Heads(self._cluster.node, heads))

    def tick(self) -> None:
        """Forget silent followers, and send idle tables out of memory."""
        settings, now = self._services.settings, time.monotonic()
        idle = settings.idle_ms / 1000
        silent_since = now - max(settings.lease_ms, 4 * settings.tick_ms) / 1000
        recent = now - min(idle, _FINISHED_STAY_SECONDS)
        for actor in self.actors.values():
            if actor.followers:
                actor.followers = {n: at for n, at in actor.followers.items() if at > silent_since}
            if actor.active_at > recent:
                continue
            watched = actor.followers or self._audience.follows(actor.id)
            if actor.over or (not watched and actor.active_at < now - idle):
                actor.park()

    def stop_all(self) -> None:
        for actor in self.actors.values():
            actor.stop()

    async def close(self, timeout: float) -> None:
        self.stop_all()
        if self.actors:
            await asyncio.wait([actor.task for actor in self.actors.values()], timeout=timeout)
