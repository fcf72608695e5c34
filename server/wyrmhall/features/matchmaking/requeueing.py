"""After a failed ready check, the blameless get their places back and the others a dodge."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wyrmhall.features.matchmaking.dodges import Dodges
from wyrmhall.features.matchmaking.queue import TicketQueue
from wyrmhall.features.matchmaking.rows import TicketRows
from wyrmhall.features.matchmaking.tickets import Ticket, ids_of
from wyrmhall.features.matchmaking.vetoes import Vetoes
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import hashed
from wyrmhall.match.origin import QUEUE
from wyrmhall.store.store import Store
from wyrmhall.tables.events import TableClosed
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.topics.matchmaking import Requeued, TicketEnded


def failed_ready_check(closed: TableClosed) -> bool:
    return closed.origin == QUEUE and closed.reason == "not_ready"


@dataclass(frozen=True, slots=True)
class Requeueing:
    store: Store
    online: OnlineUsers
    queue: TicketQueue
    rows: TicketRows
    dodges: Dodges
    vetoes: Vetoes

    async def requeue(self, closed: TableClosed) -> None:
        """The new ticket keeps the old one's time. Its id follows from the old id, so a repeat of
        this handler cannot lead to a second table. A party goes back only as a whole.
        """
        table = closed.table
        tickets, blameless = await self._tickets_and_blameless(closed)
        # First, so that the new tickets cannot meet the dodger.
        for ticket in tickets:
            if dodgers := set(ticket.ids) - blameless:
                # To keep one's own party waiting is no dodge.
                strangers = blameless.difference(ticket.ids)
                await self.dodges.record(table, dodgers, strangers, left=closed.empty_seats > 0)
                for user in dodgers:
                    self.vetoes.forget(user)
        for old in tickets:
            if blameless.issuperset(old.ids):
                await self._enter_again(old, table)
            elif old.party:
                ended = TicketEnded(type="ticket_ended", ticket=old.id, reason="party")
                for user in blameless.intersection(old.ids):
                    self.online.push(user, ended)

    async def _enter_again(self, old: Ticket, table: str) -> None:
        await self.queue.pool.drop([old])
        if await self.queue.enter_unless_queued(replace(old, id=hashed(old.id)[:20], seated=())):
            for user in old.ids:
                self.online.push(user, Requeued(type="requeued", table=table))

    async def _tickets_and_blameless(self, closed: TableClosed) -> tuple[list[Ticket], set[str]]:
        """The table's tickets, and the users who were ready or, if someone left, who stayed.

        A guest who has signed in since is their heir in both.
        """
        tickets = await self.rows.of_table(closed.table)
        now = await self.store.read(partial(current_users, ids=ids_of(tickets)))
        blameless = [each.user for each in closed.players if each.ready or closed.empty_seats]

        def as_now(ticket: Ticket) -> Ticket:
            user, *companions = (now.get(each["id"], each) for each in ticket.users)
            return replace(ticket, user=user, companions=tuple(companions))

        return (
            list(map(as_now, tickets)),
            {now[user]["id"] if user in now else user for user in blameless},
        )
