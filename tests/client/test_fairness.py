import asyncio
import json

import pytest

from tests.client.helpers import dealt
from tests.support.plugins import with_games
from wyrmhall.match.verify import read_replay, verify
from wyrmhall_protocol.entries import digest


async def resigned(user, relay, **settings):
    """The view of a relayed client that joined a table, which then ended."""
    near = await user(at=relay)
    first, _ = await dealt(await user(), near, **settings)
    await first.resign()
    return near.tables[first.id]


async def test_an_honest_deal_is_verified_with_entropy_sent_after_the_hash(user, relay):
    table = await resigned(user, relay)
    deal = await table.fair_deal()
    assert deal.verdict == "verified" and "your entropy" in deal.detail
    sent = [each["type"] for each in relay.requests if each["type"] != "chat_history"]
    assert sent[:3] == ["hello", "watch", "join"]


async def test_the_creators_entropy_goes_in_by_itself(user):
    table = await (await user()).create("dragonheart")
    await table.add_bot()
    await table.resign()
    assert "your entropy" in (await table.fair_deal()).detail


async def verdicts(*tables):
    """End the match. Each verdict must agree with the entropy from which the rules deal."""
    await tables[0].until(lambda table: table.public["status"] == "playing")
    await tables[0].resign()
    deals = [(await table.fair_deal()).verdict for table in tables]
    match = verify(read_replay(json.dumps(await tables[0]._api.replay(tables[0].id)).encode()))
    used = [match.seats[table.seat].entropy == table.entropy for table in tables]
    assert used == [deal == "verified" for deal in deals]
    return deals


@pytest.mark.parametrize("settings", [{}, {"private": True, "ready_check": True}], ids=str)
async def test_everyones_entropy_enters_a_rematch(user, settings):
    users = [await user(auto_ready=True), await user(auto_ready=True)]
    made = await users[0].create("dragonheart", **settings)
    tables = [made, await users[1].join(made.link)]
    assert await verdicts(*tables) == ["verified"] * 2

    again = await asyncio.gather(*(each.rematch(each.tables[made.id]) for each in users))

    assert await verdicts(*again) == ["verified"] * 2


async def test_entropy_enters_a_rematch_against_a_bot(user):
    ann = await user()
    table = await ann.create("dragonheart")
    await table.add_bot()
    await table.resign()
    assert await verdicts(await ann.rematch(table)) == ["verified"]


async def test_a_rematch_on_an_older_server_is_played_but_not_verified(user, relay):
    ann = await user(at=relay)
    table = await ann.create("dragonheart")
    await table.add_bot()
    await table.resign()
    relay.up = lambda message: [{k.replace("sit", "unknown"): v for k, v in message.items()}]
    assert await verdicts(await ann.rematch(table)) == ["incomplete"]


async def test_create_waits_until_the_creators_entropy_is_in(user, relay):
    answers = []
    relay.down = lambda message: answers.append(message.get("id")) or [message]
    await (await user(at=relay)).create("dragonheart")
    assert relay.sent("ready")[0]["id"] in answers


async def test_entropy_enters_a_table_of_one(user, start_server, tmp_path):
    games = with_games(tmp_path, {"plain": "tests.support.odd_games:Plain"})
    table = await (await user(at=start_server(env=games))).create("plain", 1)
    await table.resign()
    assert "your entropy is in" in (await table.fair_deal()).detail


async def test_entropy_follows_its_player_to_another_seat(user):
    ann, bo = await user(), await user()
    table = await ann.create("dragonheart")
    await ann.join(table.id, seat=1)
    assert await verdicts(table, await bo.join(table.id)) == ["verified"] * 2


async def test_entropy_that_was_replaced_or_never_sent_is_not_verified(user):
    first = await user()
    table = await first.create("dragonheart")
    second = await (await user(token=first.token)).watch(table.id)
    await second.ready()
    await second.add_bot()
    late = await (await user(token=first.token)).watch(table.id)
    assert await verdicts(table, second, late) == ["incomplete", "verified", "incomplete"]


async def test_another_secret_fails(user, relay):
    def swap(message):
        if "result" in message.get("public", {}):
            message["public"]["result"]["secret"] = "0" * 64
        return [message]

    relay.down = swap
    deal = await (await resigned(user, relay)).fair_deal()
    assert deal.verdict == "failed" and "secret" in deal.detail


async def test_a_rewritten_replay_fails_and_is_logged_unasked(user, relay, caplog):
    def rewrite(replay):
        del replay["entries"][-1]
        replay["result"]["digest"] = digest(replay["entries"])
        return replay

    relay.replay = rewrite
    near = await user(at=relay)
    first, _ = await dealt(await user(), near)
    await first.resign()
    await near.tables[first.id].result()
    await near.tables[first.id]._check
    assert "does not match the digest" in caplog.text


async def test_a_replay_from_which_a_name_was_erased_is_incomplete_and_says_why(user, relay):
    def erase(replay):
        replay["entries"][1]["user"]["name"] = "Deleted user"
        return replay | {"name_erased": True}

    relay.replay = erase
    deal = await (await resigned(user, relay)).fair_deal()
    assert deal.verdict == "incomplete" and "name has been erased" in deal.detail


async def test_entropy_that_was_accepted_and_dropped_fails(user, relay):
    relay.up = lambda message: [{k: v for k, v in message.items() if k != "entropy"}]
    deal = await (await resigned(user, relay)).fair_deal()
    assert deal.verdict == "failed" and "entropy" in deal.detail


@pytest.mark.parametrize("cause", ["no route", "delay"])
async def test_without_a_replay_the_check_is_incomplete(user, relay, cause):
    if cause == "no route":
        relay.replay = lambda replay: None
    table = await resigned(user, relay, delay_ms=600_000 if cause == "delay" else 0)
    assert (await table.fair_deal()).verdict == "incomplete"


async def test_the_result_does_not_wait_for_the_check(user, relay):
    near = await user(at=relay)
    first, _ = await dealt(await user(), near)
    relay.open.clear()
    await first.resign()
    assert (await near.tables[first.id].result())["reason"] == "resigned"
    relay.open.set()
    assert (await near.tables[first.id].fair_deal()).verdict == "verified"
