"""What reaches a push service, and what follows from its answer."""

import asyncio

import pytest

from tests.features.web_push.kit import add, attempts_left, endpoints, inbox_of, subscriber, wait
from tests.support.push_service import PushService
from tests.support.wire import mover, start_table
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.web_push import courier
from wyrmhall.features.web_push.deliveries import GRACE_MS, PAUSES_MS
from wyrmhall.features.web_push.feature import TESTS_PER_HOUR


async def test_an_item_reaches_each_device_signed_and_encrypted(hall, service):
    await hall.start(public_url="https://hall.example.org:8443")
    (ada, phone), laptop = await subscriber(hall, service), service.device()
    await ada.ask("push_subscribe", **laptop.subscription)
    key = (await ada.ask("push_key"))["key"]
    bo = await hall.dial(name="Bo <b>")
    await ada.close()
    now = hall.clock.now()
    fields = {"sender": bo.user["id"], "table": "c", "expires_at": now + 90_500}
    await add(hall, ada, kind="challenge", words="{user} challenges you.", **fields)
    await wait(hall, hall.settings.tick_ms)
    (push,), (other,) = phone.pushes, laptop.pushes
    shown = {"text": "Bo <b> challenges you.", "path": "/t/c", "tag": "item:one"}
    assert push.alert == other.alert == {**shown, "item": "one", "created_at": now}
    assert (push.key, push.claims["sub"]) == (key, "https://hall.example.org")
    assert HOUR_MS < push.claims["exp"] * 1000 - now < 24 * HOUR_MS
    assert (push.headers["TTL"], push.headers["Urgency"]) == ("90", "high")
    assert push.headers["Topic"] != other.headers["Topic"]
    assert push.headers["Authorization"] == other.headers["Authorization"]
    assert not await attempts_left(hall)


async def test_an_alert_opens_the_page_of_its_table_or_else_its_tournament_or_clan(hall, service):
    ada, device = await subscriber(hall, service)
    await add(hall, ada, "game", "tournament_game", tournament="e", table="t")
    await add(hall, ada, "news", "tournament_news", tournament="e")
    await add(hall, ada, "clan", "clan_news", clan="c")
    await wait(hall)
    assert {push.alert["path"] for push in device.pushes} == {"/t/t", "/tournaments/e", "/clans/c"}


async def test_news_of_a_game_replaces_the_last_and_always_fits(hall, service):
    ada, device = await subscriber(hall, service)
    await add(hall, ada, "turn", table="t")
    await wait(hall)
    await add(hall, ada, "warning", "time_warning", "\x01🐉" * 2000, table="t")
    await wait(hall)
    turn, warning = device.pushes
    assert (turn.alert["path"], turn.alert["tag"]) == ("/t/t", warning.alert["tag"])
    assert turn.headers["Topic"] == warning.headers["Topic"]
    assert int(turn.headers["TTL"]) > int(warning.headers["TTL"]) > 3600


async def test_nothing_is_sent_that_was_seen_read_removed_expired_or_unwanted(hall, service):
    first, second = await hall.start(), await hall.start()
    ada, device = await subscriber(hall, service, second, skip=["game_over"])
    for id in ("seen", "read", "removed", "wanted"):
        await add(hall, ada, id, words=id)
    await add(hall, ada, "expired", expires_at=hall.clock.now() + GRACE_MS)
    await add(hall, ada, "unwanted", "game_over")
    await wait(hall, GRACE_MS - 1000)
    await ada.ask("push_seen", item="seen")
    await ada.ask("inbox_mark_read", ids=["read"])
    await first.store.write(lambda c: inbox_of(first).remove(c, ada.user["id"], "removed"))
    await wait(hall, 1000)
    assert device.texts == ["wanted"]
    assert not await attempts_left(hall)


async def test_a_user_with_no_subscription_costs_no_timer(hall):
    await add(hall, await hall.dial())
    assert not await attempts_left(hall)


