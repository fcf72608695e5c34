"""Each format is played to its end."""

from tests.features.tournaments import kit
from tests.features.tournaments.watching import games_of, items_of, states_of, step_timer
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.features.ratings.skill import NEWCOMER
from wyrmhall.features.tournaments.running.arena import PATIENCE_MS
from wyrmhall.features.tournaments.schema import players as player_rows


async def test_a_swiss_is_played_to_its_end_and_then_costs_nothing(hall):
    tournament, _, players = await kit.started(hall, 5, rounds=3)
    await kit.play_all(hall, players)
    page = await kit.page(hall, tournament)
    assert page["status"] == "finished"
    assert [len(each["games"]) for each in page["rounds"]] == [3, 3, 3]
    assert (page["standings"][0]["entrant"], page["standings"][0]["points"]) == (1, 3)
    rows = await hall.nodes[0].store.fetch_rows(player_rows.select())
    assert {row.entrant: row.place for row in rows} == {
        line["entrant"]: line["rank"] for line in page["standings"]
    }
    assert {row.ended_at for row in rows} == {page["ended_at"]}
    assert await step_timer(hall, tournament) is None


async def test_the_reply_to_a_start_finds_it_running_and_no_tick_is_needed_to_seat(hall):
    organiser, *players = await kit.people(hall, 3)
    tournament = await kit.create(organiser)
    await kit.join(tournament, *players)
    await organiser.ask("tournament_start", tournament=tournament)
    assert (await hall.get(f"/api/tournaments/{tournament}")).json()["status"] == "running"
    for player in players:
        matched = await player.push("matched", tournament=tournament)
        assert (await player.view(matched["table"])).seat == matched["seat"]
    await hall.tick(2)
    assert [len(player.pushes("matched")) for player in players] == [1, 1]
    assert await step_timer(hall, tournament) == (await kit.page(hall, tournament))["ends_at"]


async def test_it_starts_at_its_time_and_rounds_are_a_break_apart(hall):
    organiser, *players = await kit.people(hall, 3)
    starts_at = hall.clock.now() + HOUR_MS
    tournament = await kit.create(organiser, starts_at=starts_at, rounds=2, break_ms=9_000)
    await kit.join(tournament, *players)
    await hall.advance(HOUR_MS - 1)
    assert not kit.open_tables(players)
    await hall.tick()
    assert len(await kit.play_round(hall, players)) == 1
    await hall.advance(8_000)
    assert not kit.open_tables(players)
    await hall.tick()
    assert len(kit.open_tables(players)) == 1


async def test_seeds_follow_the_ratings_at_the_start_and_tables_name_the_casters(hall):
    caster, *players = await kit.people(hall, 3, register=True)
    tournament = await kit.create(caster, casters=[caster.user["id"]])
    await kit.join(tournament, *players)
    store = hall.nodes[0].store
    risen = ("dragonheart", players[1].user["id"], NEWCOMER._replace(mu=2 * NEWCOMER.mu, games=9))
    await store.write(lambda connection: RatingRows(store).write(connection, *risen))
    await kit.start(hall, caster, tournament)
    assert [each.seed for each in (await kit.record(hall, tournament)).entrants.values()] == [2, 1]
    (view,) = players[0].views.values()
    assert [user["id"] for user in view.public["casters"]] == [caster.user["id"]]


async def test_too_few_at_the_start_calls_it_off_and_a_weekly_one_comes_again(hall):
    organiser, player = await kit.people(hall, 2, register=True)
    tournament = await kit.create(organiser, starts_at=hall.clock.now() + HOUR_MS, weekly=True)
    await kit.join(tournament, player)
    await player.close()
    await hall.advance(HOUR_MS)
    page = await kit.page(hall, tournament)
    assert page["status"] == "cancelled"
    assert page["notes"][0]["text"] == "It needed 2 players at the start, and had 1."
    assert (await kit.page(hall, page["next"]))["status"] == "waiting"
    assert await items_of(hall, player) == ["“Club night” has been called off."]


