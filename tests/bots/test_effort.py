import asyncio
import statistics

import pytest
from prometheus_client import REGISTRY

from tests.features.ladder.test_games import bots, join
from tests.support.odd_games import Plain
from wyrmhall.bots.effort import effort_for, with_effort
from wyrmhall.bots.schedule import Schedule
from wyrmhall.bots.workers import Workers
from wyrmhall.engine import FastRandom, Playout, choose_move, installed_games, load_game


def test_effort_is_whole_until_jobs_queue_and_then_falls_in_proportion():
    assert [effort_for(jobs, 1) for jobs in (0, 4, 5, 8, 400)] == [1, 1, 0.8, 0.5, 0.01]


def test_cheap_jobs_keep_their_whole_effort_until_their_queue_takes_half_a_second():
    assert [effort_for(jobs, 0.002) for jobs in (8, 250, 500, 1000)] == [1, 1, 0.5, 0.25]


@pytest.mark.parametrize("effort", [0.9, 0.53, 0.2])
def test_a_budget_is_lowered_by_that_share_on_average_and_only_on_a_copy(effort):
    game, random = load_game("dragons-breath"), FastRandom(1)

    lowered = [with_effort(game, effort, random) for _ in range(1000)]

    assert {level for _, level in lowered} == {"hard"}
    mean = statistics.mean(each.search_budget for each, _ in lowered)
    assert mean == pytest.approx(16 * effort, abs=0.05)
    assert game.search_budget == 16


def test_a_game_with_no_budget_plays_hard_that_share_of_the_time():
    random = FastRandom(1)

    levels = [with_effort(Plain(), 0.25, random)[1] for _ in range(1000)]

    assert levels.count("hard") == pytest.approx(250, abs=40)
    assert set(levels) == {"hard", "normal"}


@pytest.mark.parametrize("name", installed_games())
def test_every_game_moves_at_the_least_effort(name):
    game, random = load_game(name), FastRandom(1)
    state = Playout(name, seats=2, seed=1).state
    for _ in range(20):
        seat = game.to_move(state)[0]
        lowered, level = with_effort(game, 0.001, random)
        move = choose_move(lowered, state, seat, level, random)
        assert move in game.legal_moves(state, seat)
        game.apply(state, seat, move, random)


@pytest.fixture
def efforts(monkeypatch):
    """The effort of each hard job, on workers that seem to have 15 others waiting."""
    given = []

    def run(_, kind, game, table, think, rules, state, seat, level, effort):
        given.extend([effort] * (level == "hard"))
        return asyncio.get_running_loop().create_future()

    monkeypatch.setattr(Workers, "run", run)
    return lambda: monkeypatch.setattr(Schedule, "thinking", 15) or given


async def test_a_busy_node_lowers_a_hard_bots_effort_and_counts_it(hall, efforts):
    host, given = await hall.dial(), efforts()
    before = REGISTRY.get_sample_value("wyrmhall_bot_effort_sum")

    table = (await host.ask("create", game="dragonheart", seats=2, sit=False))["table"]
    for _ in range(2):
        await host.ask("add_bot", table=table, level="hard")
    await hall.settle()

    assert given == [0.25]
    assert REGISTRY.get_sample_value("wyrmhall_bot_effort_sum") == pytest.approx(before + 0.25)


async def test_the_ladders_mark_keeps_its_whole_search(hall, efforts, monkeypatch):
    monkeypatch.setattr("wyrmhall.features.ladder.pairing.marks", lambda _: {"hard": 1500})
    (bot,) = await bots(hall, 1)
    while (table := (await join(hall, bot, game="dragon-arena"))[0]) is None:
        await hall.advance(2500)
    given = efforts()

    await bot.ask("ready", table=table)
    await hall.settle()

    assert given == [1]
