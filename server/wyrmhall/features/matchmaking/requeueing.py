"""After a failed ready check, the blameless get their places back and the others a dodge."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from wyrmhall.features.matchmaking.dodges import Dodges
from wyrmhall.features.matchmaking.queue import TicketQueue
from wyrmhall.features.matchmaking.rows import TicketRows
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.features.matchmaking.vetoes import Vetoes
from wyrmhall.gateway.socket.online import OnlineUsers
from wyrmhall.ids import hashed
from wyrmhall.match.origin import QUEUE
from wyrmhall.store.store import Store
from wyrmhall.tables.events import TableClosed
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.topics.matchmaking import Requeued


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
        this handler cannot lead to a second table.
        """
        table = closed.table
        tickets, blameless = await self._parties(closed)
        dodgers = {ticket.user["id"] for ticket in tickets} - blameless
        # First, so that the new tickets cannot meet the dodger.
        await self.dodges.record(table, dodgers, blameless, left=closed.empty_seats > 0)
        for user in dodgers:
            self.vetoes.forget(user)
        for old in tickets:
            if old.user["id"] in blameless:
                await self.queue.pool.drop([old])
                if await self.queue.enter_unless_queued(replace(old, id=hashed(old.id)[:20])):
                    self.online.push(old.user["id"], Requeued(type="requeued", table=table))

    async def _parties(self, closed: TableClosed) -> tuple[list[Ticket], set[str]]:
        """The table's tickets, and the users who were ready or, if someone left, who stayed.

        A guest who has signed in since is their heir in both.
        """
        tickets = await self.rows.of_table(closed.table)
        ids = [ticket.user["id"] for ticket in tickets]
        now = await self.store.read(partial(current_users, ids=ids))
        blameless = [each.user for each in closed.players if each.ready or closed.empty_seats]
        return (
            [replace(each, user=now.get(each.user["id"], each.user)) for each in tickets],
            {now[user]["id"] if user in now else user for user in blameless},
        )
