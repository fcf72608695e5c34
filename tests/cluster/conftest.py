import pytest

from wyrmhall.cluster import make_cluster
from wyrmhall.settings import Settings


@pytest.fixture
async def join():
    """Start a cluster's node, which is closed after the test."""
    started = []

    async def join(url="", lease_ms=60_000):
        cluster = make_cluster(Settings(redis=url, lease_ms=lease_ms))
        await cluster.start()
        started.append(cluster)
        return cluster

    yield join
    for cluster in started:
        await cluster.close()
