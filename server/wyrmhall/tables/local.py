"""The tables that this node runs, and the other nodes that follow them."""

import asyncio

from wyrmhall import metrics
from wyrmhall.tables.actor import Actor
from wyrmhall.tables.audience import Audience
from wyrmhall.tables.context import TableContext
from wyrmhall.tables.messages import Follow, LatestSeqs, Seqs
from wyrmhall.tables.rows import StoredTable

_FINISHED_STAY_SECONDS = 2.0
"""Long enough for a resent last move to find the table in memory."""


class LocalTables:
    def __init__(self, context: TableContext, audience: Audience) -> None:
        self._context = context
        self._cluster = context.cluster
        self._audience = audience
        self.actors: dict[str, Actor] = {}
        self._cluster.subscribe(Follow, self._follow)
        self._cluster.on_disconnect.append(self._stop_all)
        metrics.TABLES.set_function(self.actors.__len__)

    @property
    def full(self) -> bool:
        return len(self.actors) >= self._context.settings.max_tables

    def start(self, table: str, new: StoredTable | None) -> Actor:
        """Run a table whose lease this node has just claimed."""
        actor = self.actors[table] = Actor(table, self._context, self._audience, self._exited, new)
        return actor

    def _exited(self, actor: Actor) -> None:
        del self.actors[actor.id]
        self._cluster.release(actor.id)
        self._audience.resync(actor.id)
        for node in actor.followers:
            self._cluster.send(node, LatestSeqs(self._cluster.node, {actor.id: None}))

    def _follow(self, message: Follow) -> None:
        latest: dict[str, Seqs | None] = {}
        for table in message.tables:
            actor = self.actors.get(table)
            if actor is None:
                latest[table] = None
                continue
            actor.followers[message.sender] = self._context.clock.monotonic()
            if actor.latest is not None:
                latest[table] = actor.latest
        self._cluster.send(message.sender, LatestSeqs(self._cluster.node, latest))

    def tick(self) -> None:
        """Forget followers that have gone silent, and unload idle tables."""
        settings, now = self._context.settings, self._context.clock.monotonic()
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
                actor.unload()

    def _stop_all(self) -> None:
        for actor in self.actors.values():
            actor.stop()

    async def close(self, timeout: float) -> None:
        self._stop_all()
        if self.actors:
            await asyncio.wait([actor.task for actor in self.actors.values()], timeout=timeout)
