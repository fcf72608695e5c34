import pytest

from tests.client.helpers import dealt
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
    assert [each["type"] for each in relay.requests][:3] == ["hello", "watch", "join"]


async def test_the_creators_entropy_goes_in_by_itself(user):
    table = await (await user()).create("dragonheart")
    await table.add_bot()
    await table.resign()
    assert "your entropy" in (await table.fair_deal()).detail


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
