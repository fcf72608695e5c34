"""Bans are stored, so a node that missed the news of one still enforces it."""

import pytest

from wyrmhall_protocol.errors import Close

TOKEN = "an operator's token"


@pytest.fixture
async def admin(hall):
    await hall.start(admin_token=TOKEN)

    async def admin(route, **body):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        return await hall.request("POST", f"/api/admin/{route}", json=body, headers=headers)

    return admin


async def test_a_node_that_missed_a_users_ban_closes_their_socket_at_its_next_check(hall, admin):
    wire = await hall.dial(await hall.start())
    hall.network.loses = lambda message: True
    assert (await admin("ban-user", target=wire.user["id"])).status_code == 200
    await hall.settle()
    assert wire.socket.close_code is None
    await hall.advance(hall.settings.cleanup_ms)
    assert wire.socket.close_code == Close.BANNED


async def test_banning_a_network_twice_is_undone_by_one_pardon(admin):
    twice, once = "10.1.0.0/16", "10.2.0.0/16"
    for network, lift in ((twice, False), (twice, False), (once, False), (twice, True)):
        assert (await admin("ban-address", target=network, lift=lift)).status_code == 200
    again = await admin("ban-address", target=twice, lift=True)
    assert again.json()["message"].endswith(f"the bans are: {once}")
