"""What a block keeps from happening. `ada` and `pest` are on two nodes."""

import asyncio

import pytest

from tests.support.accounts import registered
from tests.support.wire import start_table
from wyrmhall.features.blocks import rows as block_rows
from wyrmhall.features.blocks.feature import BlocksChanged
from wyrmhall.features.matchmaking import vetoes
from wyrmhall.features.matchmaking.matcher import ROUND_MS
from wyrmhall.users.blocks import blocks, kept_apart, require_no_block
from wyrmhall_protocol.errors import Refusal

TABLE = {"game": "dragonheart", "seats": 2}
LARGE = {"game": "hero-realms", "seats": 4}


@pytest.fixture
async def ada(hall):
    return await hall.dial(await hall.start())


@pytest.fixture
async def pest(hall, ada):
    return await hall.dial(await hall.start())


async def block(wire, other, **fields):
    await wire.ask("block", user=other.user["id"], **fields)


async def queue(hall, *wires, table=TABLE):
    for wire in wires:
        await wire.ask("queue", **table)
    await hall.advance(ROUND_MS)


def matches(*wires):
    return [len(wire.pushes("matched")) for wire in wires]


async def heard(hall, listener, speaker, table):
    before = len(listener.pushes("chat"))
    await speaker.ask("chat", table=table, text=f"Line {len(speaker.received)}")
    await hall.settle()
    return len(listener.pushes("chat")) > before


async def test_blocks_are_listed_with_names_and_undone(hall, ada, pest):
    named = await registered(hall.dial, None)
    for user in (pest.user["id"], named.user["name"].upper(), named.user["id"]):
        await ada.ask("block", user=user)
    assert await ada.ask("list_blocks") == {"users": [pest.user, named.user]}
    assert await pest.ask("list_blocks") == {"users": []}

    for _ in range(2):
        await block(ada, pest, blocked=False)
    assert await ada.ask("list_blocks") == {"users": [named.user]}
    assert (await ada.refusal("block", user=ada.user["id"])).code == "bad_request"
    assert (await ada.refusal("block", user="nobody")).code == "not_found"


async def test_blocks_at_once_stop_at_the_limit_and_go_with_either_account(rows, monkeypatch):
    monkeypatch.setattr(block_rows, "MAX_BLOCKED", 3)
    await rows.add_users("abcdefg")
    tries = [block_rows.set_blocked(rows.store, "a", other, True) for other in "bcdefg"]
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert [each.code for each in results if each] == ["rate_limited"] * 3

    first, second, _ = [each["id"] for each in await block_rows.blocked_users(rows.store, "a")]
    await block_rows.set_blocked(rows.store, "a", first, True)
    await rows.users.delete(second)
    assert len(await rows.store.fetch_rows(blocks.select())) == 2
    await rows.users.delete("a")
    assert await rows.store.fetch_rows(blocks.select()) == []


async def test_the_check_holds_both_ways_and_covers_the_blocked_persons_bots(rows):
    await rows.add_users("abc")
    await block_rows.set_blocked(rows.store, "a", "b", True)
    await rows.users.add_bot({"id": "x", "name": "Bot"}, "b")
    for user, other in ("ab", "ba", "ax", "xa"):
        with pytest.raises(Refusal, match="cannot play together"):
            await require_no_block(rows.store, user, [other, "c"])
    await require_no_block(rows.store, "c", ["a", "b", "x"])
    found = await rows.store.read(lambda connection: kept_apart(connection, ["a", "c", "x"]))
    assert found == {"a": {"b", "x"}, "c": set(), "x": {"a"}}


@pytest.mark.parametrize("pest_first", [False, True])
async def test_the_two_are_not_matched_and_hold_up_nobody(hall, ada, pest, pest_first):
    await block(ada, pest)
    order = [pest, ada] if pest_first else [ada, pest]
    for wire in order:
        await queue(hall, wire)
    await hall.tick(2)
    assert matches(ada, pest) == [0, 0]
    await queue(hall, await hall.dial())
    assert matches(*order) == [1, 0]


@pytest.mark.parametrize("news_is_lost", [False, True])
async def test_a_block_made_while_both_wait_holds_at_a_large_table(hall, ada, pest, news_is_lost):
    others = [await hall.dial() for _ in range(4)]
    # The matcher has read that these two have no blocks.
    for _ in range(2):
        await queue(hall, ada, pest)
        for wire in (ada, pest):
            await wire.ask("ready", table=wire.pushes("matched")[-1]["table"])
    await queue(hall, ada, pest, table=LARGE)
    hall.network.loses = lambda message: news_is_lost and type(message) is BlocksChanged
    await block(ada, pest)

    await queue(hall, *others[:2], table=LARGE)
    await hall.tick(3)
    assert matches(ada, pest, *others) == [2, 2, 0, 0, 0, 0]
    await queue(hall, others[2], table=LARGE)
    await hall.tick(3)
    assert sorted(matches(ada, pest)) == [2, 3] and matches(*others) == [1, 1, 1, 0]


