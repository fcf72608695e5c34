import pytest

from tests.support.wire import start_table
from wyrmhall.features.rematches.offers import OFFER_MS


@pytest.fixture
async def ended(hall):
    """A finished match, and its two players, who are on different nodes."""
    players = [await hall.dial(await hall.start(ping_ms=10 * OFFER_MS)) for _ in range(2)]
    table = await start_table(players)
    await players[0].ask("resign", table=table)
    return table, *players
