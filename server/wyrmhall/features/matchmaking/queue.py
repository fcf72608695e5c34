"""Enters and cancels tickets. The cluster holds them, and the store says what became of each."""

from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.features.matchmaking.rows import TicketRows
from wyrmhall.features.matchmaking.tickets import (
    Place,
    Ticket,
    TicketMatched,
    TicketQueued,
    rest_ms,
)
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.tables.quota import TableQuota
from wyrmhall_protocol.topics.matchmaking import Matched

_REMEMBERED = 10_000


class TicketQueue:
    def __init__(
        self,
        clock: Clock,
        background: Background,
        cluster: Cluster,
        online: OnlineUsers,
        fanout: Fanout,
        quota: TableQuota,
        rows: TicketRows,
    ) -> None:
        self._clock = clock
        self._background = background
        self._cluster = cluster
        self._online = online
        self._fanout = fanout
        self._quota = quota
        self._rows = rows
        self.pool = cluster.pool("tickets", Ticket)
        self._held: dict[str, Ticket] = {}
        """The tickets of this node's users, which it enters again if the cluster forgets them."""
        self._announced: dict[str, None] = {}
        """The latest tickets whose match was pushed from here, so that none is pushed twice."""

    async def enter(self, ticket: Ticket) -> None:
        """Queue a ticket in place of any that its user has."""
        await self.leave(ticket.user["id"])
        rival = await self.pool.put(ticket, replace=True)
        self._cluster.broadcast(TicketQueued(ticket))
        if rival is not None:
            await self._cancel(rival)

    async def enter_unless_queued(self, ticket: Ticket) -> bool:
        entered = await self.pool.put(ticket, replace=False) is None
        if entered:
            self._cluster.broadcast(TicketQueued(ticket))
        return entered

    async def leave(self, user: str) -> Place | None:
        """Cancel a user's ticket. If that comes too late, return the place to which it led."""
        found = {
            each.id: each for each in (self._held.get(user), await self.pool.get(user)) if each
        }
        places = [await self._cancel(ticket) for ticket in found.values()]
        return next(filter(None, places), None)

    def user_went_offline(self, user: str) -> None:
        if ticket := self._held.get(user):
            self._background.spawn(self._cancel_unless_online(ticket))

    async def _cancel_unless_online(self, ticket: Ticket) -> None:
        """The user may still have a socket on another node."""
        await self._cluster.flush()
        if not await self._cluster.online([ticket.user["id"]]):
            await self._cancel(ticket)

    async def _cancel(self, ticket: Ticket) -> Place | None:
        place = await self._rows.cancel(ticket.id)
        await self._retire(ticket, place)
        return place

    async def retire_spent(self, tickets: list[Ticket]) -> None:
        """Take out of the queue the tickets that kept these from getting a table.

        One whose user has no room stays held by their node, which enters it again when they have.
        """
        unspent = await self._unspent(tickets)
        full = await self._quota.full([ticket.user["id"] for ticket in unspent])
        if set_aside := [ticket for ticket in unspent if ticket.user["id"] in full]:
            await self.pool.drop(set_aside)

    async def _unspent(self, tickets: list[Ticket]) -> list[Ticket]:
        """Take out of the queue those that are matched or cancelled, and return the others."""
        spent = await self._rows.spent([ticket.id for ticket in tickets]) if tickets else {}
        for ticket in tickets:
            if ticket.id in spent:
                await self._retire(ticket, spent[ticket.id])
        return [ticket for ticket in tickets if ticket.id not in spent]

    async def _retire(self, ticket: Ticket, place: Place | None) -> None:
        self._stop_holding(ticket.user["id"], ticket.id)
        if place is not None:
            self._cluster.broadcast(TicketMatched(ticket.id, ticket.user["id"], *place))
        await self.pool.drop([ticket])

    def on_queued(self, message: TicketQueued) -> None:
        self._hold(message.ticket)

    def on_matched(self, message: TicketMatched) -> None:
        self._stop_holding(message.user, message.ticket)
        if message.ticket in self._announced or not self._online.is_here(message.user):
            return
        self._announced[message.ticket] = None
        if len(self._announced) > _REMEMBERED:
            del self._announced[next(iter(self._announced))]
        for session in self._online.sessions(message.user):
            session.send(Matched(type="matched", table=message.table, seat=message.seat))
            self._fanout.watch_soon(session, message.table)

    def _hold(self, ticket: Ticket) -> None:
        if self._online.is_here(ticket.user["id"]) and ticket.id not in self._announced:
            self._held[ticket.user["id"]] = ticket

    def _stop_holding(self, user: str, ticket: str) -> None:
        if (held := self._held.get(user)) and held.id == ticket:
            del self._held[user]

    async def repair(self) -> None:
        """Make up for whatever the cluster lost of our users' tickets, or of news of a match."""
        queued = await self.pool.all()
        for ticket in queued:
            # Its user may have come here since queueing, from a node that is now gone.
            if ticket.user["id"] not in self._held:
                self._hold(ticket)
        queued_ids = {ticket.id for ticket in queued}
        missing = []
        for ticket in await self._unspent(list(self._held.values())):
            if not self._online.is_here(ticket.user["id"]):
                await self._cancel_unless_online(ticket)
            elif ticket.id not in queued_ids:
                missing.append(ticket)
        full = await self._quota.full([ticket.user["id"] for ticket in missing])
        for ticket in missing:
            if ticket.user["id"] not in full and self._held.get(ticket.user["id"]) is ticket:
                await self.pool.put(ticket, replace=False)
        if rest := rest_ms(max(len(queued), len(self._held))):
            await self._clock.sleep(rest)
