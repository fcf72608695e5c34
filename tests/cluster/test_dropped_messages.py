"""Every message that the relay drops is counted, and the log says why without flooding."""

import asyncio

import pytest
import redis
from prometheus_client import REGISTRY

from tests.cluster.watching import DISCONNECT, REJOIN, events_of, until
from wyrmhall.cluster import relay
from wyrmhall.gateway.socket.online import UserPush

pytestmark = pytest.mark.services


def counting(reason):
    def total():
        return REGISTRY.get_sample_value("wyrmhall_relay_dropped_total", {"reason": reason})

    before = total()
    return lambda: total() - before


async def test_messages_past_the_bound(join, redis_server, monkeypatch, caplog):
    monkeypatch.setattr(relay, "MAX_WAITING", 3)
    url, heard, dropped = redis_server.new_url(), asyncio.Queue(), counting("full")
    here, there = await join(url), await join(url, handlers={UserPush: heard.put_nowait})
    for user in "abcdefg":
        here.send(there.node, UserPush(user, {}))
    assert [(await heard.get()).user for _ in range(3)] == ["a", "b", "c"]
    assert dropped() == 4 and caplog.text.count("dropped messages between nodes (full)") == 1


@pytest.mark.expect_errors("lost the cluster")
async def test_messages_of_a_disconnected_node(join, route, redis_server):
    url, heard, dropped = redis_server.new_url(), asyncio.Queue(), counting("unsent")
    way = await route(url)
    here, there = await join(way.url), await join(url, handlers={UserPush: heard.put_nowait})
    events = events_of(here)
    way.cut()
    here.send(there.node, UserPush("in flight", {}))
    assert await events.get() == DISCONNECT
    here.send(there.node, UserPush("stale", {}))
    way.refusing = False
    assert await events.get() == REJOIN
    here.send(there.node, UserPush("fresh", {}))
    assert (await heard.get()).user == "fresh" and dropped() == 2


async def test_messages_that_cannot_be_read(join, redis_server, caplog):
    url, dropped = redis_server.new_url(), counting("unreadable")
    here, there = await join(url), await join(url)
    here.send(there.node, UserPush("of a kind that it does not know", {}))
    with redis.Redis.from_url(url) as client:
        (channel,) = client.pubsub_channels(f"*{there.node}")
        client.publish(channel, "not ours")
    await until(lambda: dropped() == 2, "both to be dropped")
    assert caplog.text.count("dropped messages between nodes (unreadable)") == 1
