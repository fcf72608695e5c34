"""A challenge reaches its player, and the challenger hears of every answer."""

import pytest

from tests.features.challenges.kit import (
    HYDRA,
    LIVE,
    SLOW,
    challenge,
    ending,
    fields,
    inbox,
    listed,
    news,
    people,
    public,
    wait,
)
from wyrmhall.features.challenges.sending import LIVE_CHALLENGE_MS


async def test_one_over_days_starts_at_once_with_neither_there_for_the_other(hall):
    ada, bo = await people(hall, nodes=2)
    await bo.close()
    sent = await ada.ask("challenge", **fields(bo, key="k"))
    assert await ada.ask("challenge", **fields(bo, key="k")) == sent
    await ada.close()

    bo = await hall.dial(hall.nodes[1], token=bo.token)
    (item,) = await inbox(hall, bo)
    assert (item["id"], item["challenge"], item["table"]) == (sent["challenge"],) * 3
    assert (item["kind"], item["user"]) == ("challenge", ada.user)
    seated = await bo.ask("accept", challenge=item["id"], entropy="bo's")
    assert seated == {"table": sent["table"], "seat": 1}
    assert bo.views[sent["table"]].status == "playing"
    assert (await hall.journal(sent["table"]))[2]["entropy"] == "bo's"

    elsewhere = await hall.dial(token=bo.token)
    assert await elsewhere.ask("accept", challenge=item["id"]) == seated
    ada = await hall.dial(token=ada.token)
    assert (await news(hall, ada), await news(hall, bo)) == (["challenge_accepted"], [])
    assert await listed(ada) == await listed(bo) == []
    for wire, request in ((ada, "withdraw"), (bo, "decline")):
        assert "has begun" in (await wire.refusal(request, challenge=item["id"])).message


async def test_a_plain_join_accepts_it_too_even_behind_a_delay(hall):
    ada, bo = await people(hall)
    table = await challenge(ada, bo, delay_ms=60_000, private=True)
    seated = await bo.ask("join", table=table)
    assert await news(hall, ada) == ["challenge_accepted"]
    assert (await listed(ada), await bo.ask("accept", challenge=table)) == ([], seated)


async def test_a_decline_gives_the_challenger_its_reason_once(hall):
    ada, bo = await people(hall)
    table = await challenge(ada, bo)
    for _ in range(2):
        await bo.ask("decline", challenge=table, reason="too_slow")
    (item,) = await inbox(hall, ada)
    assert item["kind"] == "challenge_ended"
    assert item["text"].endswith("to Dragonheart. They would like a faster clock.")
    assert (await ada.push("challenge_changed", open=False))["invited"][0]["reason"] == "too_slow"
    assert (await ending(hall, table), await news(hall, bo)) == ("declined", [])
    assert (await bo.refusal("accept", challenge=table)).code == "not_found"


@pytest.mark.parametrize("how", ["withdraw", "resign"])
async def test_a_withdrawn_one_leaves_nothing_but_word_to_those_who_had_accepted(hall, how):
    ada, bo, cy = await people(hall, 3)
    table = await challenge(ada, bo, others=[cy.user["id"]], game="dragons-breath", seats=3)
    await cy.ask("accept", challenge=table)
    for _ in range(2):
        await ada.ask(how, **{"challenge" if how == "withdraw" else "table": table})
    assert [await news(hall, each) for each in (ada, bo, cy)] == [[], [], ["challenge_ended"]]
    assert (await bo.refusal("accept", challenge=table)).code == "not_found"


async def test_it_is_nobody_elses_to_answer(hall):
    ada, bo, cy = await people(hall, 3)
    table = await challenge(ada, bo)
    await cy.ask("decline", challenge=table)
    assert (await bo.refusal("withdraw", challenge=table)).code == "forbidden"
    for wire in (ada, cy):
        assert (await wire.refusal("accept", challenge=table)).code == "not_found"
    assert (len(await listed(bo)), await listed(cy)) == (1, [])


@pytest.mark.parametrize("clock", [LIVE, SLOW])
async def test_it_expires_when_its_clock_says(hall, clock):
    ada, bo = await people(hall)
    table = await challenge(ada, bo, clock=clock)
    lifetime = LIVE_CHALLENGE_MS if clock is LIVE else hall.settings.slow_waiting_ms
    await wait(hall, lifetime - 60_000)
    assert (await news(hall, bo), await ending(hall, table)) == (["challenge"], None)
    await wait(hall, 60_000)
    assert (await news(hall, bo), await ending(hall, table)) == ([], "expired")
    assert ["in time" in item["text"] for item in await inbox(hall, ada)] == [True]


async def test_a_partner_sits_on_the_challengers_team(hall):
    ada, bo, cy, di = await people(hall, 4)
    others, partners = [di.user["id"]], [cy.user["id"]]
    table = await challenge(ada, bo, others=others, partners=partners, **HYDRA)
    assert "partner" in (await inbox(hall, cy))[0]["text"]
    seats = [(await each.ask("accept", challenge=table))["seat"] for each in (cy, bo, di)]
    teams = (await ada.view(table, lambda view: view.status == "playing")).public["teams"]
    assert teams == [[0, seats[0]], seats[1:]]
    assert await news(hall, ada) == ["challenge_accepted"] * 3


@pytest.mark.parametrize("accepts_first", [False, True])
async def test_one_of_several_who_backs_out_frees_a_seat_for_anyone(hall, accepts_first):
    ada, bo, cy, di = await people(hall, 4)
    table = await challenge(ada, bo, reserved={"2": cy.user["id"]}, game="dragons-breath", seats=3)
    if accepts_first:
        await cy.ask("accept", challenge=table)
        await cy.ask("resign", table=table)
    else:
        await cy.ask("decline", challenge=table, reason="later")
    assert await news(hall, ada) == ["challenge_ended"]
    assert (await listed(bo))[0]["invited"][1] == {"user": cy.user, "seat": 2, "answer": "declined"}
    assert (await di.ask("join", table=table))["seat"] == 2
    await bo.ask("accept", challenge=table)
    assert (await public(hall, table))["status"] == "playing"


async def test_a_seat_that_is_given_to_a_bot_takes_the_challenge_back(hall):
    ada, bo = await people(hall)
    table = await challenge(ada, bo, clock=LIVE)
    await ada.ask("add_bot", table=table, seat=1)
    assert (await news(hall, bo), await news(hall, ada)) == ([], [])
    await ada.ask("ready", table=table)
    assert ada.views[table].status == "playing"


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (lambda ada, cy: {"user": ada}, "yourself"),
        (lambda ada, cy: {"user": "Nobody"}, "no user"),
        (lambda ada, cy: {"others": [cy]}, "too few seats"),
        (lambda ada, cy: {"partners": [cy]}, "`partners`"),
        (lambda ada, cy: {"rated": True}, "registered"),
    ],
)
async def test_a_faulty_one_is_refused_with_its_cause(hall, more, cause):
    ada, bo, cy = await people(hall, 3)
    request = fields(bo, **more(ada.user["id"], cy.user["id"]))
    assert cause in (await ada.refusal("challenge", **request)).message
    assert (await ada.ask("my_tables"), await news(hall, bo)) == ({"tables": []}, [])
