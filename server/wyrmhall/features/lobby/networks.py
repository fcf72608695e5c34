"""Which users play from one address, so that one person's many guests share the lobby as one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from zlib import crc32

from sqlalchemy import Column, Connection, Integer, Table

from wyrmhall.gateway.admission import limit_key
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.prepared import Prepared
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.messages import Request

_NUMBERS = 2**16
"""So few that a number does not tell the address: tens of thousands have each one."""
_REMEMBERED = 10_000

networks = Table(
    "networks", metadata, user_column(primary_key=True), Column("network", Integer, nullable=False)
)


class Networks:
    def __init__(self, store: Store) -> None:
        self._store = store
        row = store.insert(networks)
        replace = {"network": row.excluded.network}
        self._upsert = Prepared(row.on_conflict_do_update(index_elements=["user_id"], set_=replace))
        self._stored: dict[str, int] = {}
        """What this node has lately stored, so that most requests cost no write."""

    @asynccontextmanager
    async def noting(self, session: Session, request: Request) -> AsyncIterator[None]:
        """Guards each request that gives a user a table."""
        user, network = session.me["id"], crc32(limit_key(session.address).encode()) % _NUMBERS
        if self._stored.get(user) != network:
            await self._note(user, network)
        yield

    async def _note(self, user: str, network: int) -> None:
        def job(connection: Connection) -> None:
            if lock_users(connection, users.c.id == user):
                self._upsert.run(connection, [{"user_id": user, "network": network}])

        await self._store.write(job)
        self._stored[user] = network
        if len(self._stored) > _REMEMBERED:
            del self._stored[next(iter(self._stored))]
