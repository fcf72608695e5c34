"""Reserved seats and offers of a rematch, as items."""

import pytest

from tests.features.inbox.kit import arrived, listed, removed
from tests.support.wire import start_table
from wyrmhall.features.rematches.offers import OFFER_MS
from wyrmhall.tables.reserved_seats import ITEMS_PER_HOUR


@pytest.fixture
async def people(hall):
    nodes = [await hall.start(ping_ms=10**9) for _ in range(2)]
    return [
        await hall.dial(node, name=name) for node, name in zip(nodes, ("Ada", "Bo"), strict=True)
    ]


async def reserve(host, *guests, **fields):
    reserved = {str(seat): each.user["id"] for seat, each in enumerate([host, *guests])}
    fields = {"game": "hero-realms", "seats": len(reserved), "reserved": reserved, **fields}
    return (await host.ask("create", **fields))["table"]


async def test_a_reserved_seat_is_told_once_and_leaves_when_it_is_taken(hall, people):
    ada, bo = people
    cy = await hall.dial()
    for _ in range(2):
        table = await reserve(ada, bo, cy, private=True, key="once")
    item = (await bo.push("inbox_item"))["item"]
    assert (item["kind"], item["table"]) == ("reserved_seat", table)
    assert item["text"] == "Ada keeps a seat for you at Hero Realms."
    await bo.ask("join", table=table)
    await hall.settle()
    assert arrived(bo) == removed(bo) == [item["id"]]
    assert [await listed(each, "table") for each in (ada, bo, cy)] == [[], [], [table]]


@pytest.mark.parametrize("ending", ["kick", "add_bot", "resign", "expiry"])
async def test_a_reserved_seat_leaves_when_it_is_void(hall, people, ending):
    ada, bo = people
    table = await reserve(ada, bo)
    if ending == "expiry":
        await hall.advance(hall.settings.waiting_ms)
    else:
        await ada.ask(ending, table=table, **({} if ending == "resign" else {"seat": 1}))
    await bo.push("inbox_removed")
    assert await listed(bo) == []


async def test_someone_who_takes_no_challenges_has_a_seat_and_no_item(people):
    ada, bo = people
    await bo.ask("preferences", challenges="nobody")
    table = await reserve(ada, bo)
    assert await listed(bo) == []
    assert (await bo.ask("join", table=table))["seat"] == 1


async def test_past_the_limit_a_seat_is_reserved_in_silence(hall, people):
    ada, bo = people
    tables = [await reserve(ada, bo) for _ in range(ITEMS_PER_HOUR + 1)]
    assert await listed(bo, "table") == tables[-2::-1]
    assert (await bo.ask("join", table=tables[-1]))["seat"] == 1


@pytest.mark.parametrize("ending", ["join", "decline_rematch", "resign", "expiry"])
async def test_an_offer_of_a_rematch_is_one_item_until_it_ends(hall, people, ending):
    ada, bo = people
    table = await start_table(people)
    await ada.ask("resign", table=table)
    following = (await ada.ask("rematch", table=table, sit=False))["table"]
    await ada.ask("join", table=following)
    await hall.settle()
    (item,) = (await bo.ask("inbox"))["items"]
    assert (item["kind"], item["table"], item["read"]) == ("rematch", following, False)
    if ending == "expiry":
        await hall.advance(OFFER_MS)
    elif ending == "decline_rematch":
        await bo.ask(ending, next=following)
    else:
        await (bo if ending == "join" else ada).ask(ending, table=following)
    await bo.push("inbox_removed")
    assert (await listed(ada), await listed(bo)) == ([], [])
    if ending == "resign":
        await ada.ask("rematch", table=table)
        assert await listed(bo, "read") == [True]


async def test_a_challenge_is_one_item_and_its_ready_check_skips_the_rematch(hall, people):
    ada, bo = people
    sent = await ada.ask("challenge", user=bo.user["id"], game="dragonheart", seats=2)
    table = sent["table"]
    assert await listed(bo, "kind") == ["challenge"]
    await bo.ask("accept", challenge=table)
    for each in people:
        await each.ask("ready", table=table)
    await ada.view(table, lambda view: view.status == "playing")
    await ada.ask("resign", table=table)
    for each in people:
        following = (await each.ask("rematch", table=table))["table"]
    await ada.view(following, lambda view: view.status == "playing")
