"""Joins the cluster, notices when this node has lost it, and joins again."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine, Iterable
from functools import partial
from typing import Any

from wyrmhall import metrics, trouble
from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.cluster import scripts
from wyrmhall.cluster.base import Cluster
from wyrmhall.cluster.heartbeat import Change, Heartbeat, Nodes, OtherStore
from wyrmhall.cluster.lease import BEATS_PER_LEASE, Lease
from wyrmhall.cluster.link import FAULTS, NO_ANSWER, RedisLink, Unusable
from wyrmhall.cluster.messages import NodeLeft
from wyrmhall.cluster.relay import EVERYONE, Relay
from wyrmhall.cluster.subscription import Subscription
from wyrmhall.settings import StartError

_START_SECONDS = 10
_RETRY_SECONDS = 0.25
_ASK_SENTINEL_SECONDS = 0.5

log = logging.getLogger(__name__)


class Membership:
    """Keeps a cluster's `nodes` and `hung` true, and calls its callbacks.

    Every join makes all its connections afresh. So dead ones are left behind, and after a failover
    the node finds the new primary and replaces whatever stale copy that has of its leases.
    """

    def __init__(
        self,
        cluster: Cluster,
        link: RedisLink,
        clock: Clock,
        lease_ms: int,
        sqlite: bool,
        presence: Callable[[], list[Change]],
    ) -> None:
        self._cluster = cluster
        self._link = link
        self._lease_ms = lease_ms
        self._presence = presence
        self._background = Background(clock)
        self._subscription: Subscription | None = None
        self._duties: list[asyncio.Task[None]] = []
        self.relay = Relay(link, cluster)
        self.heartbeat = Heartbeat(link, cluster.node, lease_ms, sqlite, self._update_nodes)
        self.lease = Lease(link, cluster.node, lease_ms)
        cluster.subscribe(NodeLeft, lambda _: self.heartbeat.call_roll())

    async def start(self) -> None:
        self._receive = partial(self.relay.receive, self._cluster.decoder())
        try:
            sees_subscriptions = await self._join_first()
        except FAULTS as error:
            await self._link.address.close()
            cause = self._link.explain(error)
            raise StartError(f"cannot use Redis at {self._link.address.shown}: {cause}") from None
        if not sees_subscriptions:
            log.warning(
                "Redis does not answer PUBSUB NUMSUB, so a killed node is noticed only when its "
                "lease ends, and is not told apart from a hung one"
            )
        self._background.spawn(self._stay())

    async def _join_first(self) -> bool:
        started_at = time.monotonic()
        while True:
            waited = time.monotonic() - started_at
            try:
                return await self._join()
            except TimeoutError:
                # A machine on which a node starts is often busy.
                if time.monotonic() - started_at > _START_SECONDS:
                    raise
            except OtherStore:
                # The other node may be this one's last run, whose lease is about to end.
                if waited > min(self._lease_ms / 1000, _START_SECONDS):
                    raise
            await asyncio.sleep(_RETRY_SECONDS)

    async def _join(self) -> bool:
        """Returns whether Redis lets us see who is subscribed."""
        link, relay, seconds = self._link, self.relay, self._lease_ms / 1000
        lease = Lease(link, self._cluster.node, self._lease_ms)
        try:
            url = await link.address.locate()
            # First, because the others take a node without a subscription for dead.
            self._subscription = subscription = Subscription(link, url)
            await subscription.open(relay.channels)
            link.open(url)
            sees_subscriptions = await self._check_rights()
            await self.heartbeat.join(lease, self._presence(), sees_subscriptions)
        except BaseException:
            self.heartbeat.stop()
            await self._disconnect()
            raise
        self.lease, link.down = lease, None
        self._begin(
            lease.keep(url),
            self.heartbeat.run(lease),
            subscription.listen(self._receive),
            subscription.watch(seconds / BEATS_PER_LEASE, seconds),
            relay.publish_forever(),
        )
        if link.address.moves:
            self._begin(self._watch_primary(url))
        return sees_subscriptions

    async def _check_rights(self) -> bool:
        """Returns whether Redis lets us see who is subscribed, which is not required."""
        link = self._link
        arguments = (link.prefix, self._cluster.node, self.relay.empty_batch)
        # This tries EVAL even if Redis knows every script. The first heartbeat tries EVALSHA.
        reply = await link.wait(link.priority.eval(scripts.CHECK, 0, *arguments))
        if isinstance(reply, bytes):
            raise Unusable(f"it refuses {reply.decode()}")
        return bool(reply)

    def _begin(self, *duties: Coroutine[Any, Any, None]) -> None:
        """Each of these runs until the node has lost the cluster, and then raises the cause."""
        self._duties += map(asyncio.create_task, duties)

    async def _watch_primary(self, url: str) -> None:
        """A replaced primary may go on taking writes, which would split the cluster in two."""
        primary = url
        while primary == url:
            await asyncio.sleep(_ASK_SENTINEL_SECONDS)
            try:
                primary = await self._link.address.locate()
            except FAULTS as error:
                trouble.log.warning("staying with this primary: %s", self._link.explain(error))
        raise Unusable("the sentinels name a new primary")

    async def _stay(self) -> None:
        while True:
            done, _ = await asyncio.wait(self._duties, return_when=asyncio.FIRST_COMPLETED)
            error = next(duty for duty in self._duties if duty in done).exception()
            assert error is not None
            cause, bug = self._link.explain(error), None if isinstance(error, FAULTS) else error
            log.error("lost the cluster, and gave up every table: %s", cause, exc_info=bug)
            metrics.CLUSTER_LOSSES.inc()
            self._cluster.lapses += 1
            self._give_up(cause)
            _call(self._cluster.on_disconnect)
            await self._disconnect()
            await self._join_again()
            log.info("joined the cluster again")
            _call(self._cluster.on_rejoin)

    async def _join_again(self) -> None:
        while True:
            try:
                await self._join()
                return
            except Exception as error:
                self._link.down = self._link.explain(error)
                trouble.log.warning("cannot join the cluster yet: %s", self._link.down)
            await asyncio.sleep(0 if self._link.down == NO_ANSWER else _RETRY_SECONDS)

    def _give_up(self, cause: str) -> None:
        self._link.down = cause
        self.lease.end()
        for duty in self._duties:
            duty.cancel()
        self.heartbeat.stop()
        self.relay.discard(cause)

    async def _end_duties(self) -> None:
        # A library may swallow a cancellation that lands on one of its own timeouts.
        while running := [duty for duty in self._duties if duty.cancel()]:
            await asyncio.wait(running, timeout=0.1)
        await asyncio.gather(*self._duties, return_exceptions=True)
        self._duties = []
        if self._subscription:
            await self._subscription.close()

    async def _disconnect(self) -> None:
        await self._end_duties()
        await self._link.drop()

    def _update_nodes(self, live: Nodes, hung: Nodes) -> None:
        cluster = self._cluster
        gone = cluster.nodes - live
        cluster.nodes, cluster.hung = live, hung
        if gone:
            _call(cluster.on_nodes_gone, gone)

    async def close(self) -> None:
        await self._background.close()
        self.lease.end()
        # The subscription goes before the lease, or the others would take this node for hung.
        await self._end_duties()
        self.heartbeat.stop()
        if not self._link.down:
            with contextlib.suppress(*FAULTS):
                await self._link.run_first(scripts.LEAVE, self._cluster.node)
                self.relay.multicast(EVERYONE, NodeLeft(self._cluster.node))
                await self.relay.publish()
        self._give_up("this node has stopped")
        await self._link.drop()
        await self._link.address.close()


def _call(callbacks: Iterable[Callable[..., None]], *arguments: Nodes) -> None:
    for callback in callbacks:
        try:
            callback(*arguments)
        except Exception:
            log.exception("handling a change of the cluster failed")
