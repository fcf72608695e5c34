import contextlib

import pytest

from tests.limits.kit import Raw


@pytest.fixture
def raw():
    """Open `Raw` connections that are closed after the test."""
    with contextlib.ExitStack() as stack:
        yield lambda server, **options: stack.enter_context(Raw(server.port, **options))
