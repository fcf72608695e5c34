"""Asking, answering and parting, and what blocks, bans and signing in do to them."""

import asyncio
from functools import partial

import pytest

from tests.features.friends.kit import account, befriend, items, names
from tests.support.memory_cluster import MemoryCluster, Network
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.blocks.rows import set_blocked
from wyrmhall.features.friends import feature, links
from wyrmhall.features.friends.lists import FriendLists
from wyrmhall.store.scheduler import RETRY_MS
from wyrmhall.users.friendships import links as link_rows
from wyrmhall.users.inbox import Inbox
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS


async def test_a_request_is_made_and_accepted_once_however_often_it_is_sent(hall):
    ada, bo = await account(hall, "Ada"), await hall.dial(await hall.start(), name="Bo")
    for _ in range(feature.REQUESTS_TO_ONE_PER_WEEK + 1):
        assert await bo.ask("friend_request", user="ada") == {"user": ada.user, "friends": False}
    assert (await names(ada), await names(bo)) == ({"incoming": ["Bo"]}, {"outgoing": ["Ada"]})
    assert await items(hall, ada) == [("friend_request", "Bo")]
    for _ in range(2):
        assert (await ada.ask("friend_accept", user=bo.user["id"]))["friends"]
    assert (await names(ada), await names(bo)) == ({"friends": ["Bo"]}, {"friends": ["Ada"]})
    assert (await items(hall, ada), await items(hall, bo)) == ([], [("friend_accepted", "Ada")])


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize("by_asker", [False, True])
@pytest.mark.parametrize("how", ["friend_remove", "block"])
async def test_either_side_ends_it_and_nothing_is_left(hall, how, by_asker, accepted):
    ada, bo = await account(hall, "Ada"), await account(hall, "Bo")
    await (befriend(ada, bo) if accepted else ada.ask("friend_request", user="Bo"))
    ender, other = (ada, "Bo") if by_asker else (bo, "Ada")
    await ender.ask(how, user=other)
    if how == "block":
        refusals = [
            await w.refusal("friend_request", user=u) for w, u in ((ada, "Bo"), (bo, "Ada"))
        ]
        assert set(map(str, refusals)) == {"forbidden: you and that player cannot be friends"}
        await ender.ask("block", user=other, blocked=False)
    for wire in (ada, bo):
        assert (await names(wire), await items(hall, wire)) == ({}, [])
    assert (await bo.refusal("friend_accept", user="Ada")).code == "not_found"


async def test_only_another_person_can_be_a_friend(hall):
    ada = await account(hall, "Ada")
    bot = await hall.dial(token=(await ada.ask("bot_token", name="Robo"))["token"])
    for wire, user, code in [
        (ada, "Ada", "bad_request"),
        (ada, "Nobody", "not_found"),
        (ada, "Robo", "forbidden"),
        (bot, "Ada", "forbidden"),
    ]:
        assert (await wire.refusal("friend_request", user=user)).code == code


async def test_nobody_is_asked_over_and_over_but_can_still_ask_back(hall, monkeypatch):
    monkeypatch.setattr(feature, "REQUESTS_PER_HOUR", feature.REQUESTS_TO_ONE_PER_WEEK)
    ada, bo, _ = [await account(hall, name) for name in ("Ada", "Bo", "Cy")]
    for _ in range(feature.REQUESTS_TO_ONE_PER_WEEK):
        await ada.ask("friend_request", user="Bo")
        await bo.ask("friend_remove", user="Ada")
    assert "an hour" in (await ada.refusal("friend_request", user="Cy")).message
    await hall.advance(HOUR_MS)
    await ada.ask("friend_request", user="Cy")
    await hall.advance(DAY_MS)
    assert "in a week" in (await ada.refusal("friend_request", user="Bo")).message
    await bo.ask("friend_request", user="Ada")
    assert (await ada.ask("friend_request", user="Bo"))["friends"]


