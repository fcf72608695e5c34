"""A battle that one clan offers to another, from the challenge to the last board."""

import pytest

from tests.features.clans.kit import found
from tests.features.tournaments import kit
from tests.features.tournaments.watching import items_of
from wyrmhall.features.tournaments.organising.challenging import MUSTER_MS
from wyrmhall.features.tournaments.running.step import Steps
from wyrmhall_protocol.fields import DAY_MS

CHALLENGE = {"name": "Reds v Blues", **kit.DUEL, "format": "clan_match", "challenge": True}


async def challenged(hall, size=2, **fields):
    """Two clans of guests, each with its owner first. The reds have challenged the blues."""
    everyone = await kit.people(hall, 2 * size)
    reds, blues = everyone[:size], everyone[size:]
    clans = [await found(*reds, name="Reds"), await found(*blues, name="Blues")]
    terms = {**CHALLENGE, "clans": clans, "boards": 3, **fields}
    return await reds[0].ask("tournament_create", **terms), reds, blues


async def seen(hall, battle):
    return await kit.page(hall, battle["tournament"])


async def listed(wire):
    return [each["id"] for each in (await wire.ask("clan_battles"))["tournaments"]]


async def test_an_accepted_battle_starts_when_both_line_ups_are_full_and_is_played_out(hall):
    battle, reds, blues = await challenged(hall, 3)
    assert any("of Reds challenges" in text for text in await items_of(hall, blues[0]))
    assert not any("battle" in text for text in await items_of(hall, blues[1]))
    await blues[0].ask("tournament_answer", **battle, accept=True)
    for wire, rival in ((reds[2], "Blues"), (blues[2], "Reds")):
        assert any(f"a battle with {rival}" in text for text in await items_of(hall, wire))
        assert await listed(wire) == [battle["tournament"]]

    ours, theirs = [await kit.join(battle["tournament"], *side) for side in (reds, blues)]
    await reds[0].ask("tournament_lineup", **battle, entrants=ours[::-1])
    await blues[0].ask("tournament_lineup", **battle, entrants=theirs[:2])
    assert (await seen(hall, battle))["status"] == "waiting"
    await blues[0].ask("tournament_lineup", **battle, entrants=theirs)
    await hall.tick()
    page = await seen(hall, battle)
    boards = [set(game["entrants"]) for game in page["rounds"][0]["games"]]
    assert boards == [set(pair) for pair in zip(ours[::-1], theirs, strict=True)]
    assert page["ends_at"] - page["starts_at"] == 7 * DAY_MS

    await kit.play_all(hall, [*blues, *reds])
    scores = [
        (line["clan"]["name"], line["points"]) for line in (await seen(hall, battle))["clans"]
    ]
    assert scores == [("Blues", 3), ("Reds", 0)]
    assert await listed(reds[1]) == [battle["tournament"]]


async def test_nothing_starts_until_it_is_accepted_and_then_it_waits_two_days_at_most(hall):
    battle, reds, blues = await challenged(hall)
    await kit.join(battle["tournament"], reds[1], blues[1])
    await hall.advance(2 * MUSTER_MS)
    assert "starts_at" not in await seen(hall, battle)
    await blues[0].ask("tournament_answer", **battle, accept=True)
    await hall.advance(MUSTER_MS + 1_000)
    assert (await seen(hall, battle))["status"] == "running"
    refusal = await reds[0].refusal("tournament_answer", **battle, accept=False)
    assert "has begun" in refusal.message


async def test_a_declined_challenge_ends_and_the_challenger_is_told(hall):
    battle, reds, blues = await challenged(hall)
    await blues[0].ask("tournament_answer", **battle, accept=False)
    assert "Blues declined your challenge." in await items_of(hall, reds[0])
    assert (await seen(hall, battle))["status"] == "cancelled"
    assert await listed(reds[0]) == await listed(blues[0]) == []
    assert (await blues[0].refusal("tournament_answer", **battle, accept=True)).code == "forbidden"


async def test_a_battle_leaves_the_lists_with_the_reply_and_not_with_the_next_step(
    hall, monkeypatch
):
    async def leave_unwound(self, record):
        return True

    monkeypatch.setattr(Steps, "_wind_up", leave_unwound)
    battle, reds, blues = await challenged(hall)
    await blues[0].ask("tournament_answer", **battle, accept=False)
    assert await listed(reds[0]) == await listed(blues[0]) == []


async def test_the_challenger_has_no_power_over_the_other_clan(hall):
    battle, reds, blues = await challenged(hall)
    await reds[0].ask("block", user=blues[1].user["id"])
    await kit.join(battle["tournament"], reds[0], blues[1])
    for wire, kind, fields in [
        (reds[0], "tournament_answer", {"accept": True}),
        (blues[1], "tournament_answer", {"accept": False}),
        (reds[0], "tournament_start", {}),
        (reds[0], "tournament_cancel", {}),
        (reds[0], "tournament_remove", {"user": blues[1].user["id"]}),
    ]:
        assert (await wire.refusal(kind, **battle, **fields)).code == "forbidden"


@pytest.mark.parametrize(
    "fields", [{"boards": 2}, {"boards": 6}, {"code": "ours"}, {"max_players": 6}]
)
async def test_a_challenge_on_unfair_terms_is_refused(hall, fields):
    (wire,) = await kit.people(hall, 1)
    refusal = await wire.refusal("tournament_create", **CHALLENGE, clans=["a", "b"], **fields)
    assert refusal.code == "bad_request" and "challenge" in refusal.message


async def test_two_strangers_agree_on_a_time_are_reminded_and_play_a_level_arena_board(hall):
    battle, (ada,), (bo,) = await challenged(hall, 1, game="dragon-arena")
    await kit.join(battle["tournament"], ada, bo)
    await bo.ask("tournament_answer", **battle, accept=True)
    await bo.close()
    await hall.advance(MUSTER_MS + 1_000)
    await hall.advance(60_000)
    bo = await hall.dial(token=bo.token)
    page = await seen(hall, battle)
    assert page["terms"]["options"]["strength"] == "level"
    late = await ada.refusal("tournament_suggest", **battle, at=page["ends_at"] + 1)
    assert late.code == "bad_request"

    at = page["starts_at"] + DAY_MS
    await ada.ask("tournament_suggest", **battle, at=at)
    assert sorted((await seen(hall, battle))["rounds"][0]["games"][0]["times"]) == [0, at]
    assert any("suggests a time" in text for text in await items_of(hall, bo))
    await bo.ask("tournament_suggest", **battle, at=at)
    assert any("agrees to the time" in text for text in await items_of(hall, ada))

    await hall.advance(DAY_MS)
    for wire in (ada, bo):
        assert any("time that you chose" in text for text in await items_of(hall, wire))
        await wire.ask("tournament_check_in", **battle)
    await kit.play_all(hall, [ada, bo])
    assert (await seen(hall, battle))["status"] == "finished"