async def test_a_knockout_plays_series_and_marks_the_beaten(hall):
    tournament, _, players = await kit.started(hall, 3, "knockout", best_of=3)
    await kit.play_all(hall, players)
    played = [(game.key, sorted(game.sides)) for game in await games_of(hall, tournament)]
    assert [sides for _, sides in played] == [[1], [2, 3], [2, 3], [1, 2], [1, 2]]
    assert await states_of(hall, tournament) == ["active", "out", "out"]
    assert (await kit.page(hall, tournament))["status"] == "finished"


async def test_those_who_came_alone_are_teamed_up_and_teams_sit_together(hall):
    organiser, *players = await kit.people(hall, 6)
    tournament = await kit.create(organiser, rounds=1, **kit.HYDRA)
    await kit.join(tournament, players[0], team="Embers")
    await kit.join(tournament, *players[1:])
    await kit.start(hall, organiser, tournament)
    assert await states_of(hall, tournament) == ["active", "active", "incomplete"]
    ((table, seated),) = kit.open_tables(players).items()
    assert seated == players[:4]
    await kit.play(hall, table, seated)
    seats = [player.views[table].seat for player in seated]
    assert sorted(seats[:2]) in seated[0].views[table].public["teams"]
    winner = (await kit.page(hall, tournament))["standings"][0]
    assert (winner["name"], winner["points"]) == ("Embers", 1)


async def test_a_clan_that_named_no_line_up_plays_its_first_entrants(hall):
    members, clans = await kit.people(hall, 3, register=True), []
    for owner, name in zip(members, ("Red Wing", "Blue Wing"), strict=False):
        clans.append((await owner.ask("clan_create", name=name))["clan"])
    await members[2].ask("clan_join", clan=clans[0])
    tournament = await kit.create(members[0], "clan_match", clans=clans, boards=1, clan=clans[0])
    await kit.join(tournament, *members)
    await kit.start(hall, members[0], tournament)
    await kit.play_all(hall, members)
    page = await kit.page(hall, tournament)
    assert [sorted(game.sides) for game in await games_of(hall, tournament)] == [[1, 2]]
    assert (page["status"], page["clans"][0]["clan"]["id"]) == ("finished", clans[0])


async def test_an_arena_waits_a_little_for_a_new_opponent_and_ends_after_its_last_game(hall):
    tournament, _, players = await kit.started(hall, 4, "arena", duration_ms=20_000)
    (first, pair), (second, others) = kit.open_tables(players).items()
    await kit.play(hall, first, pair)
    await hall.tick()
    assert list(kit.open_tables(players)) == [second]
    await hall.advance(PATIENCE_MS)
    assert pair in kit.open_tables(players).values()
    await hall.advance(20_000)
    await kit.play(hall, second, others)
    assert (await kit.page(hall, tournament))["status"] == "running"
    await kit.play_all(hall, players)
    assert (await kit.page(hall, tournament))["status"] == "finished"
    assert len(await games_of(hall, tournament)) == 3


async def test_an_arena_pairs_only_those_who_are_online(hall):
    organiser, here, away = await kit.people(hall, 3)
    tournament = await kit.create(organiser, "arena")
    await kit.join(tournament, here, away)
    await away.close()
    await kit.start(hall, organiser, tournament)
    await hall.advance(120_000)
    assert await games_of(hall, tournament) == []
    assert await items_of(hall, away) == ["“Club night” has started."]
    assert await items_of(hall, here) == []
    back = await hall.dial(token=away.token)
    await hall.advance(2_000)
    assert back.pushes("matched", tournament=tournament)


async def test_a_large_field_is_paired_in_another_process(hall, monkeypatch):
    monkeypatch.setattr("wyrmhall.features.tournaments.running.pairer.SMALL_FIELD", 1)
    tournament, _, players = await kit.started(hall, 2)
    for player in players:
        await player.push("matched", tournament=tournament)
