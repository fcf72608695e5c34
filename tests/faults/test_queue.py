"""The queue across two nodes, under races and faults."""

import asyncio
import random
from collections import Counter

import psycopg
import pytest
import redis

from tests.faults.client import Client
from tests.faults.hall import eventually
from tests.faults.proxy import first_sprung
from tests.support.wire import Refused

PATIENT = {"ready_check_ms": 600_000}
STEADY = PATIENT | {"lease_ms": 60_000, "store_timeout_ms": 60_000}
QUEUES = ({"game": "dragonheart", "seats": 2}, {"game": "dragons-breath", "seats": 4})


def stored_tables(url):
    """Each table's size and seated users."""
    query = (
        "SELECT id, convert_from(listing, 'UTF8')::json->'size', array_agg(user_id ORDER BY seat) "
        "FROM tables JOIN seats ON number = table_number WHERE seat IS NOT NULL GROUP BY number"
    )
    with psycopg.connect(url) as connection:
        return {table: (size, users) for table, size, users in connection.execute(query)}


@pytest.mark.long
async def test_200_players_race_and_each_sits_once_or_has_cancelled(open_hall, shared):
    hall = await open_hall(shared | STEADY, shared | STEADY)
    chance = random.Random(1)
    players = [Client(hall, hall.nodes[number % 2]) for number in range(200)]
    await asyncio.gather(*(each.connect() for each in players))
    twins = {each: Client(hall, hall.nodes[1], each.token) for each in players[:80:2]}
    await asyncio.gather(*(each.connect() for each in twins.values()))
    cancelled, persistent = set(), {}
    organiser, request = Client(hall, hall.nodes[0]), QUEUES[1] | {"sit": False}
    opened = [(await organiser.ask("create", **request))["table"] for _ in range(10)]
    joined = {table: set() for table in opened}

    async def join(socket, table):
        try:
            joined[table].add(((await socket.ask("join", table=table))["seat"], socket.user["id"]))
        except Refused as refused:
            assert refused.code == "table_full"

    async def race(player, queue, cancels, pause):
        await player.ask("queue", **queue)
        if cancels:
            await asyncio.sleep(pause)
            # From the other node, for those who have a socket there.
            socket = twins.get(player, player)
            late = await socket.ask("unqueue")
            if not late and not socket.wire.pushes("matched"):
                if cancels == "for good":
                    cancelled.add(player.user["id"])
                    return
                await player.ask("queue", **queue)
        persistent[player] = queue

    habits = [None, None, None, "for good", "and returns"]
    racers = [
        race(each, chance.choice(QUEUES), chance.choice(habits), chance.random() / 3)
        for each in players
    ]
    # Eight users rush for each table's four seats, half of them from both nodes at once.
    for number, each in enumerate(players[:80]):
        racers += [join(socket, opened[number // 8]) for socket in {each, twins.get(each, each)}]
    chance.shuffle(racers)
    await asyncio.gather(*racers)

    async def only_too_few_wait():
        left = [q["seats"] for p, q in persistent.items() if not p.wire.pushes("matched")]
        return all(count < seats for seats, count in Counter(left).items())

    await eventually(only_too_few_wait, "the queues to drain")
    tables = stored_tables(shared["database"])
    assert all(len(set(users)) == size for size, users in tables.values())
    for table in opened:
        assert sorted(joined[table]) == list(enumerate(tables.pop(table)[1]))
    seats = Counter(user for _, users in tables.values() for user in users)
    assert set(seats.values()) == {1} and not cancelled & seats.keys()
    assert len(persistent) - 4 <= len(seats) <= len(persistent)
    for client in (*players, *twins.values()):
        if client.user["id"] in seats:
            place = await client.wire.push("matched")
            assert tables[place["table"]][1][place["seat"]] == client.user["id"]
        assert len(client.wire.pushes("matched")) == seats[client.user["id"]]


async def test_a_user_who_queues_on_two_nodes_at_once_holds_one_ticket(open_hall, shared):
    hall = await open_hall(shared | STEADY, shared | STEADY)
    first = await Client(hall, hall.nodes[0]).connect()
    sockets = [first, await Client(hall, hall.nodes[1], first.token).connect()]
    for _ in range(10):
        await asyncio.gather(*(each.ask("queue", **QUEUES[0]) for each in sockets))
    rivals = [Client(hall, hall.nodes[number % 2]) for number in range(3)]
    for rival in rivals:
        await rival.ask("queue", **QUEUES[0])
    for each in sockets + rivals:
        await each.wire.push("matched")
    seated = [user for _, users in stored_tables(shared["database"]).values() for user in users]
    assert sorted(seated) == sorted(each.user["id"] for each in [first, *rivals])


@pytest.mark.parametrize(
    ("service", "marker"),
    [("database", b"INSERT INTO tickets"), ("redis", b"\xa7Matched")],
    ids=["before the table is stored", "before anyone is told"],
)
async def test_a_matcher_that_dies_with_claimed_tickets_strands_nobody(
    open_hall, shared, service, marker
):
    hall = await open_hall(shared | PATIENT, shared | PATIENT, proxied=service)
    # Either node may be the matcher, so both players have a socket on both.
    firsts = [await Client(hall, hall.nodes[0]).connect() for _ in range(2)]
    seconds = [await Client(hall, hall.nodes[1], each.token).connect() for each in firsts]
    for proxy in hall.proxies:
        proxy.hold(marker)
    await firsts[0].ask("queue", **QUEUES[0])
    queueing = asyncio.create_task(firsts[1].ask("queue", **QUEUES[0]))
    caught = await first_sprung(hall.proxies)
    hall.kill(hall.nodes[caught])
    queueing.cancel()

    pair = (seconds, firsts)[caught]
    (table,) = {(await each.wire.push("matched"))["table"] for each in pair}
    for each in pair:
        await each.ask("ready", table=table)
    await pair[0].view(table, lambda view: view.status == "playing")
    assert list(stored_tables(shared["database"])) == [table]


async def test_a_ticket_follows_its_user_to_another_node(open_hall, shared):
    hall = await open_hall(shared | PATIENT, shared | PATIENT)
    old, left_behind = Client(hall, hall.nodes[0]), await Client(hall, hall.nodes[0]).connect()
    await old.ask("queue", **QUEUES[0])
    new = await Client(hall, hall.nodes[1], old.token).connect()
    witness = Client(hall, hall.nodes[1])
    await witness.ask("queue", **QUEUES[1])
    both = [new.user["id"], left_behind.user["id"]]

    async def online(users):
        return (await witness.ask("online", users=both))["online"] == users

    await eventually(lambda: online(both), "both nodes to state their users")
    hall.kill(hall.nodes[0])
    await eventually(lambda: online(both[:1]), "the first node to be missed")
    with redis.Redis.from_url(shared["redis"]) as client:
        (tickets,) = client.keys("*:tickets")

        async def restored():
            return client.hexists(tickets, witness.user["id"])

        # A node that restores one ticket has read them all since, and holds those of its users.
        client.hdel(tickets, witness.user["id"])
        await eventually(restored, "the second node to read the queue")
        client.flushdb()
    await Client(hall, hall.nodes[1]).ask("queue", **QUEUES[0])
    assert await new.wire.push("matched")
