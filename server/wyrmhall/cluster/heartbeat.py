"""The heartbeat: it carries a node's changes to Redis in order, and learns who else is there."""

import asyncio
import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable

from redis.exceptions import ReadOnlyError

from wyrmhall import trouble
from wyrmhall.cluster import scripts
from wyrmhall.cluster.lease import BEATS_PER_LEASE, Lease
from wyrmhall.cluster.link import FAULTS, RedisLink, Unusable

Change = tuple[str, str, bytes]
Nodes = frozenset[str]

_RETRY_SECONDS = 0.1
_EARLY_SECONDS = 0.005
"""A timer may ring this much before its time."""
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

    Heartbeats are numbered, so Redis ignores one that arrives after its successor. A busy node
    sends many, so only a few in each lease call the roll, which looks at every node. Redis adds a
    roll call to any other if it knows that the nodes have changed.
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
        self._live = self._hung = ""
        """As the last roll call named them."""
        self._roll_call_at = 0.0
        self._sees_subscriptions = False
        self._recording = False
        self._changes: list[Change] = []
        self._confirmed = 0
        """How many changes came before those."""
        self._waiting: deque[tuple[int, Callable[[], None]]] = deque()
        self._claims: list[asyncio.Future[str | None]] = []
        self._flushes: list[asyncio.Future[None]] = []
        self._wanted = asyncio.Event()

    def record(self, change: Change) -> None:
        # A node that joins states all that it holds, so nothing need be kept until then.
        if self._recording:
            self._changes.append(change)
            self._wanted.set()

    def when_shared(self, callback: Callable[[], None]) -> None:
        if self._changes:
            self._waiting.append((self._confirmed + len(self._changes), callback))
        else:
            callback()

    def call_roll(self) -> None:
        self._roll_call_at = 0.0
        self._wanted.set()

    async def claim(self, table: str) -> str | None:
        """The table's owner, or None if the node loses the cluster first."""
        answer: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._claims.append(answer)
        self.record(("claim", table, b""))
        return await answer

    async def flush(self) -> None:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._flushes.append(done)
        self._wanted.set()
        await done

    async def join(self, lease: Lease, presence: list[Change], sees_subscriptions: bool) -> None:
        """Replace whatever Redis holds of this node with its presence, and no table."""
        self._sees_subscriptions = sees_subscriptions
        self._recording, self._changes = True, presence
        await self._beat(lease)

    def stop(self) -> None:
        self._recording = False
        self._confirm(len(self._changes))
        self._answer([None] * len(self._claims), len(self._flushes))

    async def run(self, lease: Lease) -> None:
        """Raises when Redis disowns the node, or heartbeats have failed for a whole lease."""
        seconds = self._lease_ms / 1000
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._roll_call_at - time.monotonic()):
                    await self._wanted.wait()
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
        self._wanted.clear()
        number, changes, flushes = next(self._numbers), len(self._changes), len(self._flushes)
        sent_at = time.monotonic()
        if roll_call := self._roll_call_at - sent_at < _EARLY_SECONDS:
            self._roll_call_at = sent_at + self._lease_ms / 1000 / BEATS_PER_LEASE
        reply = await self._link.run_first(
            scripts.BEAT,
            self._node,
            self._lease_ms,
            number,
            lease.beat,
            int(self._sqlite),
            int(self._sees_subscriptions),
            int(roll_call or lease.failure is not None),
            self._live,
            self._hung,
            *itertools.chain.from_iterable(self._changes),
        )
        if reply[0] == b"other store":
            raise OtherStore(self._describe_rival(reply[1].decode()))
        if reply[0] != b"ok":
            raise Unusable(_VERDICTS[reply[0]])
        owners, *roll = ([name.decode() for name in names] for names in reply[1:])
        lease.beat, lease.failure = number, None
        lease.extend(sent_at)
        if roll:
            self._live, self._hung = map(" ".join, roll)
            self._on_nodes(*map(frozenset, roll))
        self._confirm(changes)
        self._answer([*owners], flushes)

    def _confirm(self, changes: int) -> None:
        """Forget the oldest changes, and call back those who waited for no others."""
        del self._changes[:changes]
        self._confirmed += changes
        while self._waiting and self._waiting[0][0] <= self._confirmed:
            asyncio.get_running_loop().call_soon(self._waiting.popleft()[1])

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
