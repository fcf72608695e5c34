"""Standing answers are kept, shown to their owner, played and ended."""

import pytest
from sqlalchemy import select

from tests.features.play.kit import member
from tests.features.standing.kit import (
    DAY_MS,
    LIVE,
    kinds,
    leader_and_follower,
    leave,
    moves_by,
    pair,
)
from tests.support.memory_cluster import MemoryCluster
from tests.support.wire import start_table
from wyrmhall.match.verify import read_replay, verify
from wyrmhall.tables.schema import tables
from wyrmhall.tables.standing_rows import LeftAnswers, standing_answers

PASS = {"action": "pass"}


async def test_a_pass_is_played_at_once_and_its_player_is_not_prompted(hall):
    leader, follower, table = await pair(hall)
    assert await leave(follower, table, any="round") == {"any": "round"}
    await leader.move(table)
    assert await moves_by(hall, table) == [None, "standing"]
    assert not any(patch.get("prompt") for patch in follower.pushes("patch"))
    told = ["played", "table.answered", "passed", "pile_won"]
    assert kinds(follower.views[table].events)[-4:] == told
    phone = await hall.dial(token=follower.token)
    await phone.ask("watch", table=table)
    assert kinds(phone.views[table].events)[-4:] == told
    assert phone.pushes("snapshot")[-1]["standing"] == {"any": "round"}


async def test_an_answer_is_played_for_the_prompt_that_is_open(hall):
    leader, follower, table = await pair(hall)
    await leader.move(table)
    await follower.view(table, lambda view: view.prompt)
    await leave(follower, table, any="pile")
    assert await moves_by(hall, table) == [None, "standing"]
    assert follower.views[table].prompt is None


async def test_every_device_hears_of_a_change_and_of_the_end(hall):
    leader, follower, table = await pair(hall)
    phone = await hall.dial(await hall.start(), token=follower.token)
    await phone.ask("watch", table=table)
    await leave(phone, table, any="pile", short="pass")
    await leave(follower, table, short=None)
    for _ in range(2):
        await leader.move(table)
    assert await moves_by(hall, table) == [None, "standing", None]
    for device in (follower, phone):
        heard = [push["answers"] for push in device.pushes("standing")]
        assert heard == [{"any": "pile", "short": "pass"}, {"any": "pile"}, {}]


async def test_a_late_or_resent_request_does_not_pass_on_a_pile_that_was_not_seen(hall):
    leader, follower, table = await pair(hall)
    request = {"table": table, "answers": {"any": "pile"}, "since": follower.views[table].seq}
    await follower.ask("set_standing", **request)
    for _ in range(2):
        await leader.move(table)
    assert (await follower.ask("set_standing", **request))["answers"] == {}
    assert await moves_by(hall, table) == [None, "standing", None]


async def test_answers_outlive_their_node_and_one_that_has_ended_stays_so(hall):
    leader, follower, table = await pair(hall)
    await leave(follower, table, any="pile", singles="from_1")
    await leader.move(table)
    await hall.settle()
    await hall.kill(hall.nodes[0])
    await hall.advance(hall.settings.lease_ms)
    leader = await hall.dial(token=leader.token)
    await leader.ask("watch", table=table)
    await leader.move(table)
    assert await moves_by(hall, table) == [None, "standing"] * 2
    follower = await hall.dial(token=follower.token)
    assert (await follower.ask("standing", table=table))["answers"] == {"singles": "from_1"}


async def test_a_pass_that_a_crash_cut_off_is_played_with_nobody_there(hall):
    leader, follower, table = await pair(hall, LIVE)
    await leave(follower, table, any="round")
    await leader.move(table)
    assert await moves_by(hall, table) == [None]
    await hall.kill(hall.nodes[0])
    await hall.start()
    await hall.run_for(hall.settings.lease_ms + hall.settings.sweep_ms + 4_000)
    assert await moves_by(hall, table) == [None, "standing"]


async def test_so_is_one_that_was_left_at_a_sleeping_table_with_no_clock(hall, monkeypatch):
    # A hall of one node stores no takeover, which would draw the sweep's attention.
    monkeypatch.setattr(MemoryCluster, "shared", False)
    leader, follower, table = await pair(hall, None)
    await leader.move(table)
    await follower.view(table, lambda view: view.prompt)
    for player in (leader, follower):
        await player.ask("unwatch", table=table)
    while hall.owner(table):
        await hall.advance(hall.settings.idle_ms)
    await follower.ask("set_standing", table=table, answers={"any": "round"}, since=1)
    await hall.kill(hall.nodes[0])
    await hall.start()
    await hall.run_for(3 * hall.settings.cleanup_ms)
    assert await moves_by(hall, table) == [None, "standing"]


async def test_a_table_that_has_slept_still_answers(hall):
    leader, follower, table = await pair(hall)
    await leave(follower, table, any="round")
    for player in (leader, follower):
        await player.close()
    while hall.owner(table):
        await hall.advance(60_000)
    leader = await hall.dial(token=leader.token)
    await leader.ask("watch", table=table)
    await leader.move(table)
    assert await moves_by(hall, table) == [None, "standing"]


