"""A table's actor: what it stores, when it answers, and what it does when nobody acts."""

import pytest

from tests.tables.kit import CLOCK, a_move, moves_by, table_of_two
from wyrmhall.tables.mailbox import MAX_WAITING
from wyrmhall.tables.orders import Call, GetSnapshot


async def test_nobody_hears_of_a_move_until_it_is_stored(hall):
    first, second, table = await table_of_two(hall)
    await hall.settle()
    heard = [len(first.received), len(second.received)]

    hall.disk.hold()
    sent = await first.send("move", **a_move(first, table))
    await hall.settle()
    assert [len(first.received), len(second.received)] == heard

    hall.disk.release()
    seq = (await first.reply(sent))["seq"]
    await second.view(table, lambda view: view.seq == seq)
    assert len(await hall.journal(table)) == seq


@pytest.mark.parametrize("failing", ["before", "after"])
async def test_a_move_whose_commit_failed_counts_once_when_it_is_sent_again(hall, failing):
    first, second, table = await table_of_two(hall)
    move = a_move(first, table)

    hall.disk.failing = failing
    assert (await first.refusal("move", **move)).code == "unavailable"
    hall.disk.failing = None
    await hall.tick()
    await first.ask("move", **move)

    await hall.settle()
    assert await moves_by(hall, table) == [None]
    assert first.views[table].public == second.views[table].public
    assert second.views[table].seq == len(await hall.journal(table))


async def test_an_actor_whose_seq_was_taken_steps_down_and_reloads(hall):
    first, _, table = await table_of_two(hall)
    rows = hall.nodes[0].tables.rows
    stored = await rows.load(table)
    rival = b'{"at":%d,"kind":"takeover"}' % hall.clock.now()
    await rows.append((stored.number, len(stored.entries) + 1, rival, False, None))

    assert (await first.refusal("move", **a_move(first, table))).code == "unavailable"
    assert await moves_by(hall, table) == []
    await first.ask("move", **a_move(first, table))
    assert await moves_by(hall, table) == [None]


async def test_the_clock_plays_the_default_at_its_deadline_and_not_before(hall):
    *_, table = await table_of_two(hall, clock=CLOCK)
    await hall.advance(CLOCK["turn_ms"] - 1)
    assert await moves_by(hall, table) == []
    await hall.advance(1)
    assert await moves_by(hall, table) == ["clock"]


async def test_a_move_that_came_in_time_beats_the_clock_that_ran_out_while_it_waited(hall):
    first, _, table = await table_of_two(hall, clock=CLOCK)
    await hall.settle()
    # The next commit is so far off that nothing wakes the table for a move.
    hall.nodes[0].tables.rows.wake_before_commit = lambda wake: None

    sent = await first.send("move", **a_move(first, table))
    await hall.advance(CLOCK["turn_ms"])

    assert (await first.reply(sent))["type"] == "ok"
    assert await moves_by(hall, table) == [None]


async def test_a_bot_takes_its_time(hall):
    player = await hall.dial()
    table = (await player.ask("create", game="dragonheart", seats=2))["table"]
    await player.ask("add_bot", table=table, level="easy")
    if player.views[table].prompt:
        await player.move(table)

    await hall.advance(hall.settings.bot_pace_ms - 1)
    assert "bot" not in await moves_by(hall, table)
    await hall.advance(1)
    assert "bot" in await moves_by(hall, table)


async def test_an_idle_table_leaves_memory_once_nobody_watches_it(hall):
    first, second, table = await table_of_two(hall)
    move = a_move(first, table)
    await hall.advance(2 * hall.settings.idle_ms)
    assert hall.owner(table)

    for player in (first, second):
        await player.ask("unwatch", table=table)
    await hall.tick()
    assert not hall.owner(table)
    await first.ask("move", **move)


@pytest.mark.parametrize(
    ("players", "setting", "reason"), [(1, "waiting_ms", "expired"), (2, "abandon_ms", "abandoned")]
)
async def test_a_forgotten_table_ends_at_its_time_although_it_left_memory(
    hall, players, setting, reason
):
    wires = [await hall.dial() for _ in range(players)]
    table = (await wires[0].ask("create", game="dragonheart", seats=2))["table"]
    for wire in wires:
        await wire.ask("join", table=table)
        await wire.close()

    async def listing():
        return (await hall.get(f"/api/tables/{table}")).json()

    await hall.advance(getattr(hall.settings, setting) - hall.settings.sweep_ms)
    assert not hall.owner(table)
    assert "result" not in await listing()
    await hall.advance(hall.settings.sweep_ms)
    assert (await listing())["result"]["reason"] == reason


async def test_spectators_get_a_move_when_its_delay_has_passed_and_not_before(hall):
    first, _, table = await table_of_two(hall, delay_ms=30_000)
    spectator = await hall.dial()
    await spectator.ask("watch", table=table)
    await hall.advance(1000)
    _, answer = await first.move(table)

    await hall.advance(29_999)
    assert spectator.views[table].seq == answer["seq"] - 1
    await hall.advance(1)
    assert spectator.views[table].seq == answer["seq"]


async def test_a_full_inbox_refuses_the_next_order_and_answers_the_others(hall):
    *_, table = await table_of_two(hall)
    answers = []
    for _ in range(MAX_WAITING + 1):
        hall.nodes[0].router.submit(Call(None, GetSnapshot(table), answers.append))
    assert [answer.code for answer in answers] == ["unavailable"]
    await hall.settle()
    assert [answer.snapshot["table"] for answer in answers[1:]] == [table] * MAX_WAITING
