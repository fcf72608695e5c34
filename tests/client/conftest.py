from contextlib import AsyncExitStack

import pytest

from tests.client.relay import Relay
from wyrmhall_client import connect


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def user(server, stack):
    """Connect a client, by default to the shared server. It is closed after the test."""

    async def user(name=None, at=None, **options):
        return await stack.enter_async_context(connect((at or server).url, name=name, **options))

    return user


@pytest.fixture
async def relay(server, stack):
    return await stack.enter_async_context(Relay(server))
