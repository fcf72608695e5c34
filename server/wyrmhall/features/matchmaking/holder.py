"""The tickets of this node's users, and what their sockets are told of them."""

from collections.abc import Mapping
from typing import Any

from wyrmhall.features.matchmaking.tickets import (
    PartyQueued,
    Ticket,
    TicketCancelled,
    TicketMatched,
    TicketQueued,
)
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall_protocol.topics.matchmaking import Matched, TicketEnded, TicketEntered

_REMEMBERED = 10_000


class TicketHolder:
    def __init__(self, online: OnlineUsers, fanout: Fanout) -> None:
        self._online = online
        self._fanout = fanout
        self.held: dict[str, Ticket] = {}
        """By user. The node enters these again if the cluster forgets them."""
        self._ended: dict[tuple[str, str], None] = {}
        """The latest ends pushed from here, by ticket and user, so that none is pushed twice."""

    def hold(self, ticket: Ticket) -> None:
        for user in ticket.ids:
            self.hold_for(user, ticket)

    def hold_for(self, user: str, ticket: Ticket) -> None:
        is_news = (ticket.id, user) not in self._ended and self.held.get(user) != ticket
        if is_news and self._online.is_here(user):
            self.held[user] = ticket
            self._tell(user, TicketEntered(type="ticket", ticket=ticket.shown()))

    def on_queued(self, message: TicketQueued | PartyQueued) -> None:
        self.hold(message.ticket)

    def on_matched(self, message: TicketMatched) -> None:
        if self._end(message.user, message.ticket):
            for session in self._online.sessions(message.user):
                session.send(Matched(type="matched", table=message.table, seat=message.seat))
                self._fanout.watch_soon(session, message.table)

    def on_cancelled(self, message: TicketCancelled) -> None:
        if self._end(message.user, message.ticket):
            ended = TicketEnded(type="ticket_ended", ticket=message.ticket, reason=message.reason)
            self._tell(message.user, ended)

    def _end(self, user: str, ticket: str) -> bool:
        """Stop holding a ticket. Returns whether its user is here, and has yet to be told."""
        if (held := self.held.get(user)) and held.id == ticket:
            del self.held[user]
        if (ticket, user) in self._ended or not self._online.is_here(user):
            return False
        self._ended[ticket, user] = None
        if len(self._ended) > _REMEMBERED:
            del self._ended[next(iter(self._ended))]
        return True

    def _tell(self, user: str, push: Mapping[str, Any]) -> None:
        for session in self._online.sessions(user):
            session.send(push)
