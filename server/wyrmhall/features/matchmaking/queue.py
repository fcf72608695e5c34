"""Enters and cancels tickets. The cluster holds them, and the store decides each one's fate."""

from collections.abc import Iterable, Sequence
from functools import partial

from wyrmhall.background import Background
from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.matchmaking.holder import TicketHolder
from wyrmhall.features.matchmaking.pools import TicketPool
from wyrmhall.features.matchmaking.rows import TicketRows
from wyrmhall.features.matchmaking.tickets import (
    PartyQueued,
    Place,
    Ticket,
    TicketCancelled,
    TicketMatched,
    TicketQueued,
    ids_of,
    rest_ms,
)
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.store.store import Store
from wyrmhall.tables.quota import TableQuota
from wyrmhall.users.parties import rosters_of
from wyrmhall_protocol.topics.matchmaking import TicketEnd

KEPT_MS = MINUTE_MS
"""How long a kept ticket, or a party's, waits for a user who has no socket."""


class TicketQueue:
    def __init__(
        self,
        clock: Clock,
        background: Background,
        store: Store,
        cluster: Cluster,
        online: OnlineUsers,
        holder: TicketHolder,
        quota: TableQuota,
        rows: TicketRows,
    ) -> None:
        self._clock = clock
        self._background = background
        self._cluster = cluster
        self._online = online
        self._holder = holder
        self._held = holder.held
        self._quota = quota
        self._rows = rows
        self._store = store
        self.pool = TicketPool(cluster)
        self._away_since: dict[str, int] = {}
        """The steady time at which a user of each lasting ticket was first found offline."""

    async def enter(self, ticket: Ticket) -> None:
        """Queue a ticket in place of any that its users have."""
        for old in await self._tickets_of(ticket.ids):
            await self._cancel(old, "replaced")
        rival = await self.pool.put(ticket, replace=True)
        self._tell_queued(ticket)
        if rival is not None:
            await self._cancel(rival, "replaced")

    async def enter_unless_queued(self, ticket: Ticket) -> bool:
        if await self._in_pool(ticket.ids):
            return False
        entered = await self.pool.put(ticket, replace=False) is None
        if entered:
            self._tell_queued(ticket)
        return entered

    async def leave(self, user: str) -> Place | None:
        """Cancel a user's ticket. If that comes too late, return the place to which it led."""
        places = [await self._cancel(each, "cancelled") for each in await self._tickets_of([user])]
        return next(filter(None, places), None)

    async def cancel(self, tickets: Sequence[Ticket]) -> None:
        for ticket in tickets:
            await self._cancel(ticket, "cancelled")

    async def find(self, user: str) -> Ticket | None:
        """The ticket of a user who has a socket here."""
        for ticket in await self._waiting(await self._tickets_of([user])):
            self._holder.hold(ticket)
        return self._held.get(user)

    async def recheck(self, ids: Sequence[str]) -> None:
        """End those of these users' tickets that have become void."""
        led = [await self.pool.parties.get(user) for user in ids]
        await self._waiting(_distinct([*await self._tickets_of(ids), *led]))

    async def _tickets_of(self, ids: Sequence[str]) -> list[Ticket]:
        return _distinct([*map(self._held.get, ids), *await self._in_pool(ids)])

    async def _in_pool(self, ids: Sequence[str]) -> list[Ticket]:
        rosters = await self._store.read(partial(rosters_of, ids=ids))
        found = [await self.pool.get(user) for user in ids]
        for leader in {roster.leader for roster in rosters.values()}:
            found.append(await self.pool.parties.get(leader))
        return [each for each in found if each and not set(ids).isdisjoint(each.ids)]

    def user_went_offline(self, user: str) -> None:
        if ticket := self._held.get(user):
            self._background.spawn(self._let_go(user, ticket))

    async def _let_go(self, user: str, ticket: Ticket) -> None:
        """The user has left this node, but may still have a socket on another."""
        if not _lasts_without(ticket, user):
            await self._cluster.flush()
            if not await self._cluster.online([user]):
                await self._cancel(ticket, "away")
        elif not self._online.is_here(user):
            self._held.pop(user, None)

    async def _cancel(self, ticket: Ticket, reason: TicketEnd) -> Place | None:
        place = await self._rows.cancel(ticket.id)
        await self._retire(ticket, place, reason)
        return place

    async def retire_spent(self, tickets: list[Ticket]) -> None:
        """Take out of the queue the tickets that kept these from getting a table.

        One whose user has no room stays held by their node, which enters it again when they have.
        """
        waiting = await self._waiting(tickets)
        full = await self._quota.full(ids_of(waiting))
        if set_aside := [ticket for ticket in waiting if not full.isdisjoint(ticket.ids)]:
            await self.pool.drop(set_aside)

    async def _waiting(self, tickets: list[Ticket]) -> list[Ticket]:
        """Take out of the queue those that are spent or void, and return the others."""
        spent = await self._rows.spent([ticket.id for ticket in tickets]) if tickets else {}
        void = await self._rows.void(tickets)
        waiting = []
        for ticket in tickets:
            if ticket.id in spent:
                await self._retire(ticket, spent[ticket.id], void.get(ticket.id, "cancelled"))
            elif ticket.id in void:
                await self._cancel(ticket, void[ticket.id])
            else:
                waiting.append(ticket)
        return waiting

    async def _retire(self, ticket: Ticket, place: Place | None, reason: TicketEnd) -> None:
        if place is None:
            for user in ticket.ids:
                self._cluster.send_to_users([user], TicketCancelled(ticket.id, user, reason))
        else:
            self.tell_matched(ticket, place)
        await self.pool.drop([ticket])

    def _tell_queued(self, ticket: Ticket) -> None:
        queued = PartyQueued(ticket) if ticket.party else TicketQueued(ticket)
        self._cluster.send_to_users(ticket.ids, queued)

    def tell_matched(self, ticket: Ticket, place: Place) -> None:
        for user, seat in zip(ticket.ids, place.seats, strict=True):
            self._cluster.send_to_users([user], TicketMatched(ticket.id, user, place.table, seat))

    async def repair(self) -> None:
        """Make up for whatever the cluster lost of our users' tickets, or of news of their end."""
        queued = await self.pool.all()
        for ticket in queued:
            # A user may have come here since queueing, from a node that is now gone.
            for user in ticket.ids:
                if user not in self._held:
                    self._holder.hold_for(user, ticket)
        waiting = await self._waiting(_distinct(self._held.values()))
        for user, ticket in list(self._held.items()):
            if not self._online.is_here(user):
                await self._let_go(user, ticket)
        queued_ids = {ticket.id for ticket in queued}
        await self._enter_again([each for each in waiting if each.id not in queued_ids])
        await self._expire([each for each in queued if each.keep or each.party])
        if rest := rest_ms(max(len(queued), len(self._held))):
            await self._clock.sleep(rest)

    async def _enter_again(self, missing: list[Ticket]) -> None:
        full = await self._quota.full(ids_of(missing))
        for ticket in missing:
            here = filter(self._online.is_here, ticket.ids)
            if full.isdisjoint(ticket.ids) and any(self._held.get(user) == ticket for user in here):
                await self.pool.put(ticket, replace=False)

    async def _expire(self, lasting: list[Ticket]) -> None:
        """Cancel those whose users have stayed away. Every node counts, so that any may die."""
        online = set(await self._cluster.online(ids_of(lasting)) if lasting else ())
        away = [each for each in lasting if not online.issuperset(each.ids)]
        now = self._clock.steady()
        self._away_since = {each.id: self._away_since.get(each.id, now) for each in away}
        for ticket in away:
            if now - self._away_since[ticket.id] >= KEPT_MS:
                await self._cancel(ticket, "away")


def _lasts_without(ticket: Ticket, user: str) -> bool:
    """A companion could not queue again after a reload, so their place is always kept."""
    return ticket.keep or user != ticket.user["id"]


def _distinct(tickets: Iterable[Ticket | None]) -> list[Ticket]:
    return list({each.id: each for each in tickets if each}.values())
