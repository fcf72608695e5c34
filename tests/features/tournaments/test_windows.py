"""Leagues whose rounds last for days."""

from tests.features.tournaments import kit
from tests.features.tournaments.watching import (
    games_of,
    items_of,
    results_of,
    states_of,
    status_of,
)
from wyrmhall.features.tournaments.running.plan import CHECK_IN_MS
from wyrmhall.features.tournaments.running.results import MAX_ATTEMPTS
from wyrmhall_protocol.fields import DAY_MS


async def league(hall, **fields):
    """Its second player is away when it starts, and connects afterwards."""
    organiser, ada, bo = await kit.people(hall, 3)
    terms = {"window_days": 2, "no_show_ms": 1_000, **fields}
    tournament = await kit.create(organiser, "league", **terms)
    await kit.join(tournament, ada, bo)
    await bo.close()
    await kit.start(hall, organiser, tournament)
    await hall.advance(60_000)
    return tournament, ada, await hall.dial(token=bo.token)


async def check_in(hall, tournament, *wires):
    for wire in wires:
        await wire.ask("tournament_check_in", tournament=tournament)
    await hall.settle()


async def test_a_league_whose_players_are_all_online_is_played_at_once(hall):
    tournament, _, players = await kit.started(hall, 3, "league", window_days=1)
    await kit.play_all(hall, players)
    page = await kit.page(hall, tournament)
    assert page["status"] == "finished"
    assert [line["entrant"] for line in page["standings"]] == [1, 2, 3]


async def test_a_table_opens_when_all_have_checked_in_lately(hall):
    tournament, ada, bo = await league(hall)
    await check_in(hall, tournament, ada, ada)
    alerts = [text for text in await items_of(hall, bo) if "is here" in text]
    assert len(alerts) == 1 and alerts[0].startswith(ada.user["name"])
    await hall.advance(CHECK_IN_MS)
    await check_in(hall, tournament, bo)
    assert not kit.open_tables([ada, bo])
    await check_in(hall, tournament, ada)
    await kit.play_all(hall, [bo, ada])
    assert await results_of(hall, tournament) == [{1: 2, 2: 1}]
    refusal = await ada.refusal("tournament_check_in", tournament=tournament)
    assert refusal.code == "forbidden"


async def test_a_failed_ready_check_loses_nothing_until_the_last_table(hall):
    tournament, ada, bo = await league(hall)
    for _ in range(MAX_ATTEMPTS):
        assert await results_of(hall, tournament) == [None]
        await check_in(hall, tournament, ada, bo)
        (table,) = kit.open_tables([ada, bo])
        await kit.sit(table, [ada])
        await hall.tick(3)
    assert await results_of(hall, tournament) == [{1: 1, 2: 0}]


async def test_a_check_in_earns_nothing_for_someone_who_then_is_not_ready(hall):
    tournament, ada, bo = await league(hall)
    await check_in(hall, tournament, ada, bo)
    await kit.sit(*kit.open_tables([ada]), [ada])
    await hall.tick(3)
    await hall.advance(2 * DAY_MS)
    assert await results_of(hall, tournament) == [{1: 1, 2: 0}]


async def test_whoever_came_wins_at_the_close_and_a_second_miss_withdraws(hall):
    tournament, ada, bo = await league(hall, rounds=3)
    started = (await kit.page(hall, tournament))["starts_at"]
    await bo.close()
    for number, states in ((1, ["active", "active"]), (2, ["active", "no_show"])):
        assert (await kit.page(hall, tournament))["ends_at"] == started + number * 2 * DAY_MS
        await check_in(hall, tournament, ada)
        await hall.advance(2 * DAY_MS)
        assert (await results_of(hall, tournament))[number - 1] == {1: 1, 2: 0}
        assert await states_of(hall, tournament) == states


async def test_a_game_that_begins_as_its_window_closes_is_played_out(hall):
    tournament, ada, bo = await league(hall, no_show_ms=600_000)
    await hall.advance(2 * DAY_MS - 120_000)
    await check_in(hall, tournament, ada, bo)
    await hall.advance(120_000)
    await kit.play_all(hall, [ada, bo])
    assert await results_of(hall, tournament) == [{1: 1, 2: 2}]


async def test_a_slow_game_starts_at_once_and_is_adjudicated_at_the_close(hall):
    tournament, ada, _ = await league(hall, clock={"turn_ms": 3 * DAY_MS, "bank_ms": 0})
    (game,) = await games_of(hall, tournament)
    assert (await hall.get(f"/api/tables/{game.table_id}")).json()["status"] == "playing"
    assert "Your game in “Club night” has begun." in await items_of(hall, ada)
    assert not ada.pushes("matched")
    await hall.advance(2 * DAY_MS)
    assert await status_of(hall, tournament) == "finished"
