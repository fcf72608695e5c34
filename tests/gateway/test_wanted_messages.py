"""Chat and presence go only to the nodes that want them, and a new viewer misses neither."""

import asyncio

import pytest

from tests.features.chat.kit import heard, say, watcher
from tests.support.wire import start_table
from wyrmhall.tables.messages import Follow, LatestSeqs


async def test_a_node_with_nobody_at_a_table_hears_nothing_of_it(hall, monkeypatch):
    first, second, idle = [await hall.start() for _ in range(3)]
    got = []
    monkeypatch.setitem(vars(idle.cluster), "deliver", got.append)
    ada, bo = await hall.dial(first), await hall.dial(second)
    table = await start_table([ada, bo])
    await say(ada, table, "hello")
    await watcher(hall, table, second)
    await hall.tick(2)
    assert heard(bo) == ["hello"] and ada.pushes("presence")[-1]["watching"] == 1
    assert {type(message) for message in got} == {Follow, LatestSeqs}


@pytest.mark.parametrize("owns", [True, False])
async def test_a_table_is_not_shown_before_its_pushes_come_to_the_viewers_node(hall, owns):
    here, there = await hall.start(), await hall.start()
    host = await hall.dial(here if owns else there)
    table = (await host.ask("create", game="dragonheart", seats=2))["table"]
    await host.ask("unwatch", table=table)
    talker = await watcher(hall, table, there)
    await hall.tick()
    assert hall.owner(table) is (here if owns else there)

    fan = await hall.dial(here)
    with hall.network.holding_heartbeats(here):
        watching = asyncio.create_task(fan.ask("watch", table=table))
        await hall.settle()
        assert not fan.pushes("snapshot")
    await watching
    await say(talker, table, "welcome")
    await hall.tick(2)
    assert heard(fan) == ["welcome"] and fan.pushes("presence")[-1]["watching"] == 2
