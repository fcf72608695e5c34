"""A table that nobody watches leaves memory, and its clock runs on in the store."""

import pytest

from tests.support.wire import start_table
from tests.tables.kit import a_move, kinds, moves_by, table_of_two
from wyrmhall.clock import HOUR_MS

DAY_MS = 24 * HOUR_MS
DAILY = {"turn_ms": DAY_MS, "bank_ms": 0}


async def fall_asleep(hall, **fields):
    """Returns the player to move, their move, the table, and when its clock started."""
    first, second, table = await table_of_two(hall, **fields)
    move, began = a_move(first, table), hall.clock.monotonic()
    for player in (first, second):
        await player.ask("unwatch", table=table)
    await hall.advance(hall.settings.idle_ms + 1)
    assert not hall.owner(table)
    return first, move, table, began


async def runs_out_at(hall, table, seconds):
    """Passes the time as the sweep would see it."""
    sweep_ms = hall.settings.sweep_ms
    await hall.advance(round((seconds - hall.clock.monotonic()) * 1000) - 3 * sweep_ms)
    assert not hall.owner(table)
    for ms in (sweep_ms, sweep_ms, sweep_ms - 1):
        await hall.advance(ms)
    assert await moves_by(hall, table) == []
    await hall.advance(1)
    assert await moves_by(hall, table) == ["clock"]


async def test_a_sleeping_table_times_out_on_time(hall):
    *_, table, began = await fall_asleep(hall, clock=DAILY)
    await runs_out_at(hall, table, began + DAY_MS / 1000)


async def test_it_goes_back_to_sleep_for_the_next_turn(hall):
    *_, table, began = await fall_asleep(hall, clock=DAILY)
    await runs_out_at(hall, table, began + DAY_MS / 1000)
    await hall.advance(hall.settings.idle_ms)
    assert not hall.owner(table)


async def test_the_time_asleep_is_charged(hall):
    first, move, table, _ = await fall_asleep(hall, clock={"turn_ms": 0, "bank_ms": DAY_MS})
    await hall.advance(HOUR_MS)
    await first.ask("move", **move)
    used = sum(entry.get("used", 0) for entry in await hall.journal(table))
    assert used == HOUR_MS + hall.settings.idle_ms + 1


async def test_a_crash_after_waking_gives_back_none_of_the_time_asleep(hall):
    first, _, table, _ = await fall_asleep(hall, clock=DAILY)
    await hall.advance(HOUR_MS)
    await first.ask("watch", table=table)
    await hall.kill(hall.nodes[0])
    await hall.start()

    *_, woken, takeover = await hall.journal(table)
    assert (woken["used"], takeover["kind"]) == (HOUR_MS + hall.settings.idle_ms + 1, "takeover")


async def test_the_halls_downtime_is_not_charged(hall):
    *_, table, began = await fall_asleep(hall, clock=DAILY)
    await hall.stop(hall.nodes[0])
    await hall.advance(2 * DAY_MS)
    await hall.start()
    await hall.advance(hall.settings.idle_ms + 1)
    await runs_out_at(hall, table, began + 3 * DAY_MS / 1000)


async def test_one_nodes_downtime_is_not_the_halls(hall):
    *_, table, began = await fall_asleep(hall, clock=DAILY)
    await hall.start()
    await hall.stop(hall.nodes[0])
    await hall.advance(HOUR_MS)
    await hall.start()
    await runs_out_at(hall, table, began + DAY_MS / 1000)


async def test_a_jump_of_the_time_of_day_is_not_charged(hall):
    *_, table, began = await fall_asleep(hall, clock=DAILY)
    hall.clock.jump(2 * DAY_MS)
    await hall.advance(hall.settings.sweep_ms)
    await hall.advance(hall.settings.idle_ms + 1)
    await runs_out_at(hall, table, began + DAY_MS / 1000)


@pytest.mark.parametrize("fields", [{}, {"clock": DAILY}, {"clock": DAILY, "delay_ms": 1000}])
async def test_a_spectator_writes_nothing_and_the_table_sleeps_again(hall, fields):
    *_, table, _ = await fall_asleep(hall, **fields)
    before = await kinds(hall, table)
    await hall.advance(2 * HOUR_MS)

    spectator = await hall.dial()
    await spectator.ask("watch", table=table)
    await hall.advance(2 * HOUR_MS)
    await spectator.close()
    await hall.advance(hall.settings.idle_ms)

    assert not hall.owner(table)
    assert await kinds(hall, table) == before


async def test_a_player_fences_off_the_last_owner_which_a_spectator_did_not(hall):
    first, _, table, _ = await fall_asleep(hall)
    await (await hall.dial()).ask("watch", table=table)
    await first.ask("watch", table=table)
    assert (await kinds(hall, table))[-2:] == ["join", "takeover"]


async def test_deserted_tables_make_room_on_a_full_node(hall):
    await hall.start(max_tables=1)
    players = [await hall.dial(), await hall.dial()]
    await start_table(players, clock=DAILY)
    for player in players:
        await player.close()
    await hall.tick(2)
    await start_table([await hall.dial(), await hall.dial()])


async def test_a_jump_does_not_shorten_the_delay_of_a_table_that_nobody_watches(hall):
    first, second, table = await table_of_two(hall, delay_ms=600_000)
    for player in (first, second):
        await player.close()
    await hall.advance(2 * hall.settings.idle_ms)
    hall.clock.jump(HOUR_MS)
    spectator = await hall.dial()
    await spectator.ask("watch", table=table)
    assert "board" not in spectator.views[table].public


async def test_a_node_that_has_hung_for_long_holds_no_sleeping_clock(hall):
    *_, table, _ = await fall_asleep(hall, clock=DAILY)
    hall.nodes[0].cluster.hung = frozenset(["another"])
    await hall.tick()
    await hall.advance(hall.settings.hung_ms)
    before = await kinds(hall, table)

    await (await hall.dial()).ask("watch", table=table)
    await hall.advance(hall.settings.hung_ms)
    await hall.tick()
    assert await kinds(hall, table) == before


@pytest.mark.parametrize(("seated", "timeouts"), [(True, []), (False, ["clock"])])
async def test_a_player_whom_a_full_node_turns_away_loses_no_time(hall, seated, timeouts):
    await hall.start(max_tables=1)
    first, _, table, _ = await fall_asleep(hall, clock=DAILY)
    *others, _ = await table_of_two(hall)
    asker = first if seated else await hall.dial()
    assert (await asker.refusal("watch", table=table)).code == "unavailable"
    await hall.advance(2 * DAY_MS)

    for player in others:
        await player.close()
    for _ in range(3):
        await hall.advance(hall.settings.sweep_ms)
    assert await moves_by(hall, table) == timeouts


@pytest.mark.expect_errors(r"table \w+ is suspended")
async def test_a_suspended_tables_clock_does_not_run(hall, monkeypatch):
    first, move, table, _ = await fall_asleep(hall, clock=DAILY)
    with monkeypatch.context() as patch:
        patch.setattr("wyrmhall.tables.replaying.rules_for", lambda game, version: None)
        assert (await first.refusal("move", **move)).code == "unavailable"
        await hall.advance(2 * DAY_MS)
    await hall.advance(hall.settings.cleanup_ms)
    await first.ask("move", **move)
    assert await moves_by(hall, table) == [None]
