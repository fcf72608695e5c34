"""Keeps the stored skeletons of names up to date."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, bindparam, select, update

from wyrmhall.features.accounts.name_rows import skeleton_columns
from wyrmhall.store.store import IDS_PER_QUERY, Store
from wyrmhall.users.directory import WITHOUT_SKELETONS, users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.lookalikes import SKELETON_VERSION

_UNLESS_RENAMED = update(users).where(
    users.c.id == bindparam("user"), users.c.name == bindparam("read_name")
)


@dataclass(frozen=True, slots=True)
class SkeletonUpkeep:
    store: Store

    async def add_missing(self) -> None:
        """For the users whom 0.1.0 has made or renamed. Lookups read one batch of those anyway."""
        await self._remake(WITHOUT_SKELETONS)

    async def renew_outdated(self) -> None:
        """After an upgrade of Python or a library. The old ones serve meanwhile."""
        version = users.c.skeleton_version
        # Two ranges, because an index cannot find what is unequal.
        for other in (version < SKELETON_VERSION, version > SKELETON_VERSION):
            await self._remake(select(users).where(other).order_by(version).limit(IDS_PER_QUERY))

    async def _remake(self, batch: Select[Any]) -> None:
        def read(connection: Connection) -> list[dict[str, Any]]:
            return [
                {"user": row.id, "read_name": row.name}
                | skeleton_columns(row.name, chosen=bool(row.name_key))
                for row in connection.execute(batch).all()
            ]

        def write(connection: Connection) -> None:
            lock_users(connection, users.c.id.in_([change["user"] for change in changes]))
            connection.execute(_UNLESS_RENAMED, changes)

        while changes := await self.store.read(read):
            await self.store.write(write)
