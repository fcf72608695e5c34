import dataclasses

import pytest

from tests.features.desk.kit import DELAY_MS, Overlay, cast_table, hands_of, overlay_of
from tests.features.privacy.kit import DATA, signed
from tests.support.accounts import PASSWORD, registered

ADMIN_TOKEN = "the operator's own token"


@pytest.fixture
async def caster(hall):
    hall.settings = dataclasses.replace(hall.settings, admin_token=ADMIN_TOKEN, ping_ms=2**40)
    for _ in range(2):
        await hall.start()
    return await registered(hall.dial, hall.nodes[0])


async def status_for(hall, key, address="127.0.0.1"):
    overlay = Overlay(hall.nodes[-1], key, address)
    await hall.settle()
    return overlay.status


async def ban(hall, wire, **fields):
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    body = {"target": wire.user["id"], **fields}
    answer = await hall.request("POST", "/api/admin/ban-user", json=body, headers=headers)
    answer.raise_for_status()


async def test_revoking_ends_a_keys_streams_at_once_on_every_node(hall, caster):
    overlays = [await overlay_of(hall, caster, node) for node in hall.nodes]
    bystander = await overlay_of(hall, await hall.dial())
    old = (await caster.ask("desk"))["key"]
    new = (await caster.ask("desk_revoke", old=old))["key"]
    await hall.settle()
    assert [each.ended for each in (*overlays, bystander)] == [True, True, False]
    assert (await caster.ask("desk_revoke", old=old))["key"] == new
    assert [await status_for(hall, key) for key in (old, new)] == [401, 200]


@pytest.mark.parametrize("cause", ["revoked", "password", "ban", "deleted"])
async def test_a_key_ends_within_a_tick_though_every_message_is_lost(cause, hall, caster):
    overlay, key = await overlay_of(hall, caster), (await caster.ask("desk"))["key"]
    hall.network.loses = lambda message: True
    if cause == "revoked":
        await caster.ask("desk_revoke", old=key)
    elif cause == "password":
        await caster.ask("change_password", password=PASSWORD, new_password="quite another phrase")
        assert await status_for(hall, (await caster.ask("desk"))["key"]) == 200
    elif cause == "ban":
        await ban(hall, caster)
        await hall.settle()
        await ban(hall, caster, lift=True)
    else:
        await caster.ask("delete_account", password=PASSWORD)
    await hall.tick()
    assert overlay.ended
    assert await status_for(hall, key) == 401


async def test_a_socket_that_outlives_its_token_is_not_given_the_new_key(hall, caster):
    token = (await caster.ask("login", name=caster.user["name"], password=PASSWORD))["token"]
    thief = await hall.dial(hall.nodes[1], token=token)
    hall.network.loses = lambda message: True
    await caster.ask("change_password", password=PASSWORD, new_password="quite another phrase")
    assert (await thief.refusal("desk")).code == "unauthorized"


async def test_a_guests_key_does_not_open_the_account_that_they_sign_in_to(hall, caster):
    guest = await hall.dial()
    key = (await guest.ask("desk_set", names=False))["key"]
    await caster.ask("carry_over", token=guest.token)
    assert not (await caster.ask("desk"))["names"]
    assert await status_for(hall, key) == 401


async def test_a_key_works_in_a_closed_hall_and_is_good_for_nothing_else(hall):
    await hall.start(pass_code="open sesame", closed_api=True, ping_ms=2**40)
    caster = await hall.dial(pass_code="open sesame")
    table, players = await cast_table(hall, caster, pass_code="open sesame")
    key = (await caster.ask("desk_show", table=table))["key"]
    await hall.advance(DELAY_MS)
    assert (await overlay_of(hall, caster)).table["private"] == hands_of(players, table)

    as_token = {"Authorization": f"Bearer {key}"}
    assert (await hall.get(f"/api/tables/{table}", headers=as_token)).status_code == 401
    assert await status_for(hall, caster.token) == 401
    download = await hall.get(DATA, headers=signed(caster))
    assert table in download.text
    assert key not in download.text + (await hall.get("/metrics")).text


async def test_guesses_and_streams_are_limited_by_address(hall):
    await hall.start(logins_per_hour=2, sockets_per_address=2)
    caster = await registered(hall.dial, hall.nodes[0])
    key = (await caster.ask("desk"))["key"]
    tries = ["wrong", "wrong", key]
    assert [await status_for(hall, each) for each in tries] == [401, 401, 429]
    await caster.ask("login", name=caster.user["name"], password=PASSWORD)
    assert [await status_for(hall, key, "192.0.2.1") for _ in range(3)] == [200, 200, 429]
