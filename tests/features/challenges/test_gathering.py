"""A live clock starts only when everyone is there."""

import pytest

from tests.features.challenges.kit import LIVE, challenge, inbox, listed, news, people, public, wait
from wyrmhall.clock import HOUR_MS
from wyrmhall.features.challenges.rows import ChallengeRows


@pytest.mark.parametrize("clock", [LIVE, None])
async def test_two_who_are_there_begin_at_once(hall, clock):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo, clock=clock)
    await ada.ask("ready", table=table, entropy="ada's")
    await bo.ask("accept", challenge=table, entropy="bo's")
    assert bo.views[table].status == "playing"
    assert {each.get("entropy") for each in await hall.journal(table)} >= {"ada's", "bo's"}


async def test_nobody_need_send_ready_and_an_absent_challenger_is_waited_for(hall):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo, clock=LIVE)
    await ada.close()
    await hall.tick()
    await bo.ask("accept", challenge=table)
    assert (await public(hall, table))["status"] == "waiting"
    await (await hall.dial(token=ada.token)).ask("watch", table=table)
    await bo.view(table, lambda view: view.status == "playing")


async def test_watching_a_running_game_from_another_node_reads_no_challenge(hall, monkeypatch):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo, clock=LIVE)
    await bo.ask("accept", challenge=table)
    await hall.settle()
    monkeypatch.delattr(ChallengeRows, "is_live")
    for each in (ada, bo):
        await each.ask("watch", table=table)
    await hall.settle()


async def test_a_ready_check_that_was_asked_for_waits_for_each_ready(hall):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo, clock=LIVE, ready_check=True)
    await ada.ask("ready", table=table, entropy="ada's")
    await bo.ask("accept", challenge=table)
    assert (await ada.view(table, lambda view: "1" in view.public["seats"])).status == "waiting"
    await bo.ask("ready", table=table, entropy="bo's")
    assert bo.views[table].status == "playing"
    assert {each.get("entropy") for each in await hall.journal(table)} >= {"ada's", "bo's"}
    assert (await listed(ada), await news(hall, bo)) == ([], [])


async def test_a_challenger_who_was_ready_and_has_gone_is_waited_for(hall):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo, clock=LIVE)
    await ada.ask("ready", table=table)
    await ada.close()
    await wait(hall, 5 * HOUR_MS)
    await bo.ask("accept", challenge=table)
    await bo.ask("ready", table=table)

    ada = await hall.dial(token=ada.token)
    await ada.ask("watch", table=table, view="spectator")
    await wait(hall, HOUR_MS)
    assert (await public(hall, table))["status"] == "waiting"
    await ada.change_view(table)
    await bo.view(table, lambda view: view.status == "playing")


async def test_one_who_accepted_and_has_gone_is_called_once(hall):
    ada, bo = await people(hall, nodes=2)
    table = await challenge(ada, bo, clock=LIVE)
    await ada.ask("unwatch", table=table)
    await hall.tick()
    await bo.ask("accept", challenge=table)
    await bo.ask("ready", table=table)
    await bo.ask("unwatch", table=table)
    await hall.tick()
    for _ in range(2):
        await ada.ask("watch", table=table)
        await ada.ask("ready", table=table)
    assert ["is at the table" in item["text"] for item in await inbox(hall, bo)] == [True]
    assert ada.views[table].status == "waiting"

    await bo.ask("watch", table=table)
    await ada.view(table, lambda view: view.status == "playing")
    assert await news(hall, bo) == []


async def test_both_hear_if_they_never_met(hall):
    ada, bo = await people(hall)
    table = await challenge(ada, bo, clock=LIVE)
    await ada.ask("unwatch", table=table)
    await hall.tick()
    await bo.ask("accept", challenge=table)
    await wait(hall, hall.settings.waiting_ms)
    await hall.run_for(hall.settings.sweep_ms)
    assert [await news(hall, each) for each in (ada, bo)] == [["challenge_ended"]] * 2
    assert await listed(ada) == []


async def test_its_rematch_has_no_ready_check(hall):
    ada, bo = await people(hall)
    table = await challenge(ada, bo, clock=LIVE)
    await bo.ask("accept", challenge=table)
    for each in (ada, bo):
        await each.ask("ready", table=table)
    await bo.ask("resign", table=table)
    assert await bo.ask("accept", challenge=table) == {"table": table, "seat": 1}
    for each in (ada, bo):
        following = (await each.ask("rematch", table=table))["table"]
    assert bo.views[following].status == "playing"


async def test_a_bot_in_the_last_seat_starts_nobodys_clock_in_their_absence(hall):
    ada, bo, cy = await people(hall, 3)
    more = {"others": [cy.user["id"]], "game": "dragons-breath", "seats": 3, "clock": LIVE}
    table = await challenge(ada, bo, ready_check=True, **more)
    for each in (bo, cy):
        await each.ask("accept", challenge=table)
    for each in (ada, bo):
        await each.ask("ready", table=table)
    await bo.ask("unwatch", table=table)
    await cy.ask("decline", challenge=table)
    assert "is away" in (await ada.refusal("add_bot", table=table)).message
    await bo.ask("watch", table=table)
    await ada.ask("add_bot", table=table)
    assert ada.views[table].status == "playing"
