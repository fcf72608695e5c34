import itertools

import httpx
import pytest

from tests.support.servers import Server
from tests.support.wire import Wire


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server without rate limits, shared by the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("shared")) as shared:
        yield shared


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
    async with httpx.AsyncClient(timeout=60, trust_env=False) as client:
        yield client