async def test_they_are_matched_as_soon_as_the_block_is_undone(hall, ada, pest):
    await block(ada, pest)
    await queue(hall, ada, pest)
    await block(ada, pest, blocked=False)
    await hall.advance(ROUND_MS)
    assert matches(ada, pest) == [1, 1]


async def test_neither_joins_or_reserves_with_the_other_and_both_are_told_the_same(hall, ada, pest):
    await block(ada, pest)
    refusals = []
    for first, second in ((ada, pest), (pest, ada)):
        hosted = await first.ask("create", **TABLE, sit=False, private=True)
        strangers = await (await hall.dial()).ask("create", **LARGE, delay_ms=60_000)
        await first.ask("join", table=strangers["table"])
        refusals += [
            await second.refusal("join", table=hosted["table"], invite=hosted["invite"]),
            await second.refusal("join", table=strangers["table"]),
            await second.refusal("create", **TABLE, reserved={"1": first.user["id"]}),
        ]
    assert {str(each) for each in refusals} == {
        "forbidden: you and one of these players cannot play together"
    }


async def test_of_two_who_join_at_once_only_one_sits_down(hall, ada, pest):
    await block(ada, pest)
    table = (await (await hall.dial()).ask("create", **LARGE))["table"]
    sent = [(wire, await wire.send("join", table=table)) for wire in (ada, pest)]
    assert {(await wire.reply(each)).get("code") for wire, each in sent} == {None, "forbidden"}


async def test_a_running_game_goes_on_but_has_no_rematch(hall, ada, pest):
    table = await start_table([ada, pest])
    await block(ada, pest)
    assert (await pest.ask("join", table=table))["seat"] == 1
    await ada.ask("resign", table=table)
    for fields in ({}, {"sit": False}):
        assert (await pest.refusal("rematch", table=table, **fields)).code == "forbidden"
    await hall.settle()
    assert ada.pushes("rematch") == []


async def test_chat_is_hidden_on_every_socket_whatever_is_muted(hall, ada, pest):
    table = await start_table([ada, pest])
    other_node = await hall.dial(hall.nodes[1], token=ada.token)
    await other_node.ask("watch", table=table)
    await block(ada, pest)
    later = await hall.dial(token=ada.token)
    await later.ask("watch", table=table)
    assert later.welcome["muted"] == []
    for wire in (ada, other_node, later):
        assert not await heard(hall, wire, pest, table)

    for muted in (True, False):
        await ada.ask("mute", user=pest.user["id"], muted=muted)
    assert not await heard(hall, ada, pest, table)
    await hall.tick()
    assert not await heard(hall, ada, pest, table)

    await ada.ask("mute", user=pest.user["id"])
    await block(ada, pest, blocked=False)
    assert not await heard(hall, ada, pest, table)
    await ada.ask("mute", user=pest.user["id"], muted=False)
    assert await heard(hall, other_node, pest, table)


async def test_a_bot_account_made_after_the_block_is_covered(hall, ada):
    owner = await registered(hall.dial, None)
    await block(ada, owner)
    bot = await hall.dial(token=(await owner.ask("bot_token", name="Gadfly"))["token"])
    table = (await (await hall.dial()).ask("create", **TABLE))["table"]
    for wire in (ada, bot):
        await wire.ask("watch", table=table)
    await hall.tick()
    assert not await heard(hall, ada, bot, table)
    assert (await bot.ask("online", users=[ada.user["id"]]))["online"] == []
    own = (await ada.ask("create", **TABLE))["table"]
    assert (await bot.refusal("join", table=own)).code == "forbidden"


async def test_the_blocker_seems_offline_to_the_blocked_alone(hall, ada, pest):
    await block(ada, pest)
    both = [ada.user["id"], pest.user["id"]]
    assert (await pest.ask("online", users=both))["online"] == both[1:]
    assert (await ada.ask("online", users=both))["online"] == both


async def test_the_store_stops_a_match_of_which_the_matcher_knew_no_better(hall, monkeypatch):
    ada, pest, other = [await hall.dial() for _ in range(3)]
    await block(ada, pest)
    with monkeypatch.context() as patch:
        patch.setattr(vetoes, "kept_apart", lambda _, ids: {user: set() for user in ids})
        await queue(hall, ada, pest)
    assert matches(ada, pest) == [0, 0]
    await queue(hall, other)
    assert sorted(matches(ada, pest)) == [0, 1] and matches(other) == [1]


async def test_a_block_holds_between_real_nodes(nodes, dial):
    ada, pest, other = [await dial(nodes[index % 2]) for index in range(3)]
    await block(ada, pest)
    table = (await ada.ask("create", **TABLE))["table"]
    assert (await pest.refusal("join", table=table)).code == "forbidden"
    again = await dial(nodes[1], token=ada.token)
    for wire in (ada, pest, other):
        await wire.ask("queue", game="hero-realms", seats=2, options={"max_rounds": 9})
    await other.push("matched")

    watched = (await other.ask("create", **TABLE, sit=False))["table"]
    for wire in (again, pest):
        await wire.ask("watch", table=watched)
    for wire in (pest, again):
        await wire.ask("chat", table=watched, text="Hello")
    assert (await again.push("chat"))["user"] == ada.user
