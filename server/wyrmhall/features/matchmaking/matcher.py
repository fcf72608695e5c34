"""Turns groups of waiting tickets into tables."""

import asyncio
from dataclasses import dataclass

from sqlalchemy import Connection

from wyrmhall import metrics
from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.matchmaking import lineup, pairing
from wyrmhall.features.matchmaking.opening import open_table
from wyrmhall.features.matchmaking.queue import TicketQueue
from wyrmhall.features.matchmaking.rows import TicketRows, TicketSpent
from wyrmhall.features.matchmaking.tickets import Place, Seats, Ticket, ids_of, rest_ms
from wyrmhall.features.matchmaking.vetoes import Vetoed, Vetoes
from wyrmhall.tables.opener import TableOpener
from wyrmhall_protocol.errors import Refusal

ROUND_MS = 200
_TABLES_AT_ONCE = 32
_REGROUPINGS = 4
_MOST_ROUNDS_SKIPPED = 4
_EAGERNESS = 5
"""Rounds rest this many times less than others who read every ticket, since people wait on them."""
_SIT_OUT_MS = 2 * ROUND_MS
"""After it has failed to open a table, a node leaves the next round to another."""


@dataclass(frozen=True, slots=True)
class Matcher:
    clock: Clock
    cluster: Cluster
    opener: TableOpener
    queue: TicketQueue
    rows: TicketRows
    vetoes: Vetoes

    async def run_round(self) -> None:
        """Rounds may overlap on two nodes, which the claims on tickets make safe."""
        if not (await self._has_the_turn() and (tickets := await self.queue.pool.all())):
            return
        online = set(await self.cluster.online(ids_of(tickets)))
        if deserted := [
            each for each in tickets if not (each.keep or each.party or each.user["id"] in online)
        ]:
            await self.queue.pool.drop(deserted)
        groups = await self._group([ticket for ticket in tickets if online.issuperset(ticket.ids)])

        async def seat_groups() -> None:
            while groups:
                await self._seat(groups.pop(0))

        left = len(tickets) - sum(map(len, groups))
        await asyncio.gather(*(seat_groups() for _ in range(min(len(groups), _TABLES_AT_ONCE))))
        if rest := rest_ms(left) // _EAGERNESS:
            await self.clock.sleep(rest)

    async def _group(self, tickets: list[Ticket]) -> list[list[Ticket]]:
        """Pair the tickets, and pair them again if those who were paired have vetoes."""
        vetoes = self.vetoes
        for _ in range(_REGROUPINGS):
            now = self.clock.now()
            queues = pairing.queues(each for each in tickets if not vetoes.must_wait(each, now))
            groups = [
                each for queue in queues for each in pairing.groups(queue, now, vetoes.refuses)
            ]
            if not await vetoes.learn([ticket for group in groups for ticket in group]):
                break
        return groups

    async def _has_the_turn(self) -> bool:
        """Each round goes to the first able node that asks, so a sick one holds up nobody."""
        if not self.opener.has_room:
            return False
        nodes = len(self.cluster.nodes)
        if nodes == 1 or await self.cluster.count("rounds", ROUND_MS) == 1:
            return True
        if nodes > 2:
            # Among many nodes, one that has missed the turn need not ask for each of the next.
            await self.clock.sleep(min(nodes - 2, _MOST_ROUNDS_SKIPPED) * ROUND_MS)
        return False

    async def _seat(self, group: list[Ticket]) -> None:
        if not self.opener.offers(group[0].game):
            await self.queue.cancel(group)
            return
        if not await self.queue.pool.claim(group):
            return
        seats = lineup.draw_seats(group)
        try:
            table = await self._open_table(group, seats)
        except TicketSpent:
            await self.queue.retire_spent(group)
            await self.queue.pool.release(group)
            return
        except Vetoed:
            for user in ids_of(group):
                self.vetoes.forget(user)
            await self.queue.pool.release(group)
            return
        except Refusal:
            await self.queue.pool.release(group)
            await self.clock.sleep(_SIT_OUT_MS)
            raise
        for ticket in group:
            metrics.QUEUE_WAIT_SECONDS.observe((self.clock.now() - ticket.since) / 1000)
            self.queue.tell_matched(ticket, Place(table, seats[ticket.id]))
        await self.queue.pool.drop(group)

    async def _open_table(self, group: list[Ticket], seats: dict[str, Seats]) -> str:
        def spend(connection: Connection, table: str) -> None:
            self.rows.spend(group, seats, connection, table)
            self.vetoes.require_none(connection, group)

        return await open_table(self.opener, group, seats, spend)
