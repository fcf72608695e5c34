"""The store's record of when each node last served, and of the times when none did.

A table that sleeps in the store cannot tell by itself that the hall was down.
"""

import asyncio
from functools import partial

from sqlalchemy import BigInteger, Column, Connection, Table, Text, case, delete, func, select

from wyrmhall.clock import HOUR_MS, Clock
from wyrmhall.store.schema import metadata
from wyrmhall.store.store import Store

_LEAST_DOWNTIME_MS = 2_000
_KEEP_NODES_MS = 24 * HOUR_MS
_KEEP_DOWNTIME_MS = 365 * 24 * HOUR_MS

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("served_at", BigInteger, nullable=False),
)

downtime = Table(
    "downtime",
    metadata,
    # The last `served_at` before it, so that nodes which return together record it once.
    Column("after", BigInteger, primary_key=True, autoincrement=False),
    Column("since", BigInteger, nullable=False),
    Column("until", BigInteger, nullable=False, index=True),
)


def downtime_after(connection: Connection, at: int) -> tuple[int, int]:
    """The milliseconds of recorded downtime since `at`, and when the last of it ended."""
    since, until = case((downtime.c.since > at, downtime.c.since), else_=at), downtime.c.until
    query = select(func.sum(until - since), func.max(until)).where(until > at)
    ms, last = connection.execute(query).one()
    return int(ms or 0), last or at


class Uptime:
    def __init__(self, store: Store, clock: Clock, node: str) -> None:
        self._store = store
        self._clock = clock
        self._node = node
        self._served_at = 0
        self._served_steady: int | None = None
        """The steady time of the last beat, if this node has served without a break since."""
        self._beating = asyncio.Lock()

    async def beat(self, serving: bool) -> int:
        """Write this node's row. Returns a value that changes while any other node is serving."""
        async with self._beating:
            return await self._beat(serving)

    def interrupt(self) -> None:
        self._served_steady = None

    async def downtime_since(self, at: int) -> int:
        """For how many milliseconds since `at` no node was serving."""
        async with self._beating:
            # After a freeze or a jump of the time of day, a table may ask before the next beat.
            if self._clock.now() - self._served_at - self._vouched_ms() > _LEAST_DOWNTIME_MS:
                await self._beat(serving=True)
        ms, _ = await self._store.read(partial(downtime_after, at=at))
        return ms

    async def forget_old(self) -> None:
        now = self._clock.now()
        # A row from the future, left by a wrong clock, would hide any downtime before its time.
        stale = (nodes.c.served_at < now - _KEEP_NODES_MS) | (nodes.c.served_at > now + HOUR_MS)
        await self._store.execute(delete(nodes).where(stale))
        await self._store.execute(
            delete(downtime).where(downtime.c.until < now - _KEEP_DOWNTIME_MS)
        )

    def _vouched_ms(self) -> int:
        """For how long since its last beat this node knows that it has served."""
        return 0 if self._served_steady is None else self._clock.steady() - self._served_steady

    async def _beat(self, serving: bool) -> int:
        now, steady = self._clock.now(), self._clock.steady()
        served_at = now if serving else self._served_at
        others = await self._store.write(partial(self._write, served_at, self._vouched_ms()))
        self._served_at, self._served_steady = served_at, steady if serving else None
        return others

    def _write(self, served_at: int, vouched_ms: int, connection: Connection) -> int:
        rows = {row.id: row.served_at for row in connection.execute(select(nodes))}
        last = max(rows.values(), default=0)
        if last and served_at - last - vouched_ms > _LEAST_DOWNTIME_MS:
            gap = {"after": last, "since": last + vouched_ms, "until": served_at}
            connection.execute(self._store.insert(downtime).values(gap).on_conflict_do_nothing())
        own = self._store.insert(nodes).values(id=self._node, served_at=served_at)
        connection.execute(
            own.on_conflict_do_update(index_elements=["id"], set_={"served_at": served_at})
        )
        return max((at for node, at in rows.items() if node != self._node), default=0)
