"""The SDK catches up on chat by itself, and never shows a line twice."""

import pytest

from tests.client.helpers import dealt


def texts(lines):
    return [line["text"] for line in lines]


@pytest.mark.parametrize(("direction", "kind"), [("up", "chat"), ("down", "chat"), ("down", "ok")])
async def test_a_line_under_which_the_socket_breaks_is_said_once(user, relay, direction, kind):
    client = await user(at=relay)
    table = await client.create("dragonheart")
    await table.chat_log.caught_up()
    pushes = client.pushes("chat")
    relay.once(direction, lambda message: message["type"] == kind, relay.cut)
    await table.chat("once")
    await table.chat("next")
    assert texts(await table.chat_log.caught_up()) == ["once", "next"]
    assert texts([await anext(pushes) for _ in range(len(pushes))]) == ["once", "next"]
    assert len(relay.sent("chat")) == 3


async def test_a_missed_line_is_news_but_a_second_devices_history_is_not(user, relay):
    near = await user(at=relay)
    tables = await dealt(near, await user())
    mine = near.tables[tables[0].id]
    (theirs,) = [each for each in tables if each is not mine]
    await mine.chat_log.caught_up()
    pushes = near.pushes("chat")
    relay.once("down", lambda message: message["type"] == "chat", relay.cut)
    await theirs.chat("missed")
    assert (await anext(pushes))["text"] == "missed"

    second = await user(token=near.token)
    pushes, log = second.pushes("chat"), (await second.watch(mine.id)).chat_log
    everything = log.follow()
    assert texts(await log.caught_up()) == ["missed"]
    await theirs.chat("new")
    assert (await anext(pushes))["text"] == "new"
    assert texts([await anext(everything), await anext(everything)]) == ["missed", "new"]


async def test_the_log_changes_rooms_with_the_seat(user):
    host = await (await user()).create("hero-realms", 4, options={"format": "hydra"})
    guest = await user()
    table = await guest.watch(host.id)
    await table.chat("from the stands")
    await guest.join(host.id)
    await table.chat("the plan", room="team")
    assert texts(await table.chat_log.caught_up()) == ["the plan"]
    await table.resign()
    await table.until(lambda table: table.seat is None)
    assert texts(await table.chat_log.caught_up()) == ["from the stands"]
