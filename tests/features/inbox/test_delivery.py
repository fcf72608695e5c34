"""What each of a user's devices hears of their inbox."""

import pytest

from tests.features.inbox.kit import arrived, inbox_of, listed, removed, send
from wyrmhall.features.inbox.delivery import InboxChanged
from wyrmhall.store.scheduler import RETRY_MS


@pytest.fixture
async def devices(hall):
    """One user, on two nodes."""
    nodes = [await hall.start(ping_ms=10**9) for _ in range(2)]
    phone = await hall.dial(nodes[0])
    return phone, await hall.dial(nodes[1], token=phone.token)


async def test_items_reach_every_device_once_and_keep_their_order(hall, devices):
    bo = await hall.dial(name="Bo")
    await send(hall, devices[0], "b", "c", "a", "b", sender=bo, table="t")
    for each in devices:
        assert sorted(arrived(each)) == ["a", "b", "c"]
        assert await listed(each) == ["a", "c", "b"]
    await bo.ask("rename", name="{game}")
    item = (await devices[0].ask("inbox"))["items"][0]
    assert (item["text"], item["table"], item["user"]["id"]) == (
        "{game} waves.",
        "t",
        bo.user["id"],
    )


async def test_reading_and_dismissing_show_on_every_device_and_in_no_other_inbox(hall, devices):
    phone, laptop = devices
    other = await hall.dial()
    for each in (phone, other):
        await send(hall, each, "a", "b", "c")
    for _ in range(2):
        await phone.ask("inbox_mark_read", ids=["a", "unknown"])
        await phone.ask("inbox_dismiss", ids=["b"])
    await send(hall, phone, "b")
    for each in devices:
        assert [push["ids"] for push in each.pushes("inbox_read")] == [["a"]]
        assert removed(each) == ["b"]
    assert (await listed(laptop), await listed(laptop, "read")) == (["c", "a"], [False, True])
    assert await listed(other, "read") == [False] * 3
    assert (await phone.refusal("inbox_dismiss", ids=["a"] * 101)).code == "bad_request"


async def test_lost_messages_are_made_good(hall, devices):
    phone, laptop = devices
    await send(hall, phone, "read", "gone", "same")
    await laptop.ask("inbox")
    hall.network.loses = lambda message: isinstance(message, InboxChanged)
    await send(hall, phone, "new", "seen")
    await phone.ask("inbox_mark_read", ids=["read"])
    await phone.ask("inbox_dismiss", ids=["gone"])
    await hall.settle()
    hall.network.loses = lambda message: False
    await phone.ask("inbox_mark_read", ids=["seen"])
    await hall.settle()
    laptop.received.clear()
    for _ in range(2):
        await hall.advance(hall.settings.cleanup_ms)
    assert (arrived(laptop), removed(laptop)) == (["new", "seen"], ["gone"])
    assert [push["ids"] for push in laptop.pushes("inbox_read")] == [["read"]]


async def test_a_late_message_does_not_bring_an_item_back(hall, devices):
    phone, laptop = devices
    hall.network.stall(hall.nodes[1])
    await send(hall, phone, "a")
    await laptop.ask("inbox_dismiss", ids=["a"])
    await hall.settle()
    hall.network.resume(hall.nodes[1])
    await hall.settle()
    assert arrived(laptop) == []


async def test_an_item_is_pushed_though_its_node_dies_at_the_commit(hall, devices, monkeypatch):
    phone, laptop = devices
    monkeypatch.setattr("wyrmhall.store.events.after_commit", lambda *_: None)
    await send(hall, phone, "a")
    await hall.kill(hall.nodes[0])
    assert arrived(laptop) == []
    await hall.advance(RETRY_MS)
    assert arrived(laptop) == await listed(laptop) == ["a"]


async def test_a_removed_id_can_be_used_again(hall, devices):
    phone, _ = devices
    inbox = inbox_of(hall.nodes[0])
    await send(hall, phone, "a")
    await phone.ask("inbox_dismiss", ids=["a"])
    await inbox.store.write(lambda connection: inbox.remove(connection, phone.user["id"], "a"))
    await send(hall, phone, "a")
    assert await listed(phone, "read") == [False]
