import pytest

from tests.cluster.route import Route
from tests.support.memory_cluster import MemoryCluster, Network
from wyrmhall import trouble
from wyrmhall.clock import SystemClock
from wyrmhall.cluster import make_cluster
from wyrmhall.settings import Settings


@pytest.fixture
async def route():
    """Make a `Route` to a Redis URL. It is closed after the test's nodes."""
    routes = []

    async def route(url):
        routes.append(await Route(url).start())
        return routes[-1]

    yield route
    for each in routes:
        await each.close()


@pytest.fixture
async def join(route, monkeypatch):
    """Start a cluster's node, which is closed after the test. `handlers` maps kinds of message.

    The address `memory` gives the cluster on which the other tests run nodes in process.
    """
    clock, started, networks = SystemClock(), [], {}
    # One test's warnings must not hold back another's.
    monkeypatch.setattr(trouble.log, "filters", [trouble.Repeats()])

    async def join(url="", lease_ms=60_000, handlers=None, database="postgresql://unused"):
        if url == "memory":
            cluster = MemoryCluster(networks.setdefault(url, Network(clock, lease_ms)))
        else:
            settings = Settings(redis=url, lease_ms=lease_ms, database=database)
            cluster = make_cluster(settings, clock)
        for kind, handler in (handlers or {}).items():
            cluster.subscribe(kind, handler)
        await cluster.start()
        started.append(cluster)
        return cluster

    yield join
    for cluster in started:
        await cluster.close()
