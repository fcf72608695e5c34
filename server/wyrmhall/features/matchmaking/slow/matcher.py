"""Turns the tickets of one queue for games over days into tables. It runs when one is added."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.features.matchmaking import lineup, pairing
from wyrmhall.features.matchmaking.opening import open_table
from wyrmhall.features.matchmaking.rows import TicketRows, TicketSpent
from wyrmhall.features.matchmaking.slow.rows import SlowRows, Waiting
from wyrmhall.features.matchmaking.tickets import Ticket, ids_of
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.store import Store
from wyrmhall.store.timers import Timers
from wyrmhall.tables.opener import TableOpener
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.blocks import any_block, kept_apart
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall_protocol import fields

MATCH_TIMER = "matchmaking.match_slow"
"""Its key is a queue."""
RETRY_MS = 15 * MINUTE_MS
"""For a queue that has enough people, whom a block or their limit of tables may keep apart, or
whose game is not offered."""


@dataclass(frozen=True, slots=True)
class SlowMatcher:
    clock: Clock
    store: Store
    timers: Timers
    opener: TableOpener
    quota: TableQuota
    inbox: Inbox
    rows: SlowRows
    fates: TicketRows

    def wake(self, connection: Connection, queue: str, after_ms: int = 0) -> None:
        self.timers.set(connection, MATCH_TIMER, queue, self.clock.now() + after_ms)

    async def match(self, queue: str) -> Effect:
        found = await self.store.read(partial(self.rows.in_queue, queue=queue))
        waiting = {each.ticket.id: each for each in found if self.rows.stands(each)}
        tickets = [each.ticket for each in waiting.values()]
        if not tickets or lineup.headcount(tickets) < tickets[0].seats:
            return None
        groups = await self._group(tickets) if self.opener.offers(tickets[0].game) else []
        for group in groups:
            await self._seat([waiting[ticket.id] for ticket in group])
        return partial(self.wake, queue=queue, after_ms=0 if groups else RETRY_MS)

    async def _group(self, tickets: list[Ticket]) -> list[list[Ticket]]:
        ids = ids_of(tickets)
        full = await self.quota.full(ids)
        apart = await self.store.read(partial(kept_apart, ids=ids))

        def refuses(ticket: Ticket, other: Ticket) -> bool:
            return any(not apart[user].isdisjoint(other.ids) for user in ticket.ids)

        free = [each for each in tickets if full.isdisjoint(each.ids) and not refuses(each, each)]
        return list(pairing.groups(free, self.clock.now(), refuses))

    async def _seat(self, group: list[Waiting]) -> None:
        tickets, days = [each.ticket for each in group], group[0].days
        ids, seats = ids_of(tickets), lineup.draw_seats(tickets)

        def spend(connection: Connection, table: str) -> None:
            self.fates.spend(tickets, seats, connection, table)
            if any_block(connection, ids, ids) or not self.rows.remove(connection, group):
                raise TicketSpent
            item = NewItem(
                id=f"matched:{table}",
                kind="matched",
                words=f"Your game of {{game}}, at {group[0].pace}, has begun.",
                table=table,
                game=tickets[0].game,
            )
            for user in ids:
                self.inbox.add(connection, user, item)

        clock = fields.Clock(days * fields.DAY_MS, 0)
        # If a ticket has changed since it was read, the next round sees how.
        with suppress(TicketSpent):
            await open_table(self.opener, tickets, seats, spend, slow_clock=clock)
