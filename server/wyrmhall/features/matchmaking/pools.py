"""The live tickets in the cluster."""

from collections.abc import Iterator, Sequence

from wyrmhall.cluster import Cluster
from wyrmhall.cluster.pool import Pool
from wyrmhall.features.matchmaking.tickets import Ticket


class TicketPool(Pool[Ticket]):
    """Parties have a pool of their own. A node of 0.1.0 would seat the leader alone."""

    def __init__(self, cluster: Cluster) -> None:
        self._singles = cluster.pool("tickets", Ticket)
        self.parties = cluster.pool("party_tickets", Ticket)
        """By leader."""

    async def put(self, item: Ticket, *, replace: bool) -> Ticket | None:
        return await self._pool_of(item).put(item, replace=replace)

    async def get(self, user: str) -> Ticket | None:
        """A user's own ticket, as against their party's."""
        return await self._singles.get(user)

    async def all(self) -> list[Ticket]:
        return await self._singles.all() + await self.parties.all()

    async def drop(self, items: Sequence[Ticket]) -> None:
        for pool, own in self._split(items):
            await pool.drop(own)

    async def claim(self, items: Sequence[Ticket]) -> bool:
        claimed: list[Ticket] = []
        for pool, own in self._split(items):
            if not await pool.claim(own):
                await self.release(claimed)
                return False
            claimed += own
        return True

    async def release(self, items: Sequence[Ticket]) -> None:
        for pool, own in self._split(items):
            await pool.release(own)

    def _pool_of(self, ticket: Ticket) -> Pool[Ticket]:
        return self.parties if ticket.party else self._singles

    def _split(self, tickets: Sequence[Ticket]) -> Iterator[tuple[Pool[Ticket], list[Ticket]]]:
        for pool in (self._singles, self.parties):
            if own := [ticket for ticket in tickets if self._pool_of(ticket) is pool]:
                yield pool, own
