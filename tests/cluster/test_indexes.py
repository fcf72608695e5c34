"""Redis finds a table's or a user's nodes without looking at the others, and forgets dead ones."""

import asyncio

import pytest
import redis

from tests.cluster.watching import DISCONNECT, REJOIN, events_of, until
from tests.support.services import Redis
from wyrmhall.cluster.headcount import SAMPLE_SIZE
from wyrmhall.cluster.messages import Attendance
from wyrmhall.gateway.socket.online import UserPush

pytestmark = pytest.mark.services
loses_the_cluster = pytest.mark.expect_errors("lost the cluster")

FOR_EVER = 3_600_000
KINDS = ("leases", "users", "watchers")


@pytest.fixture(scope="module")
def own_redis(services):
    """Its counts of commands are of one test's nodes alone."""
    with Redis() as server:
        yield server


@pytest.fixture
def url(own_redis):
    return own_redis.new_url()


@pytest.fixture
def client(url):
    with redis.Redis.from_url(url, decode_responses=True) as client:
        client.prefix = f"wyrmhall:{client.get_connection_kwargs()['db']}:"
        yield client


def indexed(client):
    return [client.hgetall(f"{client.prefix}index:{kind}") for kind in KINDS]


async def hold(node, *names):
    for name in names:
        node.set_online(name, True)
        node.set_attendance(name, Attendance((0,)))
    await asyncio.gather(*map(node.claim, names))


def add_first_release(client):
    client.sadd(client.prefix + "nodes", "old")
    client.sadd(client.prefix + "leases:old", "", "theirs")
    client.sadd(client.prefix + "users:old", "theirs")
    client.hset(client.prefix + "watchers:old", "theirs", "[[1],2]")


async def test_no_lookup_costs_more_commands_with_more_nodes(join, url, client):
    heard = asyncio.Queue()
    here = await join(url, FOR_EVER)
    there = await join(url, FOR_EVER, {UserPush: heard.put_nowait})

    async def commands(name):
        await here.flush()
        await there.flush()
        client.config_resetstat()
        await hold(there, name)
        assert await here.claim(name) == there.node
        assert await here.unowned([name, "free"]) == ["free"]
        assert await here.online([name, "away"]) == [name] and await here.online_count()
        assert await here.attendance([name]) == {name: Attendance((0,))}
        here.send_to_users([name], UserPush(name, {}))
        await heard.get()
        return {command: each["calls"] for command, each in client.info("commandstats").items()}

    await commands("first, which loads the scripts")
    with_two = await commands("second")
    for _ in range(6):
        await join(url, FOR_EVER)
    assert await commands("third") == with_two
    assert with_two["cmdstat_publish"] == 1 and "cmdstat_smembers" not in with_two


@loses_the_cluster
async def test_a_killed_node_is_cleared_from_the_indexes(join, route, url, client):
    way = await route(url)
    killed, survivor = await join(way.url, FOR_EVER), await join(url)
    await hold(survivor, "both")
    await hold(killed, "both", *map(str, range(1500)))
    way.cut()
    await until(lambda: killed.node not in survivor.nodes, "the killed node to go", survivor)
    assert await survivor.online_count() == 1 and await survivor.online(["7"]) == []
    left = [{"both": survivor.node}] * 3
    await until(lambda: indexed(client) == left, "the indexes to be cleared", survivor)
    await survivor.close()
    assert client.keys() == []


async def test_what_a_node_gives_up_leaves_the_indexes(join, url, client):
    here, there = await join(url), await join(url)
    await hold(here, "a")
    await hold(there, "a")
    for node, left in ((there, {"a": here.node}), (here, {})):
        node.release("a")
        node.set_online("a", False)
        node.set_attendance("a", None)
        await node.flush()
        assert indexed(client) == [left] * 3


@loses_the_cluster
async def test_a_node_that_joins_again_is_listed_once_and_for_no_lease(join, url, client):
    node = await join(url)
    events = events_of(node)
    await hold(node, "a")
    client.delete(f"{client.prefix}leases:{node.node}")
    await node.flush()
    assert [await events.get(), await events.get()] == [DISCONNECT, REJOIN]
    assert indexed(client) == [{}, {"a": node.node}, {"a": node.node}]


async def test_a_node_of_the_first_release_is_found_as_soon_as_it_joins(join, url, client):
    node = await join(url, FOR_EVER)
    await hold(node, "ours")
    add_first_release(client)
    with client.pubsub() as old:
        old.subscribe(client.prefix + "to:all")
        assert old.get_message(timeout=10)["type"] == "subscribe"
        node.send_to_users(["theirs"], UserPush("theirs", {}))
        assert await node.online(["ours", "theirs", "away"]) == ["ours", "theirs"]
        assert await node.attendance(["theirs"]) == {"theirs": Attendance((1,), 2)}
        assert await node.online_count() == 2
        assert await node.claim("theirs") == "old"
        assert b"HallPush" in await asyncio.to_thread(next_batch, old)
    await node.close()
    assert indexed(client) == [{}] * 3


def next_batch(subscription):
    return subscription.connection.read_response(disable_decoding=True, push_request=True)[2]


async def test_beside_the_first_release_a_crowd_is_counted_by_samples(join, url, client):
    nodes = [await join(url), await join(url)]
    add_first_release(client)
    for node in nodes:
        for user in (*range(SAMPLE_SIZE + 1), SAMPLE_SIZE):
            node.set_online(f"{user:04}", True)
        await node.flush()
    client.delete(client.prefix + "users:old")
    assert await nodes[0].online_count() == SAMPLE_SIZE + 1


async def test_scripts_that_redis_has_forgotten_are_sent_again(join, url, client):
    node = await join(url)
    await hold(node, "a")
    client.script_flush()
    assert await node.claim("b") == node.node and await node.online(["a"]) == ["a"]
