"""Who keeps a lease and who loses it, and what the others are told."""

import asyncio
import time

import pytest
import redis

from tests.cluster.watching import DISCONNECT, REJOIN, events_of, until
from tests.support.servers import wait_until
from wyrmhall.cluster import lease
from wyrmhall.cluster.link import RedisLink
from wyrmhall_protocol.errors import Refusal

pytestmark = pytest.mark.services
loses_the_cluster = pytest.mark.expect_errors("lost the cluster")

FOR_EVER = 3_600_000


@pytest.fixture
def url(redis_server):
    return redis_server.new_url()


@pytest.fixture
def client(url):
    with redis.Redis.from_url(url, decode_responses=True) as client:
        yield client


def key(client, name):
    return f"wyrmhall:{client.get_connection_kwargs()['db']}:{name}"


def departures_seen_by(node):
    gone = asyncio.Queue()
    node.on_nodes_gone.append(lambda nodes: gone.put_nowait((nodes, node.hung)))
    return gone


@loses_the_cluster
async def test_a_killed_node_is_gone_long_before_its_lease_ends(join, route, url, client):
    way = await route(url)
    killed, survivor = await join(way.url, FOR_EVER), await join(url)
    await killed.claim("t")
    gone = departures_seen_by(survivor)
    way.cut()
    await until(gone.qsize, "the killed node to go", survivor)
    assert await gone.get() == ({killed.node}, set())
    assert await survivor.claim("t") == survivor.node
    assert client.keys(f"*{killed.node}") == []


async def test_a_node_of_the_first_release_keeps_its_lease_unsubscribed(join, url, client):
    client.sadd(key(client, "nodes"), "old")
    client.sadd(key(client, "leases:old"), "", "t")
    node = await join(url)
    assert await node.claim("t") == "old" and node.nodes == {"old", node.node}


@loses_the_cluster
@pytest.mark.parametrize("end", ["heals", "is killed"])
async def test_a_node_that_is_cut_off_steps_down_and_is_hung(join, route, url, caplog, end):
    way = await route(url)
    lost, other = await join(way.url, 900), await join(url)
    await other.flush()
    events, gone = events_of(lost), departures_seen_by(other)
    way.go_dark()

    await until(gone.qsize, "the lease to end", other)
    assert not lost.connected()
    assert await gone.get() == ({lost.node}, {lost.node})
    assert await events.get() == DISCONNECT
    with pytest.raises(Refusal, match="unavailable"):
        await lost.count("a", 1000)
    assert "unavailable (redis): " in caplog.text
    await other.flush()
    assert other.hung == {lost.node}

    if end == "heals":
        way.black_hole = False
        assert await events.get() == REJOIN
    else:
        way.cut()
    await until(lambda: not other.hung, "the node not to be hung", other)
    assert (lost.node in other.nodes) == (end == "heals")


@loses_the_cluster
async def test_a_claim_on_a_hung_nodes_table_returns_with_it_known_as_hung(
    join, route, url, client
):
    way = await route(url)
    hung, other = await join(way.url), await join(url)
    await hung.claim("t")
    way.go_dark()
    client.delete(key(client, f"leases:{hung.node}"))
    # This strikes the node off the list in Redis, as any node's question would.
    assert await other.unowned(["t"]) == ["t"]
    assert await other.claim("t") == other.node and other.hung == {hung.node}
    way.cut()


async def test_a_node_that_stops_is_not_hung(join, url):
    leaves, stays = await join(url), await join(url)
    gone = departures_seen_by(stays)
    await leaves.close()
    assert await gone.get() == ({leaves.node}, set())


@loses_the_cluster
async def test_a_healed_link_is_used_without_waiting_for_a_dead_try(join, route, url):
    way = await route(url)
    node = await join(way.url, FOR_EVER)
    await node.online_count()
    events, before = events_of(node), list(way.pipes)
    way.go_dark()
    way.hang_up(next(pipe for pipe in before if pipe.subscribed))
    assert await events.get() == DISCONNECT
    await until(lambda: len(way.pipes) > len(before), "a try to connect")
    way.black_hole = False
    assert await events.get() == REJOIN
    assert await node.claim("t") == node.node and await node.online_count() == 0


@loses_the_cluster
@pytest.mark.parametrize("fault", ["closed", "silent"])
async def test_a_node_without_its_subscription_is_not_connected(join, route, url, caplog, fault):
    way = await route(url)
    node = await join(way.url, 1500)
    events = events_of(node)
    (pipe,) = [pipe for pipe in way.pipes if pipe.subscribed and not pipe.near.is_closing()]
    if fault == "closed":
        way.hang_up(pipe)
    else:
        pipe.dead = True
    assert [await events.get(), await events.get()] == [DISCONNECT, REJOIN]
    assert "gave up every table: " in caplog.text and "subscription" in caplog.text


