"""Enters and cancels tickets. The cluster holds them, and the store decides each one's fate."""

from wyrmhall.background import Background
from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.matchmaking.holder import TicketHolder
from wyrmhall.features.matchmaking.rows import TicketRows
from wyrmhall.features.matchmaking.tickets import (
    Place,
    Ticket,
    TicketCancelled,
    TicketMatched,
    TicketQueued,
    rest_ms,
)
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.tables.quota import TableQuota
from wyrmhall_protocol.topics.matchmaking import TicketEnd

KEPT_MS = MINUTE_MS
"""How long a kept ticket waits for a user who has no socket."""


class TicketQueue:
    def __init__(
        self,
        clock: Clock,
        background: Background,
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
        self.pool = cluster.pool("tickets", Ticket)
        self._away_since: dict[str, int] = {}
        """The steady time at which each kept ticket's user was first found offline."""

    async def enter(self, ticket: Ticket) -> None:
        """Queue a ticket in place of any that its user has."""
        await self.leave(ticket.user["id"], "replaced")
        rival = await self.pool.put(ticket, replace=True)
        self._cluster.broadcast(TicketQueued(ticket))
        if rival is not None:
            await self._cancel(rival, "replaced")

    async def enter_unless_queued(self, ticket: Ticket) -> bool:
        entered = await self.pool.put(ticket, replace=False) is None
        if entered:
            self._cluster.broadcast(TicketQueued(ticket))
        return entered

    async def leave(self, user: str, reason: TicketEnd = "cancelled") -> Place | None:
        """Cancel a user's ticket. If that comes too late, return the place to which it led."""
        places = [await self._cancel(ticket, reason) for ticket in await self._tickets_of(user)]
        return next(filter(None, places), None)

    async def find(self, user: str) -> Ticket | None:
        """The ticket of a user who has a socket here."""
        for ticket in await self._waiting(await self._tickets_of(user)):
            self._holder.hold(ticket)
        return self._held.get(user)

    async def _tickets_of(self, user: str) -> list[Ticket]:
        found = self._held.get(user), await self.pool.get(user)
        return list({each.id: each for each in found if each}.values())

    def user_went_offline(self, user: str) -> None:
        if ticket := self._held.get(user):
            self._background.spawn(self._let_go(ticket))

    async def _let_go(self, ticket: Ticket) -> None:
        """Its user has left this node, but may still have a socket on another."""
        user = ticket.user["id"]
        if not ticket.keep:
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
        full = await self._quota.full([ticket.user["id"] for ticket in waiting])
        if set_aside := [ticket for ticket in waiting if ticket.user["id"] in full]:
            await self.pool.drop(set_aside)

    async def _waiting(self, tickets: list[Ticket]) -> list[Ticket]:
        """Take out of the queue those that are spent or overtaken, and return the others."""
        spent = await self._rows.spent([ticket.id for ticket in tickets]) if tickets else {}
        overtaken = await self._rows.overtaken(tickets)
        waiting = []
        for ticket in tickets:
            if ticket.id in spent:
                await self._retire(ticket, spent[ticket.id], "cancelled")
            elif ticket.id in overtaken:
                await self._cancel(ticket, "playing")
            else:
                waiting.append(ticket)
        return waiting

    async def _retire(self, ticket: Ticket, place: Place | None, reason: TicketEnd) -> None:
        names = ticket.id, ticket.user["id"]
        news = TicketCancelled(*names, reason) if place is None else TicketMatched(*names, *place)
        self._cluster.broadcast(news)
        await self.pool.drop([ticket])

    async def repair(self) -> None:
        """Make up for whatever the cluster lost of our users' tickets, or of news of their end."""
        queued = await self.pool.all()
        for ticket in queued:
            # Its user may have come here since queueing, from a node that is now gone.
            if ticket.user["id"] not in self._held:
                self._holder.hold(ticket)
        queued_ids = {ticket.id for ticket in queued}
        missing = []
        for ticket in await self._waiting(list(self._held.values())):
            if not self._online.is_here(ticket.user["id"]):
                await self._let_go(ticket)
            elif ticket.id not in queued_ids:
                missing.append(ticket)
        full = await self._quota.full([ticket.user["id"] for ticket in missing])
        for ticket in missing:
            if ticket.user["id"] not in full and self._held.get(ticket.user["id"]) is ticket:
                await self.pool.put(ticket, replace=False)
        await self._expire([each for each in queued if each.keep])
        if rest := rest_ms(max(len(queued), len(self._held))):
            await self._clock.sleep(rest)

    async def _expire(self, kept: list[Ticket]) -> None:
        """Cancel those whose users have stayed away. Every node counts, so that any may die."""
        online = set(await self._cluster.online([each.user["id"] for each in kept]) if kept else ())
        away, now = [each for each in kept if each.user["id"] not in online], self._clock.steady()
        self._away_since = {each.id: self._away_since.get(each.id, now) for each in away}
        for ticket in away:
            if now - self._away_since[ticket.id] >= KEPT_MS:
                await self._cancel(ticket, "away")
