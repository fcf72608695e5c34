"""An organiser's powers over a tournament."""

from tests.features.moderation.kit import TOKEN, Operator
from tests.features.tournaments.kit import (
    create,
    join,
    open_tables,
    page,
    people,
    play_all,
    play_round,
    record,
    start,
    started,
)
from wyrmhall.clock import HOUR_MS, MINUTE_MS


async def news(wire):
    items = (await wire.ask("inbox"))["items"]
    return [item["text"] for item in items if item["kind"] == "tournament_news"]


async def kinds(hall, tournament):
    return [note["kind"] for note in (await page(hall, tournament))["notes"]]


async def test_a_player_has_none_of_the_organiser_s_powers(hall):
    tournament, _, (bo, cy) = await started(hall, 2)
    for request, fields in {
        "edit": {"name": "Mine"},
        "start": {},
        "pause": {},
        "cancel": {},
        "announce": {"text": "Hello"},
        "remove": {"user": cy.user["id"]},
        "replace": {"user": cy.user["id"], "substitute": bo.user["id"]},
        "correct": {"round": 1, "board": 1, "places": [1, 2]},
    }.items():
        refusal = await bo.refusal(f"tournament_{request}", tournament=tournament, **fields)
        assert refusal.message == "only the tournament's organisers can do that"


async def test_a_pause_holds_the_next_round_and_gives_its_time_back(hall):
    tournament, ada, players = await started(hall, 2, rounds=2, break_ms=MINUTE_MS)
    await play_round(hall, players)
    due = (await page(hall, tournament))["next_round_at"]
    for _ in range(2):
        await ada.ask("tournament_pause", tournament=tournament)
    await hall.advance(HOUR_MS)
    assert not open_tables(players)
    for _ in range(2):
        await ada.ask("tournament_pause", tournament=tournament, paused=False)
    assert (await page(hall, tournament))["next_round_at"] == due + HOUR_MS
    assert sorted(await kinds(hall, tournament)) == ["paused", "resumed"]
    await hall.advance(MINUTE_MS)
    assert open_tables(players)


async def test_players_are_told_once_of_an_announcement_and_of_a_new_start(hall):
    ada, bo = await people(hall, 2)
    tournament = await create(ada)
    await join(tournament, bo)
    refusal = await ada.refusal("tournament_start", tournament=tournament)
    assert refusal.message == "it needs 2 players to start, and has 1"
    others = await people(hall, 8)
    await join(tournament, *others)
    later = hall.clock.now() + HOUR_MS
    for _ in range(2):
        await ada.ask("tournament_announce", tournament=tournament, text="{user} pays", key="k")
        await ada.ask("tournament_edit", tournament=tournament, starts_at=later)
    assert [note["text"] for note in (await page(hall, tournament))["notes"]] == ["{user} pays"]
    for wire in (bo, *others):
        told = await news(wire)
        assert sorted(("new start" in text, "a message" in text) for text in told) == [
            (0, 1),
            (1, 0),
        ]


async def test_a_substitute_takes_over_the_points_and_the_replaced_player_stays_out(hall):
    tournament, ada, (bo, cy) = await started(hall, 2, rounds=2, break_ms=MINUTE_MS)
    di, ed = await people(hall, 2)
    await play_round(hall, [bo, cy])
    swap = {"tournament": tournament, "user": bo.user["id"]}
    await ed.ask("block", user=ada.user["id"])
    for unfit in (cy, ed):
        refusal = await ada.refusal("tournament_replace", substitute=unfit.user["id"], **swap)
        assert refusal.code == "forbidden"
    for _ in range(2):
        await ada.ask("tournament_replace", substitute=di.user["id"], **swap)
    first = (await page(hall, tournament))["standings"][0]
    assert (first["players"], first["points"]) == ([di.user], 1)
    assert "as a substitute" in (await news(di))[0]
    assert (await bo.refusal("tournament_join", tournament=tournament)).code == "forbidden"
    await hall.advance(MINUTE_MS)
    assert list(open_tables([bo, cy, di]).values()) == [[cy, di]]
    for _ in range(2):
        await ada.ask("tournament_remove", tournament=tournament, user=cy.user["id"])
    assert sorted(await kinds(hall, tournament)) == ["removed", "replaced"]
    assert (await cy.refusal("tournament_join", tournament=tournament)).code == "forbidden"


