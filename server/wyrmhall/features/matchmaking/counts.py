"""Counts the people in each queue, for the lobby."""

import asyncio
from collections import Counter

from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.pool import Pool
from wyrmhall.features.matchmaking.pairing import QueueKey, queue_key
from wyrmhall.features.matchmaking.tickets import TICKETS_AT_ONCE, Ticket, ids_of, rest_ms
from wyrmhall_protocol.documents import QueueCount


class QueueCounts:
    def __init__(self, clock: Clock, cluster: Cluster, pool: Pool[Ticket]) -> None:
        self._clock = clock
        self._cluster = cluster
        self._pool = pool
        self._latest: list[QueueCount] = []
        self._kept_until = 0.0

    async def busiest(self, limit: int) -> list[QueueCount]:
        """The busiest first. Among equals, the one with the oldest ticket goes first."""
        if self._clock.monotonic() >= self._kept_until:
            tickets = await self._pool.all()
            self._latest = await _busiest(await self._matchable(tickets), limit)
            self._kept_until = self._clock.monotonic() + rest_ms(len(tickets)) / 1000
        return self._latest

    async def _matchable(self, tickets: list[Ticket]) -> list[Ticket]:
        """A dodger's ticket is dated in the future, and a kept one's user may be away."""
        kept = ids_of(each for each in tickets if each.keep or each.party)
        away = set(kept).difference(await self._cluster.online(kept) if kept else ())
        now = self._clock.now()
        return [each for each in tickets if each.since <= now and away.isdisjoint(each.ids)]


async def _busiest(tickets: list[Ticket], limit: int) -> list[QueueCount]:
    waiting: Counter[QueueKey] = Counter()
    oldest: dict[QueueKey, Ticket] = {}
    for counted, ticket in enumerate(sorted(tickets, key=lambda each: each.since), 1):
        key = queue_key(ticket)
        waiting[key] += len(ticket.users)
        oldest.setdefault(key, ticket)
        if counted % TICKETS_AT_ONCE == 0:
            await asyncio.sleep(0)
    busiest = [(oldest[key], count) for key, count in waiting.most_common(limit)]
    return [
        QueueCount(game=first.game, seats=first.seats, options=first.options, waiting=count)
        for first, count in busiest
    ]
