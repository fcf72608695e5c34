import pytest

from tests.features.turns.relay import Relay
from tests.support.local_games import installed


@pytest.fixture(scope="module", autouse=True)
def relay(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("relay"), Relay):
        yield


@pytest.fixture
async def pair(hall):
    """Ada and Bo, on two nodes."""
    nodes = [await hall.start(ping_ms=10**11) for _ in range(2)]
    return await hall.dial(nodes[0], name="Ada"), await hall.dial(nodes[1], name="Bo")
