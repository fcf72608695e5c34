"""A node stops dead for longer than its lease, and then carries on as if no time had passed."""

import asyncio

import pytest
import redis

from tests.faults.client import Client, next_move, play_until_it_counts, seat_pair
from tests.faults.crowd import Crowd, check_rating
from tests.faults.hall import eventually
from tests.faults.proxy import first_sprung


async def test_every_game_survives_a_frozen_node_that_wakes(open_hall, shared):
    hall = await open_hall(shared, shared)
    sleeper, other = hall.nodes
    async with Crowd(hall, 12) as crowd:
        await crowd.progress()
        marker, asker = await Client(hall, sleeper).connect(), Client(hall, other)
        pair = [Client(hall, sleeper), Client(hall, other)]
        table = await seat_pair(*pair)
        hall.freeze(sleeper)
        # Half go elsewhere and resend, while the first copy waits in the sleeper's socket.
        for client in [each for each in hall.clients if each.node is sleeper][::2] + pair[:1]:
            client.cut()

        async def given_up():
            return not (await asker.ask("online", users=[marker.user["id"]]))["online"]

        await eventually(given_up, "the frozen node's lease to end")
        player, request = await next_move(pair, table)
        await player.ask("move", **request)
        await hall.resume(sleeper)
        await crowd.progress()
    assert crowd.totals["takeovers"]


async def freeze_in(hall, marker, player, type, request, *, reply=False):
    """Freeze whichever node sends `marker` for this request. Returns it, and the other node."""
    for proxy in hall.proxies:
        proxy.hold(marker, reply=reply)
    asking = asyncio.create_task(player.ask(type, **request))
    caught = await first_sprung(hall.proxies)
    hall.freeze(hall.nodes[caught])
    return asking, hall.nodes[caught], hall.nodes[1 - caught]


@pytest.mark.parametrize("stored", [True, False], ids=["stored unawares", "arrives too late"])
async def test_a_move_counts_once_if_its_node_freezes_in_mid_commit(open_hall, shared, stored):
    hall = await open_hall(shared, shared, proxied="database")
    pair = [Client(hall, node) for node in hall.nodes]
    table = await seat_pair(*pair)
    player, request = await next_move(pair, table)
    first, sleeper, other = await freeze_in(
        hall, b'"kind":"move"', player, "move", request, reply=stored
    )

    twins = [Client(hall, other, each.token) for each in pair]
    resent = await twins[pair.index(player)].ask("move", **request)
    mover, following = await next_move(twins, table)
    last = await mover.ask("move", **following)
    hall.proxies[hall.nodes.index(sleeper)].release()
    await hall.resume(sleeper)

    assert await first == resent
    await pair[0].ask("resign", table=table)
    views = [await each.view(table, lambda view: view.over) for each in pair + twins]
    assert all(view.public == views[0].public for view in views)
    entries = (await hall.replay(table))["entries"]
    moves = {seq: e["move"] for seq, e in enumerate(entries, 1) if e["kind"] == "move"}
    assert moves == {resent["seq"]: request["move"], last["seq"]: following["move"]}
    assert entries[resent["seq"] - (0 if stored else 2)]["kind"] == "takeover"


async def test_a_node_frozen_while_it_applies_ratings_blocks_nobody(open_hall, shared):
    hall = await open_hall(shared, shared, proxied="database")
    pair = [await Client(hall, node).register() for node in hall.nodes]
    table = await seat_pair(*pair, rated=True)
    await play_until_it_counts(pair, table)
    resigning, sleeper, _ = await freeze_in(
        hall, b"INSERT INTO ratings", pair[0], "resign", {"table": table}, reply=True
    )
    assert (await hall.ended(table))["winners"] == [1]

    hall.proxies[hall.nodes.index(sleeper)].release()
    await hall.resume(sleeper)
    await resigning
    for player in pair:
        await player.view(table, lambda view: view.over)
        await check_rating(hall, player.user["id"], [table])


async def test_a_node_that_loses_its_lease_while_loading_does_not_fence_the_next(open_hall, shared):
    # So long a lease that a node hears of an emptied Redis only when it next has something to say.
    slow = shared | {"lease_ms": 600_000, "store_timeout_ms": 600_000, "idle_ms": 1}
    hall = await open_hall(slow, slow, proxied="database")
    (late, other), store = hall.nodes, hall.proxies[0]
    pair = [Client(hall, other), Client(hall, other)]
    table = await seat_pair(*pair)
    player, request = await next_move(pair, table)
    (opponent,) = set(pair) - {player}
    mover = await Client(hall, late, player.token).connect()
    with redis.Redis.from_url(shared["redis"]) as client:

        async def unowned():
            return not any(client.sismember(key, table) for key in client.keys("*:leases:*"))

        for each in pair:
            await each.close()
        await eventually(unowned, "the table to leave memory")
        store.hold(b"SELECT journal.entry")
        moving = asyncio.create_task(mover.ask("move", **request))
        await store.sprung.wait()
        client.flushdb()

    opponent = Client(hall, other, opponent.token)
    await opponent.view(table)
    store.release()
    seq = (await moving)["seq"]
    await opponent.view(table, lambda view: view.seq >= seq)
