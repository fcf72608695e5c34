"""What became of queue tickets. A ticket's one row decides between matched and cancelled."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from wyrmhall.background import now_ms
from wyrmhall.store.part import Part, chunks
from wyrmhall.store.schema import tickets


class Place(NamedTuple):
    table: str
    seat: int


class Tickets(Part):
    async def cancel(self, ticket: str) -> Place | None:
        """Cancel a ticket, or return the place to which it has already led."""
        statement = self._insert(tickets).values(id=ticket, spent_at=now_ms())

        def job(connection: Connection) -> Place | None:
            connection.execute(statement.on_conflict_do_nothing())
            return _fates(connection, [ticket])[ticket]

        return await self._write(job)

    async def spent(self, ids: list[str]) -> dict[str, Place | None]:
        """Those of the tickets that are matched, with their places, or cancelled."""
        return await self._read(lambda connection: _fates(connection, ids))

    async def of_table(self, table: str) -> list[bytes]:
        query = select(tickets.c.ticket).where(tickets.c.table_id == table)
        return await self._read(lambda connection: list(connection.scalars(query)))

    async def forget(self, spent_before: int) -> None:
        old = tickets.c.spent_at < spent_before
        if await self._read(lambda connection: connection.scalar(select(tickets.c.id).where(old))):
            await self._write(lambda each: each.execute(delete(tickets).where(old)).close())


def _fates(connection: Connection, ids: list[str]) -> dict[str, Place | None]:
    return {
        row.id: Place(row.table_id, row.seat) if row.table_id else None
        for chunk in chunks(ids)
        for row in connection.execute(select(tickets).where(tickets.c.id.in_(chunk)))
    }
