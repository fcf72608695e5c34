"""`--tables-per-user` holds however a user's tables come, and however many come at once."""

import asyncio

import pytest

from tests.support.wire import start_table
from wyrmhall.cluster.local import LocalCluster
from wyrmhall.features.matchmaking.matcher import ROUND_MS
from wyrmhall.settings import Settings
from wyrmhall.tables.listings import Listings
from wyrmhall.tables.quota import HOLD_MS, TableQuota
from wyrmhall_protocol.errors import Refusal

LIMIT = 2
TABLE = {"game": "dragonheart", "seats": 2}


def quota_of_a_node(rows):
    cluster, settings = LocalCluster(rows.clock, 1000), Settings(tables_per_user=LIMIT)
    return TableQuota(settings, rows.clock, rows.store, rows.timers, cluster)


async def test_creates_and_joins_that_race_on_many_nodes_stop_at_the_limit(rows):
    async def create(user, table):
        await rows.add_table(table, users=user, also=quota_of_a_node(rows).for_host(user))

    async def join(user, table):
        async with quota_of_a_node(rows).joining(user, table):
            await rows.add_table(table, users=user)

    for user, ways in {"a": [create], "b": [join], "c": [create, join]}.items():
        await rows.add_users(user)
        racers = [way(user, f"{user}{n}{way.__name__}") for n in range(8) for way in ways]
        results = await asyncio.gather(*racers, return_exceptions=True)
        assert {each.code for each in results if each} == {"rate_limited"}
        assert len(await rows.listings.unfinished(user)) == LIMIT


@pytest.mark.parametrize(("code", "held"), [("forbidden", set()), ("unavailable", {"a"})])
async def test_a_failed_join_keeps_its_room_only_while_it_may_have_happened(rows, code, held):
    quota = quota_of_a_node(rows)
    rows.timers.register(quota.hold_expiry)
    await rows.add_users("a")
    await rows.add_table("own", users="a")
    with pytest.raises(Refusal, match="no"):
        async with quota.joining("a", "t"):
            raise Refusal(code, "no")
    assert (await quota.full(["a"]), await quota.full(["a"], "t")) == (held, set())
    rows.clock.advance(HOLD_MS)
    await rows.run_due()
    assert await quota.full(["a"]) == set()


@pytest.fixture
async def sockets(hall):
    """One user's, three on each of two nodes."""
    nodes = [await hall.start(tables_per_user=LIMIT) for _ in range(2)]
    token = (await hall.dial()).token
    return [await hall.dial(node, token=token) for node in nodes * 3]


async def tables_after(hall, sockets, requests):
    """The user's tables, once each socket has sent its request before any could be stored."""
    hall.disk.hold()
    sent = [await s.send(kind, **f) for s, (kind, f) in zip(sockets, requests, strict=True)]
    await hall.settle()
    hall.disk.release()
    replies = [await wire.reply(each) for wire, each in zip(sockets, sent, strict=True)]
    assert {reply.get("code") for reply in replies} == {None, "rate_limited"}
    return await Listings(hall.nodes[0].store).unfinished(sockets[0].user["id"])


@pytest.mark.parametrize("joins", [0, 3, 6])
async def test_requests_at_once_stop_at_the_limit(hall, sockets, joins):
    await sockets[0].ask("create", **TABLE)
    theirs = [await (await hall.dial()).ask("create", **TABLE) for _ in range(joins)]
    requests = [("join", {"table": each["table"]}) for each in theirs]
    requests += [("create", TABLE)] * (len(sockets) - joins)
    assert len(await tables_after(hall, sockets, requests)) == LIMIT


async def test_a_ticket_waits_aside_while_its_user_has_no_room(hall, sockets):
    full = sockets[0]
    await full.ask("queue", **TABLE)
    own = [await start_table([full, await hall.dial()]) for _ in range(LIMIT)]
    others = [await hall.dial() for _ in range(3)]
    for wire in others:
        await wire.ask("queue", **TABLE)
        await hall.advance(ROUND_MS)
    await hall.tick(2)
    assert [len(wire.pushes("matched")) for wire in (full, *others)] == [0, 1, 1, 0]

    await full.ask("resign", table=own[0])
    await hall.tick(2)
    assert [len(wire.pushes("matched")) for wire in (full, *others)] == [1, 1, 1, 1]


async def test_rematches_at_once_stop_at_the_limit(hall, sockets):
    ended = []
    for number in range(len(sockets)):
        other = await hall.dial()
        ended.append(await start_table([sockets[0], other]))
        await other.ask("resign", table=ended[-1])
        if number % 2:
            await other.ask("rematch", table=ended[-1])
    requests = [("rematch", {"table": table}) for table in ended]
    assert len(await tables_after(hall, sockets, requests)) == LIMIT
