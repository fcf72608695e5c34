"""The matcher's rounds and the ready check, on a clock that the test moves."""

import pytest

from tests.support.accounts import registered
from wyrmhall.features.matchmaking.matcher import ROUND_MS
from wyrmhall.features.matchmaking.tickets import TicketMatched
from wyrmhall.store.scheduler import MAX_RETRY_MS, RETRY_MS

QUEUE = {"game": "dragonheart", "seats": 2}


def tables(wire):
    return [push["table"] for push in wire.pushes("matched")]


async def queue(hall, *wires, **fields):
    for wire in wires:
        await wire.ask("queue", **QUEUE, **fields)
    await hall.advance(ROUND_MS)


@pytest.fixture
async def pair(hall):
    """Two users, each on a node of their own."""
    return [await hall.dial(await hall.start()) for _ in range(2)]


async def test_two_tickets_become_one_table_whichever_nodes_they_are_on(hall, pair):
    await queue(hall, *pair)
    await hall.tick(2)
    (table,) = tables(pair[0])
    assert tables(pair[1]) == [table]
    assert {wire.views[table].seat for wire in pair} == {0, 1}


async def test_a_bot_fills_the_table_after_the_wait_that_was_asked_for(hall):
    wire = await hall.dial()
    await queue(hall, wire, fill_after_ms=5000, fill_level="easy")
    await hall.advance(5000 - 2 * ROUND_MS)
    assert tables(wire) == []
    await hall.advance(ROUND_MS)
    (table,) = tables(wire)
    assert wire.views[table].public["seats"]["1"]["bot"] == "easy"


async def test_lost_news_of_a_match_is_made_up_for_at_the_next_tick(hall, pair):
    hall.network.loses = lambda message: type(message) is TicketMatched
    await queue(hall, *pair)
    assert sorted(len(tables(wire)) for wire in pair) == [0, 1]
    await hall.tick()
    assert len(tables(pair[0])) == 1
    assert tables(pair[0]) == tables(pair[1])


async def test_a_ticket_that_the_cluster_forgot_is_entered_again(hall, pair):
    await queue(hall, pair[0])
    pool = hall.network.shared.pool("tickets", None)
    await pool.drop(await pool.all())
    await hall.tick()
    await queue(hall, pair[1])
    assert len(tables(pair[0])) == 1


async def test_a_user_whose_node_died_is_not_matched(hall, pair):
    await queue(hall, pair[1])
    await hall.kill(hall.nodes[1])
    await queue(hall, pair[0])
    await hall.tick()
    assert tables(pair[0]) == []


async def test_whoever_was_ready_goes_back_to_the_front(hall, pair):
    (ready, asleep), person = pair, await hall.dial()
    owner = await registered(hall.dial, None)
    bot = await hall.dial(token=(await owner.ask("bot_token", name="Rival"))["token"])
    await queue(hall, ready, asleep)
    (table,) = tables(ready)
    await ready.ask("ready", table=table)
    # The bot account queues before the requeue. Neither it nor `ready` accepts the other.
    await queue(hall, bot)

    await hall.advance(hall.settings.ready_check_ms - ROUND_MS - 1)
    assert not asleep.views[table].over
    await hall.advance(1)
    assert asleep.views[table].public["result"]["reason"] == "not_ready"
    assert [len(wire.pushes("requeued", table=table)) for wire in pair] == [1, 0]

    await queue(hall, person, allow_bots=True)
    assert (tables(person), tables(bot)) == (tables(ready)[1:], [])
    assert len(tables(person)) == 1


@pytest.mark.expect_errors("matchmaking.requeue failed")
async def test_a_requeue_that_failed_is_tried_again(hall, pair, monkeypatch):
    stays, leaves = pair
    await queue(hall, *pair)
    with monkeypatch.context() as patch:
        patch.setattr(hall.network.shared.pool("tickets", None), "put", None)
        await leaves.ask("resign", table=tables(leaves)[0])
        await hall.settle()
    assert stays.pushes("requeued") == []

    await hall.advance(RETRY_MS)
    assert len(stays.pushes("requeued")) == 1
    await hall.advance(MAX_RETRY_MS)

    assert [len(wire.pushes("requeued")) for wire in pair] == [1, 0]
