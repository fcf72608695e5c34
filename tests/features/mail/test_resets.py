"""Resetting a forgotten password."""

import asyncio

import pytest

from tests.support.accounts import PASSWORD
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.mail import limits
from wyrmhall_protocol.errors import Close

NEW = "battery staple"


async def ask_for_link(post, wire, who="Ada"):
    assert await wire.ask("forgot_password", name_or_address=who) == {}
    return await post.token()


@pytest.mark.parametrize("who", [" ada ", "Ada L <ADA@example.org>"])
async def test_a_link_sets_the_password_once_and_signs_the_other_devices_out(post, hall, who):
    post.configure(pass_code="open sesame", closed_api=True)
    ada, stranger = await post.confirmed(pass_code="open sesame"), await hall.dial(hello=False)
    token, spare = await ask_for_link(post, stranger, who), await ask_for_link(post, stranger, who)
    assert token not in await post.stored()
    weak = await stranger.refusal("reset_password", token=token, password="password1")
    assert "too common" in weak.message

    fresh = await stranger.ask("reset_password", token=token, password=NEW)
    assert await ada.closed() == Close.REVOKED
    assert (await hall.dial(token=fresh["token"])).user == ada.user
    await stranger.ask("login", name="Ada", password=NEW)
    assert (await stranger.refusal("login", name="Ada", password=PASSWORD)).code == "unauthorized"
    for used in (token, spare):
        refusal = await stranger.refusal("reset_password", token=used, password=NEW * 2)
        assert refusal.code == "not_found"


@pytest.mark.parametrize("cause", ["time", "new password", "new address", "removal", "ban"])
async def test_a_link_becomes_void(post, hall, cause):
    ada, stranger = await post.confirmed(), await hall.dial(hello=False)
    token = await ask_for_link(post, stranger)
    if cause == "time":
        await hall.advance(HOUR_MS)
    elif cause == "new password":
        await ada.ask("change_password", password=PASSWORD, new_password=NEW * 2)
    elif cause == "new address":
        await post.confirm(ada, "new@example.org")
    elif cause == "removal":
        await ada.ask("remove_email", password=PASSWORD)
    else:
        await post.ban(ada)
        await stranger.ask("forgot_password", name_or_address="Ada")
        assert await post.deliver() == []
    refusal = await stranger.refusal("reset_password", token=token, password=NEW)
    assert refusal.code == ("forbidden" if cause == "ban" else "not_found")


async def test_of_two_uses_at_once_on_two_nodes_one_wins(post, hall):
    post.configure(no_rate_limits=True)
    await post.confirmed()
    wires = [await hall.dial(node, hello=False) for node in (hall.nodes[0], await hall.start())]
    token = await ask_for_link(post, wires[0])
    uses = (wire.ask("reset_password", token=token, password=NEW) for wire in wires)
    answers = await asyncio.gather(*uses, return_exceptions=True)
    assert sorted(getattr(answer, "code", "ok") for answer in answers) == ["not_found", "ok"]


async def test_each_account_of_a_shared_address_gets_its_link(post):
    await post.confirmed("Ada")
    bo = await post.confirmed("Bo")
    await bo.ask("forgot_password", name_or_address="ada@example.org")
    named = [letter.get_content().split('"')[1] for letter in await post.deliver()]
    assert sorted(named) == ["Ada", "Bo"]


async def test_a_pest_learns_nothing_floods_nobody_and_leaves_the_owner_a_way_in(post, hall):
    await post.confirmed()
    pest = await hall.dial(hello=False)
    for who in ("nobody", "nobody@example.org", *["Ada"] * (limits.RESETS + 2)):
        assert await pest.ask("forgot_password", name_or_address=who) == {}
    assert len(await post.deliver()) == limits.RESETS
    await ask_for_link(post, pest, "ada@example.org")
    await hall.advance(HOUR_MS)
    for _ in range(limits.ASKED_BY_NETWORK):
        await pest.ask("forgot_password", name_or_address="nobody")
    assert (await pest.refusal("forgot_password", name_or_address="Bo")).code == "rate_limited"


async def test_the_operators_reset_leaves_a_thief_no_way_back_in_by_their_address(post, hall):
    stolen = await post.confirmed(address="thief@example.org")
    await post.as_operator("reset-password", stolen)
    await (await hall.dial(hello=False)).ask("forgot_password", name_or_address="Ada")
    assert await post.deliver() == []
