"""The cluster of one process."""

from collections.abc import Mapping, Sequence

from wyrmhall.background import Background, now_ms
from wyrmhall.cluster.base import Cluster
from wyrmhall.cluster.messages import Message, Ticket, Watchers

_PRUNE_MS = 10_000


class LocalCluster(Cluster):
    def __init__(self, lease_ms: int) -> None:
        super().__init__()
        self._lease_ms = lease_ms
        self._leases: set[str] = set()
        self._online: set[str] = set()
        self._watchers: dict[str, Watchers] = {}
        self._tickets: dict[str, Ticket] = {}
        self._claims: dict[str, int] = {}
        self._counters: dict[str, tuple[int, int]] = {}
        self._background = Background()

    async def start(self) -> None:
        self._background.every(_PRUNE_MS, self._prune)

    async def close(self) -> None:
        await self._background.close()

    def _prune(self) -> None:
        now = now_ms()
        self._claims = {ticket: until for ticket, until in self._claims.items() if until > now}
        self._counters = {key: each for key, each in self._counters.items() if each[1] > now}

    def sure(self) -> bool:
        return True

    def send(self, node: str, message: Message) -> None:
        if node == self.node:
            self.deliver(message)

    def broadcast(self, message: Message) -> None:
        self.deliver(message)

    async def claim(self, table: str) -> str:
        self._leases.add(table)
        return self.node

    async def unowned(self, tables: Sequence[str]) -> list[str]:
        return [table for table in tables if table not in self._leases]

    def release(self, table: str) -> None:
        self._leases.discard(table)

    def set_online(self, user: str, online: bool) -> None:
        if online:
            self._online.add(user)
        else:
            self._online.discard(user)

    def set_watchers(self, table: str, watchers: Watchers | None) -> None:
        if watchers is None:
            self._watchers.pop(table, None)
        else:
            self._watchers[table] = watchers

    async def flush(self) -> None:
        return

    async def online(self, users: Sequence[str]) -> list[str]:
        return [user for user in users if user in self._online]

    async def online_count(self) -> int:
        return len(self._online)

    async def watchers(self, tables: Sequence[str]) -> Mapping[str, Watchers]:
        return {table: self._watchers.get(table, Watchers()) for table in tables}

    async def put_ticket(self, ticket: Ticket, *, replace: bool) -> Ticket | None:
        before = self._tickets.get(ticket.user["id"])
        if replace or before is None:
            self._tickets[ticket.user["id"]] = ticket
        return before

    async def ticket_of(self, user: str) -> Ticket | None:
        return self._tickets.get(user)

    async def drop_tickets(self, tickets: Sequence[Ticket]) -> None:
        for ticket in filter(self._holds, tickets):
            del self._tickets[ticket.user["id"]]

    async def tickets(self) -> list[Ticket]:
        return list(self._tickets.values())

    async def claim_tickets(self, tickets: Sequence[Ticket]) -> bool:
        now = now_ms()
        if not all(self._holds(each) and self._claims.get(each.id, 0) <= now for each in tickets):
            return False
        self._claims.update((ticket.id, now + self._lease_ms) for ticket in tickets)
        return True

    async def release_tickets(self, tickets: Sequence[Ticket]) -> None:
        for ticket in tickets:
            self._claims.pop(ticket.id, None)

    def _holds(self, ticket: Ticket) -> bool:
        held = self._tickets.get(ticket.user["id"])
        return held is not None and held.id == ticket.id

    async def count(self, key: str, window_ms: int) -> int:
        now = now_ms()
        count, until = self._counters.get(key, (0, 0))
        if until <= now:
            count, until = 0, now + window_ms
        self._counters[key] = (count + 1, until)
        return count + 1
