import pytest

from tests.client.helpers import dealt
from wyrmhall_client import errors


async def test_a_player_spectates_across_a_reconnect_and_returns_to_their_seat(user, relay):
    client, other = await user(at=relay), await user()
    table = (await dealt(client, other))[0].id
    own = client.tables[table]

    shown = await client.watch(table, view="spectator")
    with pytest.raises(errors.Closed):
        await own.result()
    relay.once("up", lambda message: message["type"] == "ping", relay.cut)
    await client.ping()
    await other.tables[table].pause()
    await shown.until(lambda table: "paused" in table.public)

    assert (shown.seat, shown.private, shown.prompt) == (None, None, None)
    assert await shown.is_current()
    assert await client.last_seqs() == {table: shown.seq}
    assert (await client.watch(table)).private == own.private
    assert not await shown.is_current()


async def test_a_table_that_is_not_there_is_not_kept(user):
    client = await user()
    with pytest.raises(errors.NotFound):
        await client.watch("nowhere", view="spectator")
    assert client.tables == {}