async def test_a_node_whose_event_loop_is_blocked_keeps_its_tables(join, url):
    node = await join(url, 1800)
    events = events_of(node)
    await node.claim("t")
    asking = asyncio.gather(node.claim("u"), node.count("a", 60_000))
    await asyncio.sleep(0)
    time.sleep(2.2)
    assert node.connected()
    assert await asking == [node.node, 1]
    assert await node.unowned(["t", "u"]) == [] and events.empty()


async def test_a_timeout_does_not_count_the_time_for_which_the_loop_was_blocked(url):
    async def slow_rules_and_then_an_answer():
        time.sleep(0.3)
        for _ in range(3):
            await asyncio.sleep(0)
        return "answer"

    link = RedisLink(url, 200)
    assert await link.wait(slow_rules_and_then_an_answer()) == "answer"
    with pytest.raises(TimeoutError):
        await link.wait(asyncio.Event().wait())


@loses_the_cluster
async def test_a_node_whose_event_loop_is_stuck_loses_its_tables(
    join, url, client, monkeypatch, caplog
):
    monkeypatch.setattr(lease, "STUCK_SECONDS", 0.4)
    node = await join(url, 600)
    events = events_of(node)
    await asyncio.sleep(0)
    wait_until(lambda: not client.exists(key(client, f"leases:{node.node}")), "the lease to end")
    assert not node.connected()
    assert [await events.get(), await events.get()] == [DISCONNECT, REJOIN]
    assert "gave up every table: this node stood still for" in caplog.text


@pytest.mark.parametrize("fate", ["lost", "unanswered", "late"])
async def test_a_failed_heartbeat_costs_no_table_and_no_change(join, route, url, client, fate):
    way = await route(url)
    node, other = await join(way.url), await join(url)
    events, caught = events_of(node), []
    await node.claim("kept")
    await node.claim("released")

    def intercept(pipe, data):
        if caught or b"\r\nclaim\r\n" not in data:
            return data
        caught.extend([pipe.far, data])
        pipe.dead = True
        if fate == "unanswered":
            pipe.far.write(data)
        pipe.near.close()
        return b""

    way.intercept = intercept
    node.release("released")
    node.set_online("a", True)
    assert await node.claim("new") == node.node and caught
    assert await other.unowned(["kept", "released", "new"]) == ["released"]
    assert await other.online(["a"]) == ["a"]

    node.release("new")
    await node.flush()
    if fate == "late":
        far, data = caught
        far.write(data + b"SET arrived 1\r\n")
        await until(lambda: client.exists("arrived"), "the first copy to arrive")
    assert await other.unowned(["kept", "new"]) == ["new"]
    await node.flush()
    assert events.empty()


@loses_the_cluster
async def test_a_node_whose_heartbeats_all_fail_steps_down_though_its_lease_is_renewed(
    join, route, url
):
    way = await route(url)
    node = await join(way.url, 900)
    events = events_of(node)
    way.intercept = lambda pipe, data: data.replace(b"EVALSHA", b"UNKNOWN")
    with pytest.raises(Refusal, match="unavailable"):
        await node.claim("t")
    assert await events.get() == DISCONNECT


@loses_the_cluster
async def test_whoever_waits_for_a_change_to_be_shared_waits_for_redis_or_its_loss(
    join, route, url
):
    way = await route(url)
    node, shared = await join(way.url, 900), asyncio.Queue()
    way.go_dark()
    node.set_online("a", True)
    node.when_shared(lambda: shared.put_nowait(node.connected()))
    assert await shared.get() is False
    way.cut()


async def test_a_slow_link_works(join, route, url):
    way = await route(url)
    way.delay = 0.15
    node = await join(way.url, 3000)
    events = events_of(node)
    assert await asyncio.gather(node.claim("t"), node.count("a", 60_000)) == [node.node, 1]
    assert node.connected() and events.empty()
    way.delay = 0


@loses_the_cluster
async def test_nothing_piles_up_while_a_node_is_disconnected(join, route, url):
    way = await route(url)
    node = await join(way.url)
    events = events_of(node)
    way.cut()
    assert await events.get() == DISCONNECT
    for number in range(1000):
        node.set_online(str(number), True)
        node.set_online(str(number), number == 7)
        node.release(str(number))
    assert node._heartbeat._changes == []
    way.refusing = False
    assert await events.get() == REJOIN
    assert await node.online_count() == 1


@loses_the_cluster
@pytest.mark.expect_errors("handling a change of the cluster failed")
async def test_a_callback_that_raises_does_not_keep_a_node_out(join, url, client):
    node = await join(url)
    node.on_disconnect.append(lambda: 1 / 0)
    events = events_of(node)
    client.flushdb()
    await node.flush()
    assert [await events.get(), await events.get()] == [DISCONNECT, REJOIN]