async def test_a_guest_keeps_friends_and_requests_on_signing_in_unless_they_clash(hall):
    ada, guest = await account(hall, "Ada"), await hall.dial(name="Visitor")
    friend, foe, crossing, twice = [await account(hall, n) for n in ("Bo", "Foe", "Cy", "Di")]
    await befriend(friend, guest)
    await befriend(foe, guest)
    await foe.ask("block", user="Ada")
    await crossing.ask("friend_request", user="Ada")
    for asker, asked in ((guest, "Cy"), (guest, "Di"), (ada, "Di"), (guest, "Ada")):
        await asker.ask("friend_request", user=asked)
    await guest.ask("preferences", presence="nobody")

    await ada.ask("carry_over", token=guest.token)
    await hall.advance(RETRY_MS)
    await foe.ask("block", user="Ada", blocked=False)
    assert await names(ada) == {"friends": ["Bo", "Cy"], "outgoing": ["Di"]}
    assert await names(friend) == await names(crossing) == {"friends": ["Ada"]}
    assert await items(hall, twice) == [("friend_request", "Ada")]
    assert [await items(hall, wire) for wire in (ada, foe, crossing)] == [[], [], []]
    assert (await ada.ask("preferences"))["presence"] == "nobody"


async def test_a_ban_withdraws_requests_and_hides_a_friend_until_it_ends(hall):
    await hall.start(admin_token="the operator's own token")
    pest, friend, asked = [await account(hall, name) for name in ("Pest", "Bo", "Cy")]
    await befriend(pest, friend)
    await pest.ask("friend_request", user="Cy")

    async def ban(lift):
        headers = {"Authorization": "Bearer the operator's own token"}
        body = {"target": "Pest", "lift": lift}
        answer = await hall.request("POST", "/api/admin/ban-user", json=body, headers=headers)
        answer.raise_for_status()

    await ban(lift=False)
    assert (await names(friend), await items(hall, asked)) == ({}, [])
    assert await asked.ask("find_people", name="Pest") == {"users": []}
    assert (await asked.refusal("friend_request", user="Pest")).code == "forbidden"
    await ban(lift=True)
    assert (await names(friend), await names(asked)) == ({"friends": ["Pest"]}, {})


async def test_friends_are_in_the_download_and_go_with_the_account(hall):
    ada, bo = await hall.dial(), await hall.dial()
    await befriend(ada, bo)
    data = await hall.get("/api/account/data", headers={"Authorization": f"Bearer {ada.token}"})
    assert len(data.json()["account"]["records"]["friend_links"]) == 2
    await bo.send("delete_account")
    await bo.closed()
    assert (await names(ada), await items(hall, ada)) == ({}, [])
    assert not await hall.nodes[0].store.fetch_rows(link_rows.select())


async def test_races_keep_to_blocks_and_limits(rows, monkeypatch):
    monkeypatch.setattr(links, "MAX_FRIENDS", 2)
    monkeypatch.setattr(links, "MAX_INCOMING", 2)
    await rows.add_users("abcdefghijklmn")
    store, cluster = rows.store, MemoryCluster(Network(rows.clock, 1000))
    friends = links.FriendLinks(Inbox(rows.clock, store, rows.events), cluster)

    async def ask(user, other):
        try:
            return await store.write(
                partial(friends.add, user=user, other=other, only_accept=False)
            )
        except Refusal as refusal:
            return refusal.code

    assert sorted(await asyncio.gather(ask("a", "b"), ask("b", "a"))) == [False, True]
    block = set_blocked(store, "d", "c", True, partial(friends.remove, user="d", other="c"))
    await asyncio.gather(ask("c", "d"), block, ask("d", "c"))
    assert not await store.fetch_rows(link_rows.select().where(link_rows.c.user_id.in_(["c", "d"])))
    await asyncio.gather(*(ask("e", other) for other in "fghi"), *(ask(u, "j") for u in "klmn"))
    lists = await FriendLists(store, cluster).of(["a", "e", "j"])
    assert [friend["user"]["id"] for friend in lists["a"]["friends"]] == ["b"]
    assert (len(lists["e"]["outgoing"]), len(lists["j"]["incoming"])) == (2, 2)
