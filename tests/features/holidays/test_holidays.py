"""A holiday stops a player's slow clocks, and nobody gets their seat while they have time left."""

import asyncio

import pytest

from tests.support.wire import start_table
from tests.tables.kit import CLOCK, a_move, kinds, moves_by, table_of_two
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.holidays import rows as holiday_rows
from wyrmhall.match.verify import read_replay, verify
from wyrmhall.tables.orders import SetHoliday
from wyrmhall.tables.schema import tables
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

DAILY = {"turn_ms": DAY_MS, "bank_ms": 0}


async def leave(hall, table, *players):
    for player in players:
        await player.ask("unwatch", table=table)
    # Telling them of their turn keeps the table awake for a moment more.
    await hall.tick(10)
    await hall.advance(hall.settings.idle_ms + 1)


async def pass_hours(hall, hours):
    for _ in range(hours // 4):
        await hall.advance(4 * HOUR_MS)
        await hall.advance(hall.settings.sweep_ms)


async def clocks(viewer, table):
    await viewer.ask("watch", table=table)
    return viewer.views[table].public["clocks"]


async def end_turn(player, table):
    while player.views[table].prompt:
        await player.ask("move", **a_move(player, table))


async def test_a_holiday_stops_the_clock_in_view_of_all_and_it_runs_on_afterwards(hall):
    first, second, table = await table_of_two(hall, clock=DAILY)
    seat = first.views[table].seat
    await hall.advance(8 * HOUR_MS)
    holiday = await first.ask("start_holiday", days=2)
    assert holiday == {"days_a_year": 21, "days_left": 19, "until": hall.clock.now() + 2 * DAY_MS}
    for viewer in (second, await hall.dial()):
        seen = await clocks(viewer, table)
        assert (seen["running"], seen["holidays"]) == ([], {str(seat): holiday["until"]})
        await viewer.ask("unwatch", table=table)

    await leave(hall, table, first)
    assert not hall.owner(table)
    await pass_hours(hall, 48 + 12)
    assert await moves_by(hall, table) == []
    await pass_hours(hall, 8)
    assert (await moves_by(hall, table))[0] == "clock"
    assert "holidays" not in await clocks(second, table)


async def test_a_long_holiday_does_not_abandon_the_game(hall):
    await hall.start(holiday_days=90)
    first, second, table = await table_of_two(hall, clock=DAILY)
    await first.ask("start_holiday", days=40)
    await leave(hall, table, first, second)
    await hall.advance(39 * DAY_MS)
    await hall.advance(hall.settings.sweep_ms)
    await second.ask("watch", table=table)
    assert second.views[table].public["status"] == "playing"


async def test_the_opponents_clock_runs_out_while_the_table_sleeps(hall):
    first, second, table = await table_of_two(hall, clock=DAILY)
    await first.ask("start_holiday", days=9)
    await leave(hall, table, first, second)
    await first.ask("watch", table=table)
    await end_turn(first, table)
    await leave(hall, table, first)
    await pass_hours(hall, 28)
    assert "clock" in await moves_by(hall, table)


async def test_coming_back_early_restarts_the_clock_and_returns_whole_days(hall):
    first, second, table = await table_of_two(hall, clock=DAILY)
    phone = await hall.dial(token=first.token)
    await first.ask("start_holiday", days=10)
    await hall.advance(DAY_MS + 1)
    assert await first.ask("end_holiday") == {"days_a_year": 21, "days_left": 19}
    await phone.push("holiday", days_left=19)
    seen, seat = await clocks(second, table), first.views[table].seat
    assert (seen["running"], seen["seats"][str(seat)]["turn_ms"]) == ([seat], DAY_MS)

    await first.ask("resign", table=table)
    replay = read_replay((await hall.get(f"/api/tables/{table}/replay")).content)
    assert verify(replay).version == 2


async def test_the_budget_is_a_years_and_a_begun_day_is_spent(hall):
    user = await hall.dial()
    await user.ask("start_holiday", days=21)
    assert "already" in (await user.refusal("start_holiday", days=1)).message
    assert (await user.ask("end_holiday"))["days_left"] == 20
    assert "which is 20" in (await user.refusal("start_holiday", days=21)).message
    await user.ask("start_holiday", days=20)
    await hall.advance(364 * DAY_MS)
    assert (await user.ask("get_holiday"))["days_left"] == 0
    await hall.advance(DAY_MS + 1)
    assert (await user.ask("get_holiday"))["days_left"] == 21


@pytest.mark.parametrize("fields", [{"clock": CLOCK}, {"clock": DAILY, "no_holidays": True}])
async def test_it_does_not_stop_a_live_clock_or_one_that_forbids_it(hall, fields):
    first, _, table = await table_of_two(hall, **fields)
    await first.ask("start_holiday", days=1)
    assert "holiday" not in await kinds(hall, table)
    assert first.views[table].public.get("no_holidays") == fields.get("no_holidays")


async def test_a_table_without_holidays_is_kept_from_older_nodes_and_so_is_its_rematch(hall):
    first, _, table = await table_of_two(hall, clock=DAILY, no_holidays=True)
    await first.ask("resign", table=table)
    await first.ask("rematch", table=table)
    stored = await hall.nodes[0].store.fetch_rows(tables.select())
    assert [row.rules < 0 for row in stored] == [True, True]


async def test_a_game_that_begins_during_a_holiday_waits_too(hall):
    players = [await hall.dial(), await hall.dial()]
    for player in players:
        await player.ask("start_holiday", days=3)
    table = await start_table(players, clock=DAILY)
    await leave(hall, table, *players)
    await pass_hours(hall, 48)
    assert await moves_by(hall, table) == []


async def test_a_holiday_reaches_the_table_though_its_node_dies(hall):
    owner, other = await hall.start(), await hall.start()
    first, _, table = await table_of_two(hall, clock=DAILY)
    assert hall.owner(table) is owner
    afar = await hall.dial(other, token=first.token)
    hall.network.remove(owner.cluster)
    await afar.send("start_holiday", days=2)
    await hall.kill(owner)
    await hall.run_for(30_000)
    assert (await kinds(hall, table)).count("holiday") == 1


async def test_word_of_its_start_that_comes_after_its_end_is_ignored(hall):
    first, second, table = await table_of_two(hall, clock=DAILY)
    now, router = hall.clock.now(), hall.nodes[0].router
    for until in (now, now + DAY_MS):
        await router.ask(None, SetHoliday(table, first.user["id"], now, until))
    assert (await clocks(second, table))["running"]


async def test_racing_starts_take_one_holiday(rows):
    await rows.add_users([user := "ann"])

    def start(days):
        return rows.store.write(lambda c: holiday_rows.start(c, user, days, days, 21))

    outcomes = await asyncio.gather(*map(start, range(1, 9)), return_exceptions=True)
    assert [each for each in outcomes if not isinstance(each, Refusal)] == [True]


@pytest.mark.parametrize("paused", [False, True])
async def test_a_seat_goes_to_a_bot_only_once_its_time_has_run_out(hall, paused):
    host, guest = players = [await hall.dial(), await hall.dial()]
    table = await start_table(players, clock=DAILY)
    await guest.ask("unwatch", table=table)

    async def refused():
        await hall.run_for(1000)
        await hall.advance(2 * hall.settings.absence_ms)
        await host.ask("pause", table=table, paused=paused)
        assert "time left" in (await host.refusal("hand_over", table=table, seat=1)).message
        assert (await host.refusal("claim", table=table, outcome="bot")).code == "forbidden"
        await host.ask("pause", table=table, paused=False)

    await refused()
    await end_turn(host, table)
    await refused()
    await hall.advance(DAY_MS)
    await host.until(lambda: host.views[table].prompt)
    await guest.ask("start_holiday", days=1)
    await refused()
    await guest.ask("end_holiday")
    await host.ask("hand_over", table=table, seat=1)


async def test_a_game_that_begins_during_a_holiday_waits_for_a_player_who_is_watching(hall):
    players = [await hall.dial(), await hall.dial()]
    for player in players:
        await player.ask("start_holiday", days=3)
    table = await start_table(players, clock=DAILY)
    await hall.settle()
    seen = await clocks(players[0], table)
    assert (seen["running"], sorted(seen["holidays"])) == ([], ["0", "1"])


async def test_a_guests_holiday_gives_an_account_no_more_days_than_it_has(hall):
    first, second, table = await table_of_two(hall, clock=DAILY)
    await first.ask("start_holiday", days=1)
    await first.ask("end_holiday")
    await hall.advance(HOUR_MS)
    guest = await hall.dial()
    until = (await guest.ask("start_holiday", days=21))["until"] - DAY_MS
    await first.ask("carry_over", token=guest.token)
    await hall.settle()
    assert await first.ask("get_holiday") == {"days_a_year": 21, "days_left": 0, "until": until}
    assert [*(await clocks(second, table))["holidays"].values()] == [until]


@pytest.mark.parametrize("days", [(2, 5), (5, 2)])
async def test_two_holidays_become_one_when_a_guest_signs_in(hall, days):
    heir, _, own = await table_of_two(hall, clock=DAILY)
    guest, _, brought = await table_of_two(hall, clock=DAILY)
    ends = []
    for user, count in zip((heir, guest), days, strict=True):
        ends.append((await user.ask("start_holiday", days=count))["until"])
        await hall.advance(HOUR_MS)
    await heir.ask("carry_over", token=guest.token)
    await hall.settle()
    for table in (own, brought):
        assert [*(await clocks(heir, table))["holidays"].values()] == [max(ends)]
    await heir.ask("end_holiday")
    for table in (own, brought):
        assert (await clocks(heir, table))["running"]


async def test_an_accounts_holiday_covers_the_games_that_a_guest_brings(hall):
    heir = await hall.dial()
    holiday = await heir.ask("start_holiday", days=3)
    guest, other, table = await table_of_two(hall, clock=DAILY)
    await heir.ask("carry_over", token=guest.token)
    await hall.settle()
    assert (await clocks(other, table))["running"] == []
    assert await heir.ask("get_holiday") == holiday
