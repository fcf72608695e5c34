import pytest

from tests.fuzz.kit import PROVOKED
from tests.limits.kit import quiet_server


@pytest.fixture(scope="session")
def target(tmp_path_factory):
    """It must log nothing, and tests on a busy machine must not be taken for silent clients."""
    settings = {"commit_ms": 0, "tick_ms": 50, "ping_ms": 600_000, "hello_ms": 600_000}
    with quiet_server(tmp_path_factory, PROVOKED, **settings) as server:
        yield server
