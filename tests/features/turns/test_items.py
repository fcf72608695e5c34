"""What an absent player finds in their inbox."""

import pytest

from tests.features.standing import kit as standing
from tests.features.turns.kit import (
    DAILY,
    alerts,
    ask_next,
    fall_asleep,
    inbox,
    leave,
    pass_time,
    relay_table,
    turns_at,
)
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.turns.notices import notices
from wyrmhall.match.answers import Setup
from wyrmhall.match.origin import QUEUE
from wyrmhall.tables.opener import TableOpener
from wyrmhall_protocol.entries import Joined
from wyrmhall_protocol.fields import DAY_MS, Clock


async def test_an_absent_player_has_one_item_for_a_turn_of_many_decisions(hall, pair):
    ada, bo = pair
    table = await relay_table(pair)
    await leave(hall, table, bo)
    await ask_next(ada, table, 1)
    (item,) = (await bo.ask("inbox"))["items"]
    assert (item["kind"], item["table"]) == ("your_turn", table)
    assert item["text"] == "It is your turn in Relay with Ada."

    await bo.ask("watch", table=table)
    await ask_next(bo, table, 1)
    await bo.ask("undo", table=table, n=bo.views[table].prompt["n"])
    await leave(hall, table, bo)
    assert await inbox(bo) == await alerts(hall, bo) == ["your_turn"]

    await bo.ask("watch", table=table)
    await ask_next(bo, table, 0)
    assert await inbox(bo) == []
    await leave(hall, table, bo)
    await ask_next(ada, table, 1)
    assert await alerts(hall, bo) == ["your_turn"] * 2
    assert await alerts(hall, ada) == []


async def test_a_player_is_told_only_once_they_leave_without_moving(hall, pair):
    ada, _ = pair
    table = await relay_table(pair)
    await hall.tick(10)
    assert await inbox(ada) == []
    await leave(hall, table, ada)
    assert await inbox(ada) == ["your_turn"]


async def test_a_decision_inside_anothers_turn_is_told_once_however_often_it_is_undone(hall, pair):
    ada, bo = pair
    table = await relay_table(pair)
    await leave(hall, table, bo)
    await ask_next(ada, table, 0, 1)
    assert [turn["seat"] for turn in await turns_at(bo, table)] == [0, 1]
    await ada.ask("undo", table=table, n=ada.views[table].prompt["n"])
    assert await inbox(bo) == []
    await ask_next(ada, table, 0, 1)
    await leave(hall, table, ada)
    assert await inbox(ada) == await inbox(bo) == await alerts(hall, bo) == ["your_turn"]


async def test_there_is_one_warning_and_a_pause_neither_hastens_nor_repeats_it(hall, pair):
    ada, bo = pair
    table = await relay_table(pair)
    await leave(hall, table, ada)

    async def pause_for(ms):
        await bo.ask("pause", table=table, paused=True)
        await pass_time(hall, ms)
        assert (await inbox(ada), await turns_at(ada, table)) == ([], None)
        await bo.ask("pause", table=table, paused=False)

    await pause_for(DAY_MS)
    await pass_time(hall, 17 * HOUR_MS)
    assert await inbox(ada) == ["your_turn"]
    await pass_time(hall, HOUR_MS)
    warning = (await ada.ask("inbox"))["items"][0]
    assert warning["text"] == "You have less than 6 hours left for your turn in Relay with Bo."
    await pause_for(HOUR_MS)
    await hall.tick(2)
    assert await inbox(ada) == await alerts(hall, ada) == ["your_turn", "time_warning"]


async def test_a_sleeping_game_warns_and_then_passes_the_turn_on(hall, pair):
    ada, bo = pair
    table = await relay_table(pair)
    await fall_asleep(hall, table, *pair)
    await pass_time(hall, 18 * HOUR_MS)
    assert await inbox(ada) == ["your_turn", "time_warning"]
    assert not hall.owner(table)
    await pass_time(hall, 6 * HOUR_MS)
    await leave(hall, table)
    assert (await inbox(ada), await inbox(bo)) == ([], ["your_turn"])


async def test_a_stand_in_is_not_told(hall, pair):
    ada, bo = pair
    table = await relay_table(pair, {"turn_ms": HOUR_MS, "bank_ms": 0})
    await leave(hall, table, bo)
    for _ in range(3):
        await ask_next(ada, table, 1)
        await pass_time(hall, HOUR_MS)
    assert ada.views[table].public["seats"]["1"]["bot"]
    await ask_next(ada, table, 0, 1)
    assert await inbox(bo) == []
    assert await alerts(hall, bo) == ["your_turn"] * 3


async def test_a_prompt_with_a_standing_answer_tells_nobody(hall):
    leader, follower, table = await standing.pair(hall)
    await standing.leave(follower, table, any="round")
    await leave(hall, table, follower)
    await leader.move(table)
    assert await standing.moves_by(hall, table) == [None, "standing"]
    assert await alerts(hall, follower) == []


