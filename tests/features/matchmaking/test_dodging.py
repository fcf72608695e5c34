"""What it costs to leave or miss the ready check."""

import pytest

from wyrmhall.features.matchmaking.dodges import APART_MS, MAX_UNANSWERED, REMEMBERED_MS, wait_ms
from wyrmhall.features.matchmaking.matcher import ROUND_MS

QUEUE = {"game": "dragonheart", "seats": 2}


def tables(wire):
    return [push["table"] for push in wire.pushes("matched")]


async def match(hall, *wires):
    for wire in wires:
        await wire.ask("queue", **QUEUE)
    await hall.advance(ROUND_MS)
    (table,) = {tables(wire)[-1] for wire in wires}
    return table


async def dodge(hall, dodger, how="resign"):
    """Returns the opponent, who is back in the queue."""
    opponent = await hall.dial(hall.nodes[-1])
    table = await match(hall, opponent, dodger)
    await opponent.ask("ready", table=table)
    if how == "resign":
        await dodger.ask("resign", table=table)
    else:
        await hall.advance(hall.settings.ready_check_ms)
    await opponent.push("requeued")
    return opponent


@pytest.fixture
async def dodger(hall):
    # The clock jumps, and the sockets must outlast that.
    for _ in range(2):
        await hall.start(ping_ms=2 * REMEMBERED_MS)
    return await hall.dial()


def test_the_wait_doubles_from_the_second_dodge_up_to_half_an_hour():
    seconds = [wait_ms(count) // 1000 for count in (0, 1, 2, 3, 4, 5, 6, 7, 8, 500)]
    assert seconds == [0, 0, 30, 60, 120, 240, 480, 960, 1800, 1800]


@pytest.mark.parametrize("how", ["resign", "silence"])
async def test_the_same_two_meet_again_only_after_a_minute(hall, dodger, how):
    opponent = await dodge(hall, dodger, how)
    assert await dodger.ask("queue", **QUEUE) == {}
    await hall.tick(2)
    await hall.advance(APART_MS - 2000)
    assert len(tables(opponent)) == 1
    await hall.advance(1000)
    assert tables(opponent)[1] == tables(dodger)[1]


@pytest.mark.parametrize("how", ["resign", "silence"])
async def test_one_miss_is_free_and_then_the_wait_grows_until_it_is_forgotten(hall, dodger, how):
    for expected in (0, 30_000, 60_000):
        await (await dodge(hall, dodger, how)).ask("unqueue")
        assert (await dodger.ask("queue", **QUEUE)).get("wait_ms", 0) == expected
        await hall.advance(expected)
    await (await dodge(hall, dodger, how)).ask("unqueue")
    await hall.advance(REMEMBERED_MS)
    assert await dodger.ask("queue", **QUEUE) == {}


async def test_a_ticket_taken_before_the_dodge_waits_too(hall, dodger):
    await (await dodge(hall, dodger)).ask("unqueue")
    opponent, newcomer = await hall.dial(), await hall.dial()
    table = await match(hall, opponent, dodger)
    await dodger.ask("queue", **QUEUE)
    await dodger.ask("resign", table=table)
    await opponent.push("requeued")
    await opponent.ask("unqueue")

    await newcomer.ask("queue", **QUEUE)
    await hall.tick(4)
    await hall.advance(27_000)
    assert tables(newcomer) == []
    await hall.advance(1000)
    assert tables(newcomer) == tables(dodger)[2:] != []


async def test_nobody_keeps_many_ready_checks_waiting_at_once(hall, dodger):
    waiting = [await match(hall, await hall.dial(), dodger) for _ in range(MAX_UNANSWERED)]
    assert (await dodger.refusal("queue", **QUEUE)).code == "rate_limited"
    await dodger.ask("ready", table=waiting[0])
    await dodger.ask("queue", **QUEUE)


@pytest.mark.parametrize("owner_dies", [False, True])
async def test_a_miss_because_a_node_died_costs_nothing(hall, owner_dies):
    safe = await hall.start()
    opponent, token = await hall.dial(safe), (await hall.dial(safe)).token
    while True:
        doomed = await hall.start()
        unlucky = await hall.dial(doomed, token=token)
        table = await match(hall, opponent, unlucky)
        await opponent.ask("ready", table=table)
        # The nodes take turns to run new tables.
        if (hall.owner(table) is doomed) == owner_dies:
            break
        await unlucky.ask("ready", table=table)
        await unlucky.ask("resign", table=table)
        await hall.stop(doomed)
    await hall.kill(doomed)
    while not opponent.pushes("requeued"):
        await hall.advance(2000)

    back = await hall.dial(safe, token=token)
    assert await match(hall, back) == tables(opponent)[-1] != table


async def test_no_rate_limits_lifts_it_all(hall):
    await hall.start(no_rate_limits=True)
    dodger = await hall.dial()
    opponent = await dodge(hall, dodger)
    assert await match(hall, dodger) == tables(opponent)[1]
