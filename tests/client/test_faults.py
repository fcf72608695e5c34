import asyncio

import pytest

from tests.client.helpers import any_move, dealt, play_out, state
from wyrmhall_client import errors, link


def of_type(kind):
    return lambda message: message["type"] == kind


async def relayed_mover(user, relay):
    """A table at which it is the relayed client's move, and the other seat's view of it."""
    near = await user(at=relay)
    first, second = await dealt(near, await user())
    if near.tables[first.id] is first:
        return first, second
    await first.move(first.prompt["moves"][0])
    await second.until(lambda table: table.prompt)
    return second, first


@pytest.mark.parametrize(("direction", "kind"), [("up", "move"), ("down", "patch"), ("down", "ok")])
async def test_a_move_under_which_the_socket_breaks_counts_once(user, relay, direction, kind):
    mover, other = await relayed_mover(user, relay)
    before, updates = mover.seq, mover.updates()
    await anext(updates)
    relay.once(direction, lambda m: m["type"] == kind and ("seq" in m or "n" in m), relay.cut)
    assert await mover.move(mover.prompt["moves"][0]) == before + 1 == mover.seq
    assert len(relay.sent("move")) == 2
    assert relay.sent("watch")[-1]["since"] == before + (kind == "ok")
    await other.resign()
    kinds = [event["kind"] async for update in updates for event in update.events]
    assert kinds.count("played") == 1


async def test_a_create_whose_answer_is_lost_makes_one_table(user, relay):
    client = await user(at=relay)
    relay.once("down", of_type("snapshot"), relay.cut)
    table = await client.create("dragonheart")
    assert len(relay.sent("create")) == 2
    assert table.seat == 0
    assert (await user(token=client.token)).unfinished == [table.id]


async def test_chat_is_not_resent_to_a_server_that_knows_no_keys(user, relay):
    client = await user(at=relay)
    client.server["features"].remove("chat_history")
    table = await client.create("dragonheart")
    relay.once("up", of_type("chat"), relay.cut)
    with pytest.raises(errors.Interrupted):
        await table.chat("once")
    await table.chat("said while the socket is down")
    assert [each["text"] for each in relay.sent("chat")] == [
        "once",
        "said while the socket is down",
    ]


@pytest.mark.parametrize("code", ["unavailable", "rate_limited"])
async def test_a_move_is_sent_again_after_a_passing_refusal(user, relay, code):
    mover, _ = await relayed_mover(user, relay)
    refused = {"type": "error", "code": code, "message": "not now"}
    relay.once("down", lambda m: m["type"] == "ok" and "seq" in m, lambda ok: [ok | refused])
    assert await mover.move(mover.prompt["moves"][0]) == mover.seq
    assert len(relay.sent("move")) == 2


async def test_a_gap_in_seq_is_healed_with_the_events_that_were_missed(user, relay):
    tables = await dealt(await user(), await user())
    direct = await (await user()).watch(tables[0].id)
    gapped = await (await user(at=relay)).watch(direct.id)
    feeds, before = [direct.updates(), gapped.updates()], gapped.seq
    relay.once("down", of_type("patch"), lambda patch: [])
    await play_out(*tables)
    told = [[event async for update in feed for event in update.events] for feed in feeds]
    assert told[0] == told[1]
    assert state(gapped) == state(direct)
    assert [each.get("since") for each in relay.sent("watch")] == [None, before]


async def test_unknown_types_unknown_fields_and_repeats_are_passed_over(user, relay):
    def embellish(message):
        repeats = 2 if message["type"] == "patch" else 1
        return [{"type": "comet", "table": [1]}, *[message | {"novel": {"a": 1}}] * repeats]

    relay.down = embellish
    client = await user(at=relay)
    pushes = client.pushes()
    table = await client.create("dragonheart")
    await table.add_bot("easy")
    assert (await table.play(any_move))["winners"]
    assert not relay.sent("watch")
    await client.close()
    assert "comet" not in {push["type"] async for push in pushes}


@pytest.mark.parametrize(("code", "error"), [(4001, errors.Revoked), (4003, errors.Banned)])
async def test_a_revoked_or_banned_client_stays_away(user, relay, code, error):
    client = await user(at=relay)
    table = await client.create("dragonheart")
    await relay.close_with(code)
    with pytest.raises(error):
        await table.result()
    assert len(relay.sent("hello")) == 1


async def test_the_lobby_is_followed_again_after_a_restart_close(user, relay):
    client = await user(at=relay)
    links, lobby = client.pushes("link"), await client.lobby()
    await relay.close_with(1012)
    assert [(await anext(links))["connected"] for _ in range(2)] == [False, True]
    table = await (await user()).create("dragonheart")
    while table.id not in [each["id"] for each in (await anext(lobby))["tables"]]:
        pass


async def test_matches_and_a_stream_go_on_when_the_server_is_killed_and_restarted(
    user, start_server
):
    server = start_server()
    owl = await user(at=server)
    pairs = [await dealt(await user(at=server), await user(at=server)) for _ in range(3)]
    watched = await owl.watch(pairs[0][0].id)
    stream = owl.api.stream(watched.id)
    await anext(stream)
    playing = asyncio.gather(*(play_out(*pair) for pair in pairs))
    await watched.until(lambda table: table.seq > 12)
    server.kill()
    assert not watched.over
    await asyncio.to_thread(server.start)
    await playing
    assert [message async for message in stream][-1]["seq"] == pairs[0][0].seq
    await watched.result()
    assert watched.public == pairs[0][0].public
    for pair in pairs:
        assert [(await table.fair_deal()).verdict for table in pair] == ["verified"] * 2

    impatient = await user(at=server, retry_for=0.2)
    server.kill()
    with pytest.raises(errors.Unreachable, match=r"gave up after 0\.2 s"):
        await impatient.ping()


def test_backoff_grows_to_a_limit_and_is_jittered():
    waits = {attempt: [link.backoff(attempt) for _ in range(50)] for attempt in (0, 4, 5000)}
    assert max(waits[0]) < min(waits[4]) and max(waits[5000]) <= 5
    assert len(set(waits[4])) > 1


async def test_the_servers_own_frame_limit_is_kept(user, relay):
    def lower(welcome):
        assert welcome["server"]["limits"]["max_frame_bytes"] > 200
        welcome["server"]["limits"]["max_frame_bytes"] = 200
        return [welcome]

    relay.once("down", of_type("ok"), lower)
    with pytest.raises(errors.BadRequest, match="at most 200 bytes"):
        await (await user(at=relay)).online(["x" * 50] * 5)