async def test_a_game_that_is_made_already_running_tells_its_first_player(hall, pair):
    node, setup = hall.nodes[0], Setup("relay", 2, {}, Clock(**DAILY))
    seating = [Joined(seat, player.user) for seat, player in enumerate(pair)]
    made = await TableOpener(node.tables, node.router).open(setup, QUEUE, seating)
    await leave(hall, made.id)
    assert [await inbox(player) for player in pair] == [["your_turn"], []]


async def test_a_delay_holds_back_neither_a_turn_nor_the_end_from_the_players_alone(hall, pair):
    ada, bo = pair
    host = await hall.dial()
    made = await host.ask("create", game="relay", seats=2, clock=DAILY, delay_ms=HOUR_MS, sit=False)
    table = made["table"]
    for player in pair:
        await player.ask("join", table=table)
    await leave(hall, table, bo)
    await ask_next(ada, table, 0, 1)
    assert await inbox(bo) == ["your_turn"]
    assert len(await turns_at(bo, table)) == 2
    assert await turns_at(host, table) is None
    assert "turns" not in (await hall.get(f"/api/tables/{table}")).json()

    await ask_next(ada, table)
    assert await inbox(bo) == ["game_over"]
    await leave(hall, table, ada)
    await pass_time(hall, HOUR_MS)
    assert await alerts(hall, bo) == ["your_turn", "game_over"]
    assert await alerts(hall, ada) == await alerts(hall, host) == []


async def test_whoever_resigns_is_not_told_of_the_end(hall, pair):
    ada, bo = pair
    table = await relay_table(pair)
    await fall_asleep(hall, table, *pair)
    await ada.ask("resign", table=table)
    assert (await inbox(ada), await inbox(bo)) == ([], ["game_over"])


@pytest.mark.parametrize("clock", [None, {"turn_ms": 600_000, "bank_ms": 0}])
async def test_a_live_game_writes_nothing_until_a_player_has_long_been_away(hall, pair, clock):
    ada, bo = pair
    table = await relay_table(pair, clock)
    await leave(hall, table, bo)
    await ask_next(ada, table, 1)
    assert (await hall.nodes[0].tables.rows.load(table)).turns is None
    await pass_time(hall, hall.settings.reconnect_ms + hall.settings.absence_ms)
    assert await inbox(bo) == ["your_turn"]
    await bo.ask("watch", table=table)
    await ask_next(bo, table, 0)
    assert (await inbox(bo), await turns_at(bo, table)) == ([], None)


async def test_a_game_left_to_house_bots_is_listed_but_alerts_nobody(hall, pair):
    ada, _ = pair
    table = (await ada.ask("create", game="relay", seats=2))["table"]
    await ada.ask("add_bot", table=table)
    await fall_asleep(hall, table, ada)
    assert (await turns_at(ada, table), await inbox(ada)) == ([{"seat": 0}], [])


async def test_a_guest_who_signs_in_takes_their_item_along(hall, pair):
    ada, _ = pair
    table = await relay_table(pair)
    await fall_asleep(hall, table, *pair)
    heir = await hall.dial()
    await heir.ask("register", name="Adelaide", password="correct horse staple")
    await heir.ask("carry_over", token=ada.token)
    await hall.tick(2)
    assert await inbox(heir) == ["your_turn"]
    await heir.ask("watch", table=table)
    await ask_next(heir, table, 1)
    assert await inbox(heir) == []


async def test_own_tables_say_until_when_without_waking_any(hall, pair):
    _, bo = pair
    table, began = await relay_table(pair), hall.clock.now()
    await fall_asleep(hall, table, *pair)
    assert await turns_at(bo, table) == [{"seat": 0, "until": began + DAY_MS}]
    assert not hall.owner(table)


async def test_a_slow_table_waits_longer_for_its_players(hall, pair):
    ada, _ = pair
    table = (await ada.ask("create", game="relay", seats=2, clock=DAILY))["table"]
    await pass_time(hall, hall.settings.slow_waiting_ms - HOUR_MS)
    assert ada.views[table].status == "waiting"
    await pass_time(hall, HOUR_MS)
    assert ada.views[table].public["result"]["reason"] == "expired"
    assert await inbox(ada) == []


async def test_a_live_game_leaves_no_record_of_a_missed_turn(hall, pair):
    ada, bo = pair
    table = await relay_table(pair, clock=None)
    await leave(hall, table, ada)
    await pass_time(hall, hall.settings.absence_ms)
    assert await inbox(ada) == ["your_turn"]
    await ada.ask("watch", table=table)
    await ask_next(ada, table, 1)
    await bo.ask("resign", table=table)
    await hall.settle()
    assert await hall.nodes[0].store.fetch_rows(notices.select()) == []
