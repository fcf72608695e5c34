"""Challenges through the SDK, and a bot that answers them by a rule."""

import asyncio

import pytest

from tests.client.helpers import any_move
from tests.client.test_commands import wyrmhall  # noqa: F401
from wyrmhall_client.bot.acceptor import Acceptor, Capacity
from wyrmhall_client.bot.rule import Mode, Pace, Rule, Who

LIVE = {"turn_ms": 30_000, "bank_ms": 60_000}
SLOW = {"turn_ms": 86_400_000, "bank_ms": 0}
PERSON = {"id": "1", "name": "Ada", "registered": True}


def challenge(user=PERSON, **listing):
    table = {"game": "dragonheart", "size": 2, "options": {"rounds": 1}, "clock": LIVE}
    return {"user": user, "listing": table | listing}


@pytest.mark.parametrize(
    ("rule", "fitting", "unfit", "reason"),
    [
        (Rule(games=["dragonheart"]), {}, {"game": "hero-realms"}, "game"),
        (Rule(seats=2), {}, {"size": 3}, "options"),
        (Rule(options={"rounds": 1}), {}, {"options": {"rounds": 3}}, "options"),
        (Rule(), {}, {"casters": [PERSON]}, "options"),
        (Rule(casters=True, seats=2), {"casters": [PERSON]}, {"size": 3}, "options"),
        (Rule(mode=Mode.RATED), {"rated": True}, {}, "only_rated"),
        (Rule(mode=Mode.CASUAL), {}, {"rated": True}, "only_casual"),
        (Rule(pace=Pace.LIVE), {}, {"clock": SLOW}, "too_slow"),
        (Rule(pace=Pace.DAYS), {"clock": SLOW}, {}, "too_fast"),
        (Rule(least_turn_ms=60_000), {"clock": SLOW}, {}, "too_fast"),
        (Rule(who=Who.REGISTERED), {}, {"user": {"id": "2", "name": "Bo"}}, "only_registered"),
        (Rule(who=Who.PEOPLE), {}, {"user": PERSON | {"bot_account": True}}, "no_bots"),
    ],
)
def test_a_rule_gives_the_fitting_reason(rule, fitting, unfit, reason):
    assert rule.objection(challenge(**fitting)) is None
    assert rule.objection(challenge(**unfit)) == reason


def test_a_guest_cannot_pass_for_a_named_user():
    rule = Rule(users=["ada"])
    assert rule.admits(challenge())
    assert not rule.admits(challenge({"id": "2", "name": "Ada"}))


async def answer_to(feed, table):
    invitee = {}
    while "answer" not in invitee:
        if (change := await anext(feed))["challenge"] == table.id:
            (invitee,) = change["invited"]
    return invitee.get("reason", invitee["answer"])


async def test_a_challenger_who_has_gone_takes_no_place_and_one_who_plays_does(user):
    ada, bo, bot = await user(), await user(), await user()
    answers, name = bo.challenges.changes(), bot.user["id"]
    absent = await ada.challenges.send(name, "dragonheart", clock=LIVE)
    await ada.unwatch(absent)

    async def play(table):
        await table.play(lambda turn: asyncio.Future())

    running = asyncio.create_task(Acceptor(bot, Rule(), Capacity(), play, print).run())
    await (await bot.watch(absent.id)).until(lambda table: table.connected == [1])
    first = await bo.challenges.send(name, "dragonheart", clock=LIVE)
    await first.ready()
    await first.until(lambda table: table.public["status"] == "playing")
    assert (await (await ada.watch(absent.id, view="spectator")).result())["reason"] == "declined"
    second = await bo.challenges.send(name, "dragonheart", clock=LIVE)
    assert await answer_to(answers, second) == "later"
    third = await bo.challenges.send(name, "dragonheart", clock=SLOW)
    assert await answer_to(answers, third) == "accepted"
    running.cancel()


async def test_challenges_that_waited_for_the_bot_are_not_declined_for_each_other(user):
    ada, bot = await user(), await user()
    answers, tables = ada.challenges.changes(), []
    for _ in range(3):
        challenger = await user(token=ada.token)
        tables.append(await challenger.challenges.send(bot.user["id"], "dragonheart", clock=LIVE))
        await challenger.close()
    acceptor = Acceptor(bot, Rule(), Capacity(), lambda table: table.result(), print)
    running = asyncio.create_task(acceptor.run())
    assert [await answer_to(answers, table) for table in tables] == ["accepted"] * 3
    running.cancel()


async def test_the_command_answers_what_came_while_it_was_down(server, user, wyrmhall, tmp_path):  # noqa: F811
    ada, bot = await user(), await user()
    await bot.close()
    answers = ada.challenges.changes()
    unfit = await ada.challenges.send(bot.user["id"], "hero-realms")
    table = await ada.challenges.send(bot.user["id"], "dragonheart", clock=LIVE)
    (tmp_path / "mine.py").write_text("def choose(turn):\n    return turn.moves[-1]\n")
    command = ("bot", f"{tmp_path}/mine.py:choose", server.url, "dragonheart", "--accept")
    terminal = await wyrmhall(*command, "--matches", "1", "--token", bot.token)
    assert await answer_to(answers, unfit) == "game"
    await table.play(any_move)
    assert (await table.fair_deal()).verdict == "verified"
    assert "Fair deal verified" in await terminal.finish()
