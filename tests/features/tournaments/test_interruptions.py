"""No-shows, limits, pauses and the other things that keep a round from just being played."""

import pytest
from sqlalchemy import delete, update

from tests.features.tournaments import kit
from tests.features.tournaments.watching import (
    games_of,
    items_of,
    results_of,
    states_of,
    status_of,
)
from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.features.tournaments.organising.founding import LONGEST_PAUSE_MS
from wyrmhall.features.tournaments.running import arena
from wyrmhall.features.tournaments.running.plan import ADJUDICATE_AGAIN_MS, GAME_GONE
from wyrmhall.features.tournaments.schema import players as player_rows
from wyrmhall.features.tournaments.schema import tournaments
from wyrmhall.tables.schema import tables

LONG_CLOCK = {"turn_ms": 50 * MINUTE_MS, "bank_ms": 0}


async def test_a_no_show_loses_is_withdrawn_and_may_come_back(hall):
    tournament, _, players = await kit.started(hall, 2, rounds=2, no_show_ms=5_000)
    (table,) = kit.open_tables(players)
    await kit.sit(table, players[:1])
    await hall.run_for(6_000)
    assert await results_of(hall, tournament) == [{1: 1, 2: 0}]
    assert await states_of(hall, tournament) == ["active", "no_show"]
    await kit.join(tournament, players[1])
    await kit.play_all(hall, players[::-1])
    assert await results_of(hall, tournament) == [{1: 1, 2: 0}, {1: 2, 2: 1}]


async def test_it_ends_if_the_no_shows_do_not_come_back(hall):
    tournament, _, _ = await kit.started(hall, 2, rounds=3, no_show_ms=2_000)
    await hall.run_for(5_000)
    assert await results_of(hall, tournament) == [{1: 0, 2: 0}]
    page = await kit.page(hall, tournament)
    assert (page["status"], page["notes"][0]["text"]) == ("finished", "Too few players are left.")


async def test_a_larger_table_plays_on_without_its_no_show(hall):
    tournament, _, players = await kit.started(hall, 4, rounds=1, no_show_ms=2_000, **kit.FOUR)
    (table,) = kit.open_tables(players)
    await kit.sit(table, players[:3])
    await hall.run_for(3_000)
    for player in reversed(players[1:3]):
        await player.ask("resign", table=table)
    (places,) = await results_of(hall, tournament)
    assert (places[1], places[4]) == (1, 0)
    assert await states_of(hall, tournament) == ["active"] * 3 + ["no_show"]


async def test_whoever_connects_during_the_wait_is_called_to_their_table(hall):
    organiser, here, away = await kit.people(hall, 3)
    tournament = await kit.create(organiser, rounds=1)
    await kit.join(tournament, here, away)
    await away.close()
    await kit.start(hall, organiser, tournament)
    waiting = "Your game in “Club night” is waiting."
    assert waiting in await items_of(hall, away)
    back = await hall.dial(token=away.token)
    table = (await back.push("matched", tournament=tournament))["table"]
    await kit.sit(table, [here, back])
    later = await hall.dial(token=away.token)
    await kit.play(hall, table, [here, back])
    assert not later.pushes("matched")
    assert waiting not in await items_of(hall, away)


async def test_being_seated_ends_a_search_and_no_quota_prevents_it(hall):
    await hall.start(ping_ms=2**40, tables_per_user=1)
    organiser, searcher, host = await kit.people(hall, 3)
    tournament = await kit.create(organiser)
    await kit.join(tournament, searcher, host)
    await searcher.ask("queue", **kit.DUEL)
    await host.ask("create", **kit.DUEL)
    await kit.start(hall, organiser, tournament)
    assert host.pushes("matched") and searcher.pushes("ticket_ended")


async def test_a_round_is_adjudicated_at_its_limit_which_stands_still_in_a_pause(hall):
    terms = {"rounds": 1, "round_ms": MINUTE_MS, "clock": LONG_CLOCK}
    tournament, organiser, players = await kit.started(hall, 2, **terms)
    (table,) = kit.open_tables(players)
    await kit.sit(table, players)
    await organiser.ask("tournament_pause", tournament=tournament)
    await hall.advance(5 * MINUTE_MS)
    await organiser.ask("tournament_pause", tournament=tournament, paused=False)
    await hall.advance(MINUTE_MS - 2_000)
    assert not players[0].views[table].over
    await hall.advance(2_000)
    assert players[0].views[table].public["result"]["reason"] == "adjudicated"
    assert await status_of(hall, tournament) == "finished"


