"""Who has a subscription, and for how long."""

import asyncio

from sqlalchemy import select

from tests.features.moderation.kit import TOKEN, Operator
from tests.features.privacy.kit import DATA, member, signed
from tests.features.web_push.kit import add, endpoints, subscriber, wait
from tests.support.accounts import PASSWORD
from tests.support.push_service import encoded
from wyrmhall.features.web_push.hall_key import hall_key
from wyrmhall.features.web_push.subscriptions import (
    MAX_SUBSCRIPTIONS,
    Subscription,
    Subscriptions,
    subscriptions,
)


async def test_a_bad_address_or_key_is_refused(hall, service):
    ada, device = await hall.dial(), service.device()
    unknown = {"endpoint": "https://push.invalid/a", "keys": device.keys}
    assert (await ada.refusal("push_subscribe", **unknown)).code == "forbidden"
    off_the_curve = encoded(b"\4" + bytes(64))
    for change in ({"p256dh": off_the_curve}, {"p256dh": ""}, {"auth": "AAAA"}, {"auth": "é" * 22}):
        bad = {"endpoint": device.endpoint, "keys": device.keys | change}
        assert (await ada.refusal("push_subscribe", **bad)).code == "bad_request"
    assert not await endpoints(hall)


async def test_a_subscription_ends_with_its_own_sign_in(hall, service):
    ada, kept, ended = await member(hall, "Ada"), service.device(), service.device()
    token = (await ada.ask("login", name="Ada", password=PASSWORD))["token"]
    elsewhere = await hall.dial(token=token)
    await ada.ask("push_subscribe", **kept.subscription)
    await elsewhere.ask("push_subscribe", **ended.subscription)
    await add(hall, ada)
    await elsewhere.ask("logout")
    await wait(hall)
    assert (len(kept.pushes), ended.pushes, await endpoints(hall)) == (1, [], {kept.endpoint})


async def test_a_ban_a_deletion_and_a_guests_signing_in_end_subscriptions(hall, service):
    await hall.start(admin_token=TOKEN)
    banned, deleted, guest = [(await subscriber(hall, service))[0] for _ in range(3)]
    await Operator(hall).post("ban-user", banned.user["id"])
    await deleted.ask("delete_account")
    await (await member(hall, "Ada")).ask("carry_over", token=guest.token)
    assert not await endpoints(hall)


async def test_a_browser_alerts_only_its_latest_user_and_can_be_turned_off(hall, service):
    (ada, device), bo = await subscriber(hall, service), await hall.dial()
    await add(hall, ada, words="For Ada")
    await bo.ask("push_subscribe", **device.subscription)
    await add(hall, bo, words="For Bo")
    await wait(hall)
    assert device.texts == ["For Bo"]
    await ada.ask("push_unsubscribe", endpoint=device.endpoint)
    assert not await endpoints(hall)


async def test_the_oldest_device_makes_room(hall, service):
    ada, devices = await hall.dial(), [service.device() for _ in range(MAX_SUBSCRIPTIONS + 1)]
    for device in devices:
        await hall.advance(1)
        await ada.ask("push_subscribe", **device.subscription)
    assert await endpoints(hall) == {device.endpoint for device in devices[1:]}


async def test_a_download_holds_no_secret_of_a_subscription(hall, service):
    ada, device = await subscriber(hall, service)
    text = (await hall.get(DATA, headers=signed(ada))).raise_for_status().text
    assert not any(secret in text for secret in (device.endpoint, *device.keys.values()))


async def test_racing_nodes_make_one_key_and_keep_the_limit(rows):
    assert len(set(await asyncio.gather(*(hall_key(rows.store) for _ in range(8))))) == 1

    async def all_valid(token_hashes):
        return token_hashes

    await rows.add_users("a")
    own = Subscriptions(rows.clock, rows.store, all_valid)
    await asyncio.gather(*(own.keep(Subscription("a", "t", str(n), "", "", "")) for n in range(30)))
    assert len(await rows.store.fetch_rows(select(subscriptions))) == MAX_SUBSCRIPTIONS