@pytest.mark.parametrize("status, kept", [(404, False), (410, False), (403, True), (307, True)])
async def test_a_final_answer_is_neither_retried_nor_followed(hall, service, caplog, status, kept):
    (ada, device), elsewhere = await subscriber(hall, service), service.device()
    device.answers = [(status, {"Location": elsewhere.endpoint})]
    caplog.set_level("INFO")
    await add(hall, ada)
    await wait(hall)
    assert (len(device.pushes), elsewhere.pushes, await attempts_left(hall)) == (1, [], [])
    assert bool(await endpoints(hall)) == kept
    assert device.endpoint.rpartition("/")[2] not in caplog.text


async def test_a_failing_service_is_asked_less_and_less_often_and_then_no_more(hall, service):
    ada, device = await subscriber(hall, service)
    device.answers = [(429, {"Retry-After": "90"}), *[(503, {"Retry-After": "soon"})] * 9]
    await add(hall, ada)
    await wait(hall)
    for sent, pause in enumerate([90_000, *PAUSES_MS[1:]], 1):
        await wait(hall, pause - 1000)
        assert len(device.pushes) == sent
        await wait(hall, 1000)
    assert (len(device.pushes), await attempts_left(hall)) == (len(PAUSES_MS) + 1, [])
    assert await endpoints(hall)


async def test_a_push_cut_off_by_a_crash_is_sent_again_as_the_same_alert(hall, service):
    ada, device = await subscriber(hall, service)
    service.answering.clear()
    await add(hall, ada)
    await hall.advance(GRACE_MS)
    await asyncio.to_thread(service.wait_for, device)
    await hall.kill(hall.nodes[0])
    service.answering.set()
    await hall.start()
    await wait(hall, PAUSES_MS[0])
    first, again = device.pushes
    assert (first.alert, first.key) == (again.alert, again.key)
    assert first.headers["Topic"] == again.headers["Topic"]
    assert not await attempts_left(hall)


async def test_a_hung_service_delays_no_move_and_no_other_service(hall, service, monkeypatch):
    monkeypatch.setattr(courier, "TIMEOUT_SECONDS", 600)
    monkeypatch.setattr(courier, "MAX_CONNECTIONS", 2)
    with PushService() as hung:
        await hall.start(push_hosts=f"{service.origin},{hung.origin}")
        (ada, stuck), (bo, device) = await subscriber(hall, hung), await subscriber(hall, service)
        hung.answering.clear()
        for number in range(20):
            await add(hall, ada, str(number))
        await hall.advance(GRACE_MS)
        await asyncio.to_thread(hung.wait_for, stuck, 2)
        table = await start_table([ada, bo])
        await (await mover([ada, bo], table)).move(table)
        await add(hall, bo)
        await hall.advance(GRACE_MS)
        await asyncio.to_thread(service.wait_for, device)
        assert len(stuck.pushes) == 2
        hung.answering.set()
        await wait(hall, 0)
        assert len(stuck.pushes) == 20


async def test_a_test_alert_says_what_the_service_did(hall, service, monkeypatch):
    (ada, device), bo = await subscriber(hall, service), await hall.dial()

    async def outcome():
        return (await ada.ask("push_test", endpoint=device.endpoint))["outcome"]

    assert (await bo.refusal("push_test", endpoint=device.endpoint)).code == "not_found"
    device.answers = [(201, {}), (400, {}), (500, {})]
    assert [await outcome() for _ in range(3)] == ["sent", "rejected", "unreachable"]
    service.answering.clear()
    with monkeypatch.context() as patch:
        patch.setattr(courier, "TIMEOUT_SECONDS", 0.05)
        assert await outcome() == "unreachable"
    service.answering.set()
    for _ in range(TESTS_PER_HOUR - 4):
        await outcome()
    assert (await ada.refusal("push_test", endpoint=device.endpoint)).code == "rate_limited"


async def test_a_service_that_was_taken_off_the_list_gets_nothing(hall, service):
    ada, device = await subscriber(hall, service)
    await hall.stop(hall.nodes[0])
    await hall.start(push_hosts="")
    await add(hall, ada)
    await wait(hall)
    assert (device.pushes, await attempts_left(hall)) == ([], [])
