"""Redis is replaced by its replica, with and without Sentinel."""

from contextlib import ExitStack

import pytest
import redis

from tests.cluster.watching import DISCONNECT, REJOIN, events_of, until
from tests.support.sentinel import SERVICE, start_pair, start_sentinel
from tests.support.servers import free_port
from wyrmhall.settings import StartError

pytestmark = [pytest.mark.services, pytest.mark.expect_errors("lost the cluster")]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


async def test_nodes_leave_a_primary_that_turned_read_only(stack, join, route, tmp_path, caplog):
    old, new = start_pair(stack, tmp_path)
    ways = [await route(f"redis://127.0.0.1:{old.port}/0") for _ in range(2)]
    first, second = nodes = [await join(way.url) for way in ways]
    events = [events_of(node) for node in nodes]
    await first.claim("released")
    await until(lambda: len(new.client.sunion(old.client.keys("*:leases:*"))) == 2, "the copy")
    new.client.replicaof("no", "one")
    # The new primary never hears of these.
    first.release("released")
    first.set_online("a", True)
    await first.claim("missing")
    old.client.replicaof("127.0.0.1", new.port)

    for node, queue in zip(nodes, events, strict=True):
        await node.flush()
        assert await queue.get() == DISCONNECT
    assert "gave up every table: You can't write against a read only replica" in caplog.text
    for way, queue in reversed(list(zip(ways, events, strict=True))):
        way.port = new.port
        assert await queue.get() == REJOIN
        assert await second.unowned(["released", "missing"]) == ["released", "missing"]
    await second.flush()
    assert first.nodes == second.nodes == {first.node, second.node}
    assert await second.online(["a"]) == ["a"]


async def test_a_node_notices_stale_data_behind_connections_that_stayed_open(
    join, redis_server, caplog
):
    url = redis_server.new_url()
    node = await join(url)
    events = events_of(node)
    await node.claim("t")
    with redis.Redis.from_url(url) as client:
        copy = {key: client.dump(key) for key in client.scan_iter()}
        node.release("t")
        await node.flush()
        for key, value in copy.items():
            client.restore(key, 60_000, value, replace=True)
    await node.flush()
    assert [await events.get(), await events.get()] == [DISCONNECT, REJOIN]
    assert "Redis has lost this node's latest changes" in caplog.text
    assert await node.unowned(["t"]) == ["t"]


@pytest.mark.parametrize("old_primary", ["is killed", "still takes writes"])
async def test_nodes_follow_the_sentinels_to_a_new_primary(stack, join, tmp_path, old_primary):
    old, new = start_pair(stack, tmp_path, "sesame")
    sentinel = start_sentinel(stack, tmp_path, old, "sesame", own_password="open/up")
    hosts = f"127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}"
    url = f"redis+sentinel://:sesame@{hosts}/{SERVICE}/3?sentinel_password=open%2Fup"
    first, second = await join(url), await join(url)
    events = [events_of(first), events_of(second)]
    await first.claim("t")

    if old_primary == "is killed":
        sentinel.client.sentinel_set(SERVICE, "down-after-milliseconds", 500)
        old.stop()
    else:
        # So that the sentinel cannot demote it, as if the two were parted.
        old.client.execute_command("ACL SETUSER default -slaveof -replicaof -client")
        sentinel.client.sentinel_failover(SERVICE)
    for queue in events:
        assert [await queue.get(), await queue.get()] == [DISCONNECT, REJOIN]
    assert await second.claim("t") == await first.claim("t") == second.node
    new.client.select(3)
    assert new.client.sismember(f"wyrmhall:3:leases:{second.node}", "t")


async def test_a_wrong_sentinel_address_is_explained_and_a_lost_one_is_survived(
    stack, join, tmp_path, caplog
):
    primary, _ = start_pair(stack, tmp_path)
    sentinel = start_sentinel(stack, tmp_path, primary, own_password="sesame")
    start = f"redis+sentinel://127.0.0.1:{sentinel.port}"
    for rest, cause in (
        ("/other?sentinel_password=sesame", "no sentinel names a working primary for 'other'$"),
        (f"/{SERVICE}?sentinel_password=sesame2", "'hall': [^<]*invalid username-password pair"),
    ):
        with pytest.raises(StartError, match=cause) as error:
            await join(start + rest)
        assert "sesame" not in str(error.value)

    node = await join(f"{start}/{SERVICE}?sentinel_password=sesame")
    events = events_of(node)
    sentinel.stop()
    await until(lambda: "staying with this primary" in caplog.text, "the sentinel to be missed")
    assert await node.claim("t") == node.node and events.empty()
