"""The tables that this node runs, and the other nodes that follow them."""

import asyncio

from wyrmhall import metrics
from wyrmhall.background import in_slices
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
        self.unplayable: dict[str, tuple[str, float]] = {}
        """Why and since when this node cannot run a table, so that a retry costs no replay."""
        self._abandoned: dict[str, asyncio.Task[None]] = {}
        """A table may have only one entry in flight, so its next actor here waits for these."""
        self._cluster.subscribe(Follow, self._follow)
        context.health.on_failure.append(self._abandon_all)
        metrics.TABLES.set_function(self.actors.__len__)

    @property
    def full(self) -> bool:
        return len(self.actors) >= self._context.settings.max_tables

    def start(self, table: str, new: StoredTable | None) -> None:
        """Run a table whose lease this node has just claimed."""
        before = self._abandoned.get(table)
        self.actors[table] = Actor(table, self._context, self._audience, self._exited, new, before)

    def _exited(self, actor: Actor) -> None:
        del self.actors[actor.id]
        self._cluster.release(actor.id)
        if actor.unplayable is not None:
            self.unplayable[actor.id] = (actor.unplayable, self._context.clock.monotonic())
        self._audience.resync(actor.id)
        for node in actor.followers:
            self._cluster.send(node, LatestSeqs(self._cluster.node, {actor.id: None}, echo=0))

    def _follow(self, message: Follow) -> None:
        cluster, health = self._cluster, self._context.health
        if health.stopping or not health.serving:
            return
        latest: dict[str, Seqs | None] = {}
        for table in message.tables:
            actor = self.actors.get(table)
            if actor is None:
                latest[table] = None
                continue
            actor.followers[message.sender] = self._context.clock.monotonic()
            if actor.latest is not None:
                latest[table] = actor.latest
        answer = LatestSeqs(
            cluster.node,
            latest,
            echo=message.sent_at,
            full=self.full,
            crowded=health.crowded,
            lapses=cluster.lapses,
        )
        cluster.send(message.sender, answer)

    async def tick(self) -> None:
        """Review absences, forget followers that have gone silent, and unload idle tables."""
        settings, now = self._context.settings, self._context.clock.monotonic()
        tried_since = now - settings.cleanup_ms / 1000
        self.unplayable = {t: each for t, each in self.unplayable.items() if each[1] > tried_since}
        self._abandoned = {t: task for t, task in self._abandoned.items() if not task.done()}
        # A full node makes room sooner.
        idle = min(settings.idle_ms, settings.tick_ms if self.full else settings.idle_ms) / 1000
        silent_since = now - max(settings.lease_ms, 4 * settings.tick_ms) / 1000
        recent = now - min(idle, _FINISHED_STAY_SECONDS)
        async for some in in_slices(self.actors):
            for actor in filter(None, map(self.actors.get, some)):
                actor.review_absences(self._context.peers)
                if actor.followers:
                    for node in [n for n, at in actor.followers.items() if at <= silent_since]:
                        del actor.followers[node]
                if actor.active_at > recent:
                    continue
                watched = actor.followers or self._audience.follows(actor.id)
                if actor.over or (not watched and actor.active_at < now - idle):
                    actor.unload()

    def _abandon_all(self) -> None:
        for actor in list(self.actors.values()):
            actor.abandon()
            self._abandoned[actor.id] = actor.task

    async def close(self, timeout: float) -> None:
        for actor in self.actors.values():
            actor.stop()
        if self.actors:
            await asyncio.wait([actor.task for actor in self.actors.values()], timeout=timeout)