async def test_a_pause_at_a_table_lengthens_only_that_game(hall):
    terms = {"rounds": 1, "round_ms": MINUTE_MS, "clock": LONG_CLOCK}
    tournament, organiser, players = await kit.started(hall, 4, **terms)
    (paused, pair), (other, rest) = kit.open_tables(players).items()
    await kit.sit(paused, pair)
    await kit.sit(other, rest)
    await organiser.ask("pause", table=paused)
    await hall.advance(5 * MINUTE_MS)
    await organiser.ask("pause", table=paused, paused=False)
    await hall.advance(MINUTE_MS - 2_000)
    assert (pair[0].views[paused].over, rest[0].views[other].over) == (False, True)
    await hall.advance(ADJUDICATE_AGAIN_MS)
    assert await status_of(hall, tournament) == "finished"


async def test_a_forgotten_pause_ends_by_itself(hall):
    tournament, organiser, _ = await kit.started(hall, 2, rounds=2, register=True)
    await organiser.ask("tournament_pause", tournament=tournament)
    await hall.advance(LONGEST_PAUSE_MS - HOUR_MS)
    assert await status_of(hall, tournament) == "paused"
    await hall.advance(HOUR_MS)
    assert await status_of(hall, tournament) == "running"


async def test_whoever_had_resigned_does_not_share_the_draw_of_an_ended_table(hall):
    tournament, organiser, players = await kit.started(hall, 4, rounds=1, **kit.FOUR)
    (table,) = kit.open_tables(players)
    await kit.sit(table, players)
    await players[0].ask("resign", table=table)
    await organiser.ask("end_table", table=table)
    assert await results_of(hall, tournament) == [{1: 4, 2: 1, 3: 1, 4: 1}]


async def test_past_games_keep_the_name_of_whoever_played_them(hall):
    tournament, organiser, players = await kit.started(hall, 2, rounds=3, break_ms=1_000)
    ada, bo, cy, di = everyone = [*players, *await kit.people(hall, 2)]
    for leaver, substitute in ((bo, cy), (cy, di)):
        await kit.play_round(hall, everyone)
        swap = {"user": leaver.user["id"], "substitute": substitute.user["id"]}
        await organiser.ask("tournament_replace", tournament=tournament, **swap)
        await hall.advance(1_000)
    await organiser.ask(
        "tournament_correct", tournament=tournament, round=1, board=1, places=[1, 1]
    )
    page = await kit.page(hall, tournament)
    expected = [{ada.user["name"], each.user["name"]} for each in (bo, cy, di)]
    assert [set(each["games"][0]["names"]) for each in page["rounds"]] == expected
    assert set(page["notes"][0]["names"]) == expected[0]


async def test_it_is_called_off_if_its_game_is_gone_until_a_rounds_time_is_up(hall):
    tournament, _, players = await kit.started(hall, 2, rounds=3, round_ms=HOUR_MS)
    await hall.nodes[0].store.execute(update(tournaments).values(game="uninstalled"))
    await kit.play_round(hall, players)
    await hall.advance(HOUR_MS - MINUTE_MS)
    assert await status_of(hall, tournament) == "running"
    await hall.advance(MINUTE_MS)
    page = await kit.page(hall, tournament)
    assert (page["status"], page["notes"][0]["text"]) == ("cancelled", GAME_GONE)


async def test_an_arena_ends_when_it_has_had_its_most_games(hall, monkeypatch):
    monkeypatch.setattr(arena, "MAX_GAMES", 2)
    tournament, _, players = await kit.started(hall, 2, "arena")
    await kit.play_all(hall, players)
    assert len(await games_of(hall, tournament)) == 2
    assert await status_of(hall, tournament) == "finished"


async def test_players_are_told_of_a_cancellation_once(hall):
    tournament, organiser, (ada, bo) = await kit.started(hall, 2, "league")
    await organiser.ask("tournament_cancel", tournament=tournament)
    await hall.tick(2)
    told = len(ada.pushes("tournaments_changed"))
    await bo.ask("tournament_withdraw", tournament=tournament)
    await hall.tick(2)
    assert len(ada.pushes("tournaments_changed")) == told


async def test_a_pause_holds_the_next_round_back(hall):
    tournament, organiser, players = await kit.started(hall, 2, rounds=2)
    await organiser.ask("tournament_pause", tournament=tournament)
    await kit.play_all(hall, players)
    await hall.advance(HOUR_MS)
    assert await results_of(hall, tournament) == [{1: 1, 2: 2}]
    await organiser.ask("tournament_pause", tournament=tournament, paused=False)
    await hall.settle()
    assert len(kit.open_tables(players)) == 1


