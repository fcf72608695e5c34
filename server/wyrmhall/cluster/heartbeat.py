"""The heartbeat: it carries a node's changes to Redis in order, and learns who else is there."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import Callable

from redis.exceptions import ReadOnlyError

from wyrmhall import trouble
from wyrmhall.cluster import scripts
from wyrmhall.cluster.lease import BEATS_PER_LEASE, Lease
from wyrmhall.cluster.link import FAULTS, RedisLink, Unusable

Change = tuple[str, str, bytes]
Nodes = frozenset[str]

_RETRY_SECONDS = 0.1
_VERDICTS = {
    b"forgotten": "Redis has forgotten this node",
    b"behind": "Redis has lost this node's latest changes",
    b"unsubscribed": "Redis has lost this node's subscription",
    b"overtaken": "Redis has seen a later heartbeat of this node",
}


class OtherStore(Unusable):
    """A live node of another store uses this Redis."""


class Heartbeat:
    """A failed heartbeat's changes go again with the next, which is safe if they had arrived.

    Heartbeats are numbered, so Redis ignores one that arrives after its successor.
    """

    def __init__(
        self,
        link: RedisLink,
        node: str,
        lease_ms: int,
        sqlite: bool,
        on_nodes: Callable[[Nodes, Nodes], None],
    ) -> None:
        """`on_nodes` is given the live nodes and the hung ones, before any claim is answered."""
        self._link = link
        self._node = node
        self._lease_ms = lease_ms
        self._sqlite = sqlite
        self._on_nodes = on_nodes
        self._numbers = itertools.count(1)
        self._known: Nodes = frozenset()
        self._sees_subscriptions = False
        self._recording = False
        self._changes: list[Change] = []
        self._claims: list[asyncio.Future[str | None]] = []
        self._flushes: list[asyncio.Future[None]] = []
        self.wanted = asyncio.Event()

    def record(self, change: Change) -> None:
        # A node that joins states all that it holds, so nothing need be kept until then.
        if self._recording:
            self._changes.append(change)
            self.wanted.set()

    async def claim(self, table: str) -> str | None:
        """The table's owner, or None if the node loses the cluster first."""
        answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._claims.append(answer)
        self.record(("claim", table, b""))
        return await answer

    async def flush(self) -> None:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._flushes.append(done)
        self.wanted.set()
        await done

    async def join(self, lease: Lease, presence: list[Change], sees_subscriptions: bool) -> None:
        """Replace whatever Redis holds of this node with its presence, and no table."""
        self._sees_subscriptions = sees_subscriptions
        self._recording, self._changes = True, presence
        await self._beat(lease)

    def stop(self) -> None:
        self._recording, self._changes = False, []
        self._answer([None] * len(self._claims), len(self._flushes))

    async def run(self, lease: Lease) -> None:
        """Raises when Redis disowns the node, or heartbeats have failed for a whole lease."""
        seconds = self._lease_ms / 1000
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds / BEATS_PER_LEASE):
                    await self.wanted.wait()
            await self._beat_until(lease, time.monotonic() + seconds)

    async def _beat_until(self, lease: Lease, give_up_at: float) -> None:
        while True:
            try:
                return await self._beat(lease)
            except (Unusable, ReadOnlyError):
                raise
            except FAULTS as error:
                if lease.failure and time.monotonic() > give_up_at:
                    raise
                lease.failure = self._link.explain(error)
            trouble.log.warning("a heartbeat failed, and is sent again: %s", lease.failure)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _beat(self, lease: Lease) -> None:
        self.wanted.clear()
        number, changes, flushes = next(self._numbers), len(self._changes), len(self._flushes)
        sent_at = time.monotonic()
        reply = await self._link.run_first(
            scripts.BEAT,
            self._node,
            self._lease_ms,
            number,
            lease.beat,
            int(self._sqlite),
            int(self._sees_subscriptions),
            " ".join(self._known),
            *itertools.chain.from_iterable(self._changes),
        )
        if reply[0] == b"other store":
            raise OtherStore(self._describe_rival(reply[1].decode()))
        if reply[0] != b"ok":
            raise Unusable(_VERDICTS[reply[0]])
        live, hung, owners = ([name.decode() for name in names] for names in reply[1:])
        del self._changes[:changes]
        lease.beat, lease.failure = number, None
        lease.extend(sent_at)
        self._known = frozenset(live + hung)
        self._on_nodes(frozenset(live), frozenset(hung))
        self._answer([*owners], flushes)

    def _answer(self, owners: list[str | None], flushes: int) -> None:
        """Answer the oldest claims and flushes. A waiter may have been cancelled."""
        for claim, owner in zip(self._claims, owners, strict=False):
            if not claim.done():
                claim.set_result(owner)
        for flush in self._flushes[:flushes]:
            if not flush.done():
                flush.set_result(None)
        del self._claims[: len(owners)], self._flushes[:flushes]

    def _describe_rival(self, rival: str) -> str:
        whose = "this node's" if self._sqlite else "that node's"
        return (
            f"node {rival} is using it, and {whose} store is SQLite, which nodes cannot share; "
            "give all nodes one PostgreSQL --database, or each service its own Redis number"
        )
