import itertools

import pytest

from tests.support.servers import Server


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
