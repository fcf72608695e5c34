import gc
import itertools
import ssl

import httpx
import pytest

from tests.support.servers import Server
from tests.support.services import Postgres, Redis
from tests.support.wire import Wire

pytest_plugins = ["tests.support.stores", "tests.support.hall"]


def pytest_collection_modifyitems(items):
    """Run the files with slow tests first, so that no worker starts one as the others finish."""
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow)


def pytest_collection_finish():
    # The modules and the tests live to the end, so the collector need not visit them again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server without rate limits, shared by the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("shared")) as shared:
        yield shared


@pytest.fixture(scope="session")
def services(pytestconfig):
    if "not services" in pytestconfig.option.markexpr:
        pytest.fail("a test that needs Redis or PostgreSQL must have the `services` mark")


@pytest.fixture(scope="session")
def redis_server(services):
    """Shared by the tests that leave it running, as `postgres_server` is."""
    with Redis() as shared:
        yield shared


@pytest.fixture(scope="session")
def postgres_server(services):
    with Postgres(fsync=False) as shared:
        yield shared


QUICK = {"tick_ms": 50, "bot_pace_ms": 0, "tv_linger_ms": 0}
"""Such a node takes 4% of a core while idle, so it lasts only as long as its test module."""


@pytest.fixture(scope="module")
def one_node(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("one"), **QUICK) as node:
        yield node, node


@pytest.fixture(scope="module")
def two_nodes(tmp_path_factory, redis_server, postgres_server):
    # A long lease, so that a busy machine is not taken for a dead node.
    shared = {"redis": redis_server.new_url(), "database": postgres_server.new_url()}
    shared |= QUICK | {"lease_ms": 30_000, "store_timeout_ms": 30_000}
    nodes = [Server(tmp_path_factory.mktemp("node"), **shared).launch() for _ in range(2)]
    try:
        yield tuple(node.wait_ready() for node in nodes)
    finally:
        for node in nodes:
            node.stop()


@pytest.fixture(params=["one_node", pytest.param("two_nodes", marks=pytest.mark.services)])
def nodes(request):
    """Two ways into one hall: the same process twice, and then two nodes of a cluster."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def start_server(tmp_path):
    """Start servers of the test's own; the arguments are those of `Server`."""
    numbers = itertools.count()
    started = []

    def start(*flags, **settings):
        started.append(Server(tmp_path / f"server-{next(numbers)}", *flags, **settings))
        return started[-1].start()

    yield start
    for each in started:
        each.kill()


@pytest.fixture
async def dial():
    """Open sockets that are closed after the test. They say hello unless `hello=False`."""
    wires = []

    async def dial(server, encoding="msgpack", *, hello=True, socket=None, **fields):
        wire = await Wire.open(server.ws_url, encoding, **(socket or {}))
        wires.append(wire)
        return await wire.hello(**fields) if hello else wire

    yield dial
    for wire in wires:
        await wire.close()


@pytest.fixture
async def http():
    # The default context would load every public authority's certificate for each test.
    trusts_nobody = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    async with httpx.AsyncClient(timeout=60, trust_env=False, verify=trusts_nobody) as client:
        yield client