async def test_a_correction_after_the_end_is_shown_and_moves_the_trophy(hall):
    ada, bo = await people(hall, 2, register=True)
    tournament = await create(ada, rounds=1)
    await join(tournament, ada, bo)
    await start(hall, ada, tournament)
    game = {"tournament": tournament, "round": 1, "board": 1}
    assert (await ada.refusal("tournament_correct", places=[1, 2], **game)).code == "not_found"
    await play_all(hall, [bo, ada])
    before = list((await record(hall, tournament)).games[0].places)
    assert (await ada.refusal("tournament_correct", places=[1], **game)).code == "bad_request"
    for _ in range(2):
        spaced = [3 * place for place in reversed(before)]
        await ada.ask("tournament_correct", places=spaced, text="Misclick", **game)
    (note,) = (await page(hall, tournament))["notes"]
    assert (note["before"], note["after"], note["by_player"]) == (before, before[::-1], True)
    trophies = (await hall.get(f"/api/users/{ada.user['id']}/trophies")).json()["trophies"]
    assert [trophy["place"] for trophy in trophies] == [1]
    assert any("corrected your result" in text for text in await news(bo))


async def test_a_knockout_result_stands_once_its_winner_has_been_paired_again(hall):
    tournament, ada, players = await started(hall, 4, "knockout", break_ms=MINUTE_MS)

    async def correct(game, places):
        which = {"round": game.round, "board": game.board, "places": places}
        sent = await ada.send("tournament_correct", tournament=tournament, **which)
        return (await ada.reply(sent)).get("message")

    await play_round(hall, players)
    first, second = (await record(hall, tournament)).games
    assert await correct(first, first.places[::-1]) is None
    await hall.advance(MINUTE_MS)
    final = (await record(hall, tournament)).games[-1]
    assert first.sides[first.places.index(2)] in final.sides
    assert "who played in a later round" in await correct(second, second.places[::-1])
    assert await correct(second, [place % 2 for place in second.places]) is None
    await play_all(hall, players)
    assert "undecided" in await correct(final, [1, 1])
    assert await correct(final, (await record(hall, tournament)).games[-1].places[::-1]) is None


async def test_a_cast_tournament_warns_a_substitute_and_silences_its_caster_during_games(hall):
    ada, *players = await people(hall, 3)
    tournament = await create(ada, casters=[ada.user["id"]])
    assert (await page(hall, tournament))["terms"]["delay_ms"] == MINUTE_MS
    await join(tournament, *players)
    substitute = await hall.dial()
    swap = {"user": players[0].user["id"], "substitute": substitute.user["id"]}
    await ada.ask("tournament_replace", tournament=tournament, **swap)
    assert "casters will see your hand" in (await news(substitute))[0]
    await ada.ask("tournament_announce", tournament=tournament, text="Welcome")
    await start(hall, ada, tournament)
    for request, fields in (("announce", {"text": "A 5"}), ("edit", {"description": "A 5"})):
        refusal = await ada.refusal(f"tournament_{request}", tournament=tournament, **fields)
        assert "a caster cannot write" in refusal.message


async def test_a_muted_organiser_acts_without_words_and_a_moderator_is_logged(hall):
    await hall.start(admin_token=TOKEN)
    operator = Operator(hall)
    tournament, ada, _ = await started(hall, 2, register=True)
    (mod,) = await people(hall, 1, register=True)
    await operator.post("add-moderator", mod.user["id"])
    await mod.ask(
        "mod_act", action="mute", target=ada.user["id"], reason="Rude", duration_ms=HOUR_MS
    )
    for request, fields in (("announce", {"text": "Hi"}), ("edit", {"name": "Rude"})):
        refusal = await ada.refusal(f"tournament_{request}", tournament=tournament, **fields)
        assert "muted" in refusal.message
    await ada.ask("tournament_pause", tournament=tournament)
    for _ in range(2):
        await mod.ask("tournament_edit", tournament=tournament, name="Polite")
        await mod.ask("tournament_cancel", tournament=tournament, text="Abuse")
    shown = await page(hall, tournament)
    assert (shown["name"], shown["status"]) == ("Polite", "cancelled")
    entries = (await operator.get("log"))["entries"]
    logged = [entry["action"] for entry in entries if entry.get("detail") == tournament]
    assert logged == ["cancel_tournament", "edit_tournament"]


async def test_a_substitute_is_cast_only_once_they_have_agreed(hall):
    ada, leaver, rival, substitute = await people(hall, 4)
    tournament = await create(ada, casters=[ada.user["id"]], rounds=2, break_ms=0)
    await join(tournament, leaver, rival)
    swap = {"user": leaver.user["id"], "substitute": substitute.user["id"]}
    await ada.ask("tournament_replace", tournament=tournament, **swap)
    await start(hall, ada, tournament)
    (first,) = await play_round(hall, [substitute, rival])
    assert "casters" not in substitute.views[first].public
    assert (await substitute.ask("my_tournaments"))["entries"][0]["unasked"]
    await join(tournament, substitute)
    assert "unasked" not in (await substitute.ask("my_tournaments"))["entries"][0]
    await hall.advance(MINUTE_MS)
    await hall.tick(2)
    (second,) = open_tables([substitute])
    assert (await substitute.view(second)).public["casters"] == [ada.user]
