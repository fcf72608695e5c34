"""Pub/sub loses messages, and Redis keeps nothing that nobody needs."""

import pytest
import redis

from tests.faults.client import Client, next_move, seat_pair
from tests.faults.crowd import KINDS, Crowd
from tests.faults.hall import eventually

STEADY = {"lease_ms": 60_000}


async def test_viewers_converge_when_relayed_messages_are_lost(open_hall, shared):
    hall = await open_hall(shared | STEADY, shared | STEADY, proxied="redis")
    (owner, far), link = hall.nodes, hall.proxies[1]
    pair = [Client(hall, owner), Client(hall, owner)]
    table = await seat_pair(*pair)
    twins = [Client(hall, far, each.token) for each in pair]
    viewers = [*twins, Client(hall, far)]

    async def converge_despite(lost, player, type, request):
        before = (await pair[0].view(table)).public
        for viewer in viewers:
            await viewer.view(table, lambda view: view.public == before)
        link.sprung.clear()
        link.lose(lost)
        await player.ask(type, **request)
        after = (await pair[0].view(table, lambda view: view.public != before)).public
        for viewer in viewers:
            await viewer.view(table, lambda view: view.public == after)
        assert link.sprung.is_set()

    for lost, players in (("Update", pair), ("Update", twins), ("Answered", twins)):
        player, request = await next_move(players, table)
        await converge_despite(lost, player, "move", request)
    await converge_despite("Update", pair[0], "resign", {"table": table})
    assert all(each.wire.views[table].over and each.sockets == 1 for each in viewers)


@pytest.mark.long
async def test_redis_returns_to_its_baseline(open_hall, shared):
    quick = {"idle_ms": 100, "ready_check_ms": 200, "no_rate_limits": True}
    hall = await open_hall(shared | quick, shared | quick)
    with redis.Redis.from_url(shared["redis"], decode_responses=True) as client:

        def holds(nodes):
            """Only the nodes and their roll, and for each its heartbeat and no lease."""

            async def check():
                names = client.smembers(f"wyrmhall:{client.get_connection_kwargs()['db']}:nodes")
                keys = client.keys()
                leases = [client.smembers(key) for key in keys if ":leases:" in key]
                kinds = sorted(key.split(":")[2] for key in keys)
                wanted = sorted(["nodes", "roll", *["node", "leases"] * nodes])
                return (len(names), kinds, leases) == (nodes, wanted, [{""}] * nodes)

            return eventually(check, f"the keys of {nodes} idle nodes")

        await holds(2)
        async with Crowd(hall, kinds=KINDS[:3]) as crowd:
            await crowd.progress()
            assert client.keys("*:users:*")
        queuers = [Client(hall, hall.nodes[number % 2]) for number in range(3)]
        for each in queuers:
            await each.ask("queue", game="dragonheart", seats=2)

        async def matched():
            return any(each.wire.pushes("matched") for each in queuers)

        await eventually(matched, "a match")
        for each in queuers:
            await each.close()
        await holds(2)

        doomed, last = hall.nodes
        await Client(hall, doomed).ask("queue", game="dragonheart", seats=2)
        hall.kill(doomed)
        await holds(1)
        await hall.terminate(last)
        assert client.keys() == []