async def test_cancelling_aborts_the_tables_and_gives_no_places(hall):
    tournament, organiser, players = await kit.started(hall, 4)
    called = kit.open_tables(players)
    await kit.sit(*next(iter(called.items())))
    await organiser.ask("tournament_cancel", tournament=tournament)
    await hall.settle()
    assert {seated[0].views[table].status for table, seated in called.items()} == {"aborted"}
    assert await results_of(hall, tournament) == [None, None]
    rows = await hall.nodes[0].store.fetch_rows(player_rows.select())
    assert {(row.place, row.ended_at is None) for row in rows} == {(None, False)}


async def test_a_result_counts_only_after_the_spectators_delay(hall):
    tournament, _, players = await kit.started(hall, 2, rounds=2, delay_ms=MINUTE_MS)
    await kit.play_round(hall, players)
    assert await results_of(hall, tournament) == [None]
    await hall.advance(MINUTE_MS)
    assert await results_of(hall, tournament) == [{1: 1, 2: 2}, None]


async def test_everyone_withdrawing_ends_it_after_the_running_game(hall):
    tournament, _, players = await kit.started(hall, 2, rounds=3, break_ms=HOUR_MS)
    await kit.sit(*next(iter(kit.open_tables(players).items())))
    for player in players:
        await player.ask("tournament_withdraw", tournament=tournament)
    assert await status_of(hall, tournament) == "running"
    await kit.play_all(hall, players)
    page = await kit.page(hall, tournament)
    assert (page["status"], page["notes"][0]["text"]) == ("finished", "Everyone has withdrawn.")


async def test_a_removed_player_loses_their_game_and_an_ended_one_is_a_draw(hall):
    tournament, organiser, players = await kit.started(hall, 4, rounds=1)
    (first, pair), (second, others) = kit.open_tables(players).items()
    await kit.sit(first, pair)
    await kit.sit(second, others)
    await organiser.ask("tournament_remove", tournament=tournament, user=pair[0].user["id"])
    await organiser.ask("end_table", table=second)
    assert await results_of(hall, tournament) == [{1: 2, 3: 1}, {2: 1, 4: 1}]


async def test_neither_removing_nor_cancelling_ends_a_rated_game_that_has_begun(hall):
    tournament, organiser, players = await kit.started(hall, 4, rated=True, register=True)
    (begun, pair), (waiting, others) = kit.open_tables(players).items()
    await kit.sit(begun, pair)
    await organiser.ask("tournament_remove", tournament=tournament, user=pair[0].user["id"])
    await hall.settle()
    await organiser.ask("tournament_cancel", tournament=tournament)
    await hall.settle()
    assert (pair[0].views[begun].status, others[0].views[waiting].status) == ("playing", "aborted")


async def test_an_entrant_whose_user_has_vanished_is_not_waited_for(hall):
    tournament, _, players = await kit.started(hall, 2, rounds=2, break_ms=1_000)
    await kit.play_round(hall, players)
    await hall.nodes[0].store.execute(delete(player_rows).where(player_rows.c.entrant == 1))
    await hall.advance(HOUR_MS)
    assert await status_of(hall, tournament) == "finished"
    assert len(await games_of(hall, tournament)) == 1


async def test_a_no_show_loses_a_whole_series_and_a_correction_brings_them_back(hall):
    terms = {"best_of": 3, "no_show_ms": 1_000, "break_ms": HOUR_MS}
    tournament, organiser, players = await kit.started(hall, 3, "knockout", **terms)
    (table,) = kit.open_tables(players)
    await kit.sit(table, players[1:2])
    await hall.tick(3)
    assert await states_of(hall, tournament) == ["active", "active", "out"]
    game = (await games_of(hall, tournament))[1]
    which = {"tournament": tournament, "round": 1, "board": game.board}
    await organiser.ask("tournament_correct", places=[1, 1], **which)
    assert await states_of(hall, tournament) == ["active"] * 3
    await kit.play_all(hall, players)
    assert await states_of(hall, tournament) == ["active", "active", "out"]
    assert (await kit.page(hall, tournament))["next_round_at"] > hall.clock.now()


@pytest.mark.expect_errors(r"table \w+ is suspended on this node")
async def test_a_table_that_no_node_can_run_is_a_draw_when_its_time_is_up(hall):
    tournament, _, players = await kit.started(hall, 2, rounds=1, round_ms=MINUTE_MS)
    await kit.sit(*next(iter(kit.open_tables(players).items())))
    await hall.nodes[0].store.execute(update(tables).values(rules=-999))
    await hall.stop(hall.nodes[0])
    await hall.start()
    await hall.advance(MINUTE_MS)
    assert await results_of(hall, tournament) == [{1: 1, 2: 1}]