async def test_a_replaced_owner_does_not_confirm_a_change(hall):
    _, follower, table = await pair(hall)
    rows = hall.nodes[0].tables.rows
    stored = await rows.load(table)
    seq = len(stored.entries)
    await rows.append((stored.number, seq + 1, b'{"kind":"takeover"}', False, None))
    seat = follower.views[table].seat
    assert await rows.standing.write(stored.number, LeftAnswers(seat, seq + 1, {"short": "pass"}))
    refusal = await follower.refusal("set_standing", table=table, answers={"any": "pile"}, since=1)
    assert refusal.code == "unavailable"
    assert (await follower.ask("standing", table=table))["answers"] == {"short": "pass"}


async def test_at_a_live_table_it_waits_as_a_person_would_and_can_be_taken_back(hall):
    leader, follower, table = await pair(hall, LIVE)
    await leave(follower, table, any="round")
    await leader.move(table)
    await hall.advance(899)
    assert await moves_by(hall, table) == [None]
    await hall.advance(2_101)
    assert await moves_by(hall, table) == [None, "standing"]
    await leader.move(table)
    await hall.settle()
    await leave(follower, table, any=None)
    await hall.advance(3_000)
    assert await moves_by(hall, table) == [None, "standing", None]
    assert follower.views[table].prompt


async def test_its_wait_never_runs_a_clock_out(hall):
    leader, follower, table = await pair(hall, {"turn_ms": 800, "bank_ms": 0})
    await leave(follower, table, any="round")
    await leader.move(table)
    await hall.advance(400)
    assert await moves_by(hall, table) == [None, "standing"]


async def test_nothing_is_played_in_a_pause(hall):
    leader, follower, table = await pair(hall)
    await leader.move(table)
    await leader.ask("pause", table=table)
    await leave(follower, table, any="round")
    assert await moves_by(hall, table) == [None]
    await leader.ask("pause", table=table, paused=False)
    assert await moves_by(hall, table) == [None, "standing"]


async def test_it_is_no_move_by_hand_and_its_replay_verifies(hall):
    players = [await member(hall, "Ada"), await member(hall, "Bo")]
    leader, follower, table = await leader_and_follower(players, rated=True)
    await leave(follower, table, any="round")
    await leader.move(table)
    await hall.settle()
    match = hall.owner(table).router.local.actors[table].table.match
    assert match.moves_by_hand(follower.views[table].seat) == 0
    await leader.ask("resign", table=table)
    await hall.settle()
    reply = await hall.get(f"/api/tables/{table}/replay")
    assert reply.json()["version"] == 2
    assert verify(read_replay(reply.content)).result == leader.views[table].public["result"]
    store = hall.nodes[0].store
    assert await store.fetch_value(select(tables.c.rules)) < 0, "0.1.0 must keep away"
    assert await store.fetch_rows(select(standing_answers)) == []


async def test_it_neither_costs_a_strike_nor_saves_an_absent_player_from_one(hall):
    leader, absent, table = await pair(hall)
    for _ in range(3):
        assert "bot" not in leader.views[table].public["seats"][str(absent.views[table].seat)]
        await leave(absent, table, any="pile")
        for _ in range(2):
            await leader.move(table)
        await hall.advance(DAY_MS)
    assert await moves_by(hall, table) == [None, "standing", None, "clock"] * 3
    assert "table.handed_over" in kinds(leader.views[table].events)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"answers": {"colour": "red"}}, "there is no question 'colour'; the game has any, "),
        ({"answers": {"any": "ever"}}, "'any' has no answer 'ever', only pile, round"),
        ({"since": 99}, "`since`"),
    ],
)
async def test_a_bad_request_says_why_and_changes_nothing(hall, fields, words):
    _, follower, table = await pair(hall)
    request = {"table": table, "answers": {"any": "pile"}, "since": 1} | fields
    assert words in (await follower.refusal("set_standing", **request)).message
    assert (await follower.ask("standing", table=table))["answers"] == {}


async def test_only_a_player_of_a_running_game_has_answers(hall):
    leader, _, table = await pair(hall)
    stranger = await hall.dial()
    assert (await stranger.refusal("standing", table=table)).code == "not_seated"
    await leader.ask("resign", table=table)
    assert (
        await leader.refusal("set_standing", table=table, answers={}, since=1)
    ).code == "forbidden"
    other = await start_table([leader, stranger], "dragonheart")
    assert await leader.ask("standing", table=other) == {"questions": [], "answers": {}}


async def test_an_absent_player_is_not_woken_and_their_recap_says_what_was_answered(hall):
    leader, follower, table = await pair(hall)
    await leave(follower, table, any="pile")
    await follower.ask("unwatch", table=table)
    await leader.move(table)
    await hall.run_for(10_000)
    assert not [push for push in follower.received if "your_turn" in str(push)]
    answered = {"kind": "table.answered", "seat": follower.views[table].seat, "move": PASS}
    assert answered in (await follower.ask("recap", table=table))["events"]
    assert answered not in (await leader.ask("recap", table=table, since=0))["events"]
    await leader.move(table)
    await hall.run_for(10_000)
    assert [push for push in follower.received if "your_turn" in str(push)]


async def test_answers_follow_a_guest_who_signs_in(hall):
    _, guest, table = await pair(hall)
    await leave(guest, table, any="round")
    heir = await member(hall, "Cy")
    await heir.ask("carry_over", token=guest.token)
    await hall.settle()
    assert (await heir.ask("standing", table=table))["answers"] == {"any": "round"}
