"""What only a cluster of several nodes can show."""

import asyncio
import signal

import pytest
import redis

from tests.cluster.watching import DISCONNECT, REJOIN, events_of
from tests.faults.hall import eventually
from tests.support.clock import ManualClock
from tests.support.services import Redis
from wyrmhall.cluster import make_cluster
from wyrmhall.cluster.messages import Attendance
from wyrmhall.gateway.socket.online import UserPush
from wyrmhall.settings import Settings, StartError
from wyrmhall_protocol.errors import Refusal

pytestmark = pytest.mark.services


async def test_presence_adds_up_and_a_leaving_node_takes_only_its_own(join, redis_server):
    url = redis_server.new_url()
    stays, leaves = await join(url), await join(url)
    for cluster, users, seat in ((leaves, "ab", 0), (stays, "a", 1)):
        for user in users:
            cluster.set_online(user, True)
        cluster.set_attendance("t", Attendance((seat,), 2))
        await cluster.claim("t")
    assert await stays.attendance(["t"]) == {"t": Attendance((0, 1), 4)}

    gone = asyncio.Queue()
    stays.on_nodes_gone.append(gone.put_nowait)
    await leaves.close()
    assert await gone.get() == {leaves.node}
    assert await stays.online(["a", "b"]) == ["a"]
    assert await stays.attendance(["t"]) == {"t": Attendance((1,), 2)}
    assert await stays.claim("t") == stays.node
    with pytest.raises(Refusal, match="unavailable"):
        await leaves.claim("u")


@pytest.mark.expect_errors("lost the cluster")
async def test_a_forgotten_node_gives_up_its_leases_and_restates_its_presence(join, redis_server):
    url = redis_server.new_url()
    node = await join(url)
    events = events_of(node)
    node.set_online("a", True)
    node.set_attendance("t", Attendance((0,), 1))
    await node.claim("t")
    with redis.Redis.from_url(url) as client:
        client.flushdb()
    await node.flush()
    assert [await events.get(), await events.get()] == [DISCONNECT, REJOIN]
    assert await node.unowned(["t"]) == ["t"] and await node.online(["a"]) == ["a"]
    assert await node.attendance(["t"]) == {"t": Attendance((0,), 1)}


async def test_halls_on_other_database_numbers_hear_nothing(join, redis_server):
    url, heard = redis_server.new_url(), asyncio.Queue()
    await join(url, handlers={UserPush: heard.put_nowait})
    peer, stranger = await join(url), await join(redis_server.new_url())
    stranger.broadcast(UserPush("stranger", {}))
    # Closing publishes all that is waiting.
    await stranger.close()
    peer.broadcast(UserPush("peer", {}))
    assert (await heard.get()).user == "peer"


@pytest.mark.parametrize(
    "url",
    [
        "http://:sesame@127.0.0.1",
        "redis://:sesame@127.0.0.1:port",
        "redis://:12/sesame@127.0.0.1",
        "redis://:12?sesame@127.0.0.1",
        "redis://:12#sesame@127.0.0.1",
        "redis://:sesame@127.0.0.1/0?colour=red",
        "redis+sentinel://:sesame@127.0.0.1:1",
        "redis+sentinel://:sesame@127.0.0.1:1,/hall",
        "redis+sentinel://:sesame@127.0.0.1:1,127.0.0.1:port/hall",
        "redis+sentinel://:sesame@127.0.0.1:1/hall/first",
        "redis+sentinel://127.0.0.1:1/hall?sentinel_pasword=sesame",
        "http+sentinel://:sesame@127.0.0.1:1/hall",
        "unix+sentinel://:sesame@127.0.0.1:1/hall",
    ],
)
def test_a_malformed_address_is_refused_without_its_password(url):
    with pytest.raises(StartError, match="--redis must look like") as error:
        make_cluster(Settings(redis=url), ManualClock())
    assert "sesame" not in str(error.value)


@pytest.mark.expect_errors("lost the cluster")
async def test_a_redis_that_hangs_is_refused_and_then_rejoined(join):
    with Redis() as server:
        url, events, heard = server.new_url(), asyncio.Queue(), asyncio.Queue()
        node = await join(url, lease_ms=900, handlers={UserPush: heard.put_nowait})
        peer = await join(url)
        server.process.send_signal(signal.SIGSTOP)
        node.on_rejoin.append(lambda: events.put_nowait("rejoin"))
        for command in (node.claim("t"), node.online(["a"]), node.count("a", 1000)):
            with pytest.raises(Refusal, match="unavailable"):
                await command
        assert not node.connected()
        server.process.send_signal(signal.SIGCONT)
        await events.get()

        async def hears():
            peer.broadcast(UserPush("a", {}))
            return not heard.empty()

        await eventually(hears, "a message to arrive")
