import pytest

from tests.faults.hall import Hall
from tests.faults.proxy import Proxy

BRISK = {"lease_ms": 1500, "tick_ms": 100, "sweep_ms": 500, "bot_pace_ms": 20}
"""A busy machine can outlast this lease, so tests must also survive unplanned lapses."""

LAPSES = pytest.mark.expect_errors(
    "lost the cluster, and gave up every table: Redis has forgotten this node$",
    "lost the cluster, and gave up every table: it did not answer in time$",
    "lost the cluster, and gave up every table: this node stood still for ",
    "the database is unavailable: it did not answer in time$",
    "the database is unavailable: no write has succeeded for ",
)
"""What a node logs when it was frozen, by a test or by a busy machine."""


def pytest_itemcollected(item):
    if "open_hall" in item.fixturenames:
        item.add_marker(LAPSES)


@pytest.fixture
async def open_hall(tmp_path):
    """Start a hall of one node for each map of settings. It is killed after the test."""
    halls, proxies = [], []

    async def open_hall(*nodes, proxied=None):
        """`proxied` names the setting, `redis` or `database`, that goes through `hall.proxies`."""
        nodes = [BRISK | node for node in nodes]
        for node in nodes if proxied else ():
            proxies.append(await Proxy(node[proxied]).start())
            node[proxied] = proxies[-1].url
        halls.append(hall := Hall(tmp_path, nodes))
        hall.proxies = proxies
        await hall.start()
        return hall

    yield open_hall
    try:
        for hall in halls:
            await hall.close()
    finally:
        for proxy in proxies:
            await proxy.close()


@pytest.fixture
def shared(redis_server, postgres_server):
    """The settings that make nodes one service."""
    return {"redis": redis_server.new_url(), "database": postgres_server.new_url()}
