"""A freeze, or a jump of the time of day, shortens no clock, delay or ready check."""

import pytest

from tests.support.local_games import installed
from tests.tables.games import Brittle
from tests.tables.kit import BANK, CLOCK, charged, kinds, table_of_two, times_out_in
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.matchmaking.matcher import ROUND_MS


async def test_a_frozen_node_charges_nobody_for_the_freeze(hall):
    *_, table = await table_of_two(hall, clock=CLOCK)
    await hall.advance(4000)
    hall.clock.freeze(60_000)
    await times_out_in(hall, table, 6000)


@pytest.mark.parametrize("jump", [HOUR_MS, -HOUR_MS])
async def test_a_jump_of_the_time_of_day_neither_costs_nor_gains_time(hall, jump):
    first, _, table = await table_of_two(hall, clock=BANK)
    await hall.advance(500)
    hall.clock.jump(jump)
    await hall.advance(500)
    await first.move(table)
    assert await charged(hall, table) == 1000


@pytest.mark.parametrize("jump", [HOUR_MS, -HOUR_MS])
async def test_a_clock_runs_out_on_time_across_a_jump(hall, jump):
    *_, table = await table_of_two(hall, clock=CLOCK)
    await hall.advance(4000)
    hall.clock.jump(jump)
    await times_out_in(hall, table, 6000)


async def test_a_jump_does_not_shorten_the_spectators_delay(hall):
    first, _, table = await table_of_two(hall, delay_ms=30_000)
    spectator = await hall.dial()
    await spectator.ask("watch", table=table)
    await hall.advance(1000)
    _, answer = await first.move(table)

    hall.clock.jump(HOUR_MS)
    await hall.advance(29_999)
    assert spectator.views[table].seq == answer["seq"] - 1
    await hall.advance(1)
    assert spectator.views[table].seq == answer["seq"]


async def test_a_jump_does_not_shorten_a_ready_check(hall):
    pair = [await hall.dial(), await hall.dial()]
    for wire in pair:
        await wire.ask("queue", game="dragonheart", seats=2)
    await hall.advance(ROUND_MS)
    table = (await pair[0].push("matched"))["table"]

    hall.clock.jump(HOUR_MS)
    await pair[0].ask("ready", table=table)
    await hall.advance(hall.settings.ready_check_ms - 1)
    assert "abort" not in await kinds(hall, table)
    await hall.advance(1)
    assert "abort" in await kinds(hall, table)


@pytest.mark.expect_errors("the rules of brittle")
async def test_a_freeze_and_a_failing_rule_do_not_shorten_the_spectators_delay(hall, tmp_path):
    with installed(tmp_path, Brittle):
        first, second, table = await table_of_two(hall, game="brittle", delay_ms=30_000)
        await hall.advance(30_000)
        await first.ask("move", table=table, n=1, move={"do": "count"})
        hall.clock.freeze(700)
        await second.refusal("move", table=table, n=1, move={"do": "boom"})
        spectator = await hall.dial()
        await spectator.ask("watch", table=table)
        assert spectator.views[table].public["board"]["count"] == 0
