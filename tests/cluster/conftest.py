import pytest

from tests.support.memory_cluster import MemoryCluster, Network
from wyrmhall.clock import SystemClock
from wyrmhall.cluster import make_cluster
from wyrmhall.settings import Settings


@pytest.fixture
async def join():
    """Start a cluster's node, which is closed after the test. `handlers` maps kinds of message.

    The address `memory` gives the cluster on which the other tests run nodes in process.
    """
    clock, started, networks = SystemClock(), [], {}

    async def join(url="", lease_ms=60_000, handlers=None):
        if url == "memory":
            cluster = MemoryCluster(networks.setdefault(url, Network(clock, lease_ms)))
        else:
            cluster = make_cluster(Settings(redis=url, lease_ms=lease_ms), clock)
        for kind, handler in (handlers or {}).items():
            cluster.subscribe(kind, handler)
        await cluster.start()
        started.append(cluster)
        return cluster

    yield join
    for cluster in started:
        await cluster.close()
