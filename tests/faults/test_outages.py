"""Redis or PostgreSQL goes away under running games, and comes back."""

import asyncio

import pytest

from tests.faults.client import Client, next_move, seat_pair
from tests.faults.crowd import LONG_CLOCK, Crowd
from tests.faults.hall import eventually
from tests.support.services import Postgres, Redis


@pytest.fixture
def own_redis():
    with Redis() as service:
        yield service


@pytest.fixture
def own_postgres():
    with Postgres() as service:
        yield service


async def outage(hall, service, name):
    """Stop a service, see every node refuse and say why, and start it again."""
    pair = [Client(hall, node) for node in hall.nodes]
    table = await seat_pair(*pair, clock=LONG_CLOCK)
    player, request = await next_move(pair, table)
    await asyncio.to_thread(service.stop)

    async def refusing():
        return all([name in await hall.failing(node) for node in hall.nodes])

    await eventually(refusing, f"/readyz to name {name}")
    assert (await player.wire.refusal("move", **request)).code == "unavailable"
    for each in pair:
        for type in ("create", "queue") if name == "redis" else ("create",):
            refusal = await each.wire.refusal(type, game="dragonheart", seats=2)
            assert refusal.code == "unavailable"
        assert (await hall.http.get(f"{each.node.url}/healthz")).status_code == 200

    await asyncio.to_thread(service.start)
    await hall.all_report([])
    seq = (await player.ask("move", **request))["seq"]
    for each in pair:
        await each.view(table, lambda view: view.seq >= seq)


@pytest.mark.expect_errors("lost the cluster")
async def test_games_and_tickets_survive_an_emptied_redis(own_redis, postgres_server, open_hall):
    shared = {"redis": own_redis.new_url(), "database": postgres_server.new_url()}
    hall = await open_hall(shared, shared)
    waiting = [Client(hall, node) for node in hall.nodes]
    for each in waiting:
        await each.ask("queue", game="dragons-breath", seats=3)
    async with Crowd(hall, 12) as crowd:
        await crowd.progress()
        await outage(hall, own_redis, "redis")
        await crowd.progress()
    assert crowd.totals["takeovers"] and not crowd.totals["reconnects"]

    third = Client(hall, hall.nodes[0])
    await third.ask("queue", game="dragons-breath", seats=3)
    places = [await each.wire.push("matched") for each in (*waiting, third)]
    assert len({place["table"] for place in places}) == 1


@pytest.mark.expect_errors("the database is unavailable")
async def test_games_survive_a_crash_of_postgresql(redis_server, own_postgres, open_hall):
    shared = {"redis": redis_server.new_url(), "database": own_postgres.new_url()}
    hall = await open_hall(shared, shared)
    async with Crowd(hall, 12) as crowd:
        await crowd.progress()
        await outage(hall, own_postgres, "database")
        await crowd.progress()
    assert crowd.totals["takeovers"] and not crowd.totals["reconnects"]


async def test_a_connection_that_hangs_stops_neither_play_nor_the_exit(open_hall, shared):
    hall = await open_hall(shared | {"store_timeout_ms": 2000}, proxied="database")
    (node,), (proxy,) = hall.nodes, hall.proxies
    pair = [Client(hall, node), Client(hall, node)]
    table = await seat_pair(*pair)
    player, request = await next_move(pair, table)
    proxy.hold(b'"kind":"move"')
    await player.ask("move", **request)
    assert proxy.sprung.is_set() and player.resends

    player, request = await next_move(pair, table)
    proxy.sprung.clear()
    proxy.hold(b'"kind":"move"')
    await player.wire.send("move", **request)
    await proxy.sprung.wait()
    assert await hall.terminate(node) == 0
