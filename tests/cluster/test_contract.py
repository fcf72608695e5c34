"""What every cluster promises. `here` and `there` are two nodes, or one if it is local."""

import asyncio
from functools import partial

import pytest

from tests.faults.hall import eventually
from wyrmhall.cluster.headcount import SAMPLE_SIZE
from wyrmhall.cluster.messages import Attendance
from wyrmhall.cluster.turns import Locks
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.gateway.socket.online import UserPush
from wyrmhall.match.views import Update


@pytest.fixture(params=["", "memory", pytest.param("redis", marks=pytest.mark.services)])
def url(request):
    return (
        request.getfixturevalue("redis_server").new_url()
        if request.param == "redis"
        else request.param
    )


@pytest.fixture
async def here(join, url):
    return await join(url)


@pytest.fixture
async def there(join, url, here):
    return await join(url) if url else here


def ticket(user, id=None):
    return Ticket(id or f"t-{user}", {"id": user, "name": "Ælf"}, "game", 2, {"a": [1]}, 1500, 7)


async def test_a_lease_has_one_holder_until_it_is_released(here, there):
    assert here.connected() and here.node in there.nodes
    assert await here.claim("a") == here.node
    assert await there.claim("a") == await here.claim("a") == here.node
    assert await there.unowned(["b", "a", "c"]) == ["b", "c"]
    here.release("a")
    await here.flush()
    assert await there.unowned(["a"]) == ["a"]
    assert await there.claim("a") == there.node


async def test_racing_claims_agree_on_each_owner(here, there):
    tables = [str(number) for number in range(1200)]
    owners = await asyncio.gather(*(each.claim(t) for t in tables for each in (here, there)))
    assert owners[::2] == owners[1::2]
    assert await here.unowned([*tables, "free"]) == ["free"]


async def test_messages_arrive_whole_and_in_order(join, url):
    got = asyncio.Queue()
    there = await join(url, handlers={Update: got.put_nowait})
    here = await join(url) if url else there
    sent = [Update("a", n, {"x": None}, [{"kind": "é"}], {0: {"prompt": None}}) for n in range(300)]
    for message in sent:
        here.send(there.node, message)
        await asyncio.sleep(0)
    assert [await got.get() for _ in sent] == sent


async def test_a_broadcast_reaches_each_node_once_and_its_own_at_once(join, url):
    inboxes = [asyncio.Queue() for _ in range(2 if url else 1)]
    here, *_ = [await join(url, handlers={UserPush: got.put_nowait}) for got in inboxes]
    here.send("no-such-node", UserPush("astray", {}))
    for user in "ab":
        here.broadcast(UserPush(user, {}))
        assert inboxes[0].qsize() == 1
        for got in inboxes:
            assert (await got.get()).user == user


async def test_a_multicast_reaches_once_and_in_order_only_the_nodes_that_want_it(join, url):
    inboxes = [asyncio.Queue() for _ in range(4 if url else 1)]
    nodes = [await join(url, handlers={UserPush: got.put_nowait}) for got in inboxes]
    for node in nodes[:2]:
        node.set_online("a", True)
        node.set_online("b", True)
    for node in nodes[2:3]:
        node.set_attendance("a", Attendance())
    for node in nodes[3:]:
        await node.claim("a")
    for node in nodes:
        await node.flush()

    nodes[0].send_to_users(["a", "b", "away"], UserPush("users", {}))
    nodes[0].broadcast(UserPush("all", {}))
    nodes[0].send_to_users([], UserPush("nobody", {}))
    nodes[0].send_to_viewers("a", UserPush("viewers", {}))
    nodes[0].multicast([("leases", "a")], UserPush("owner", {}))
    nodes[0].broadcast(UserPush("end", {}))
    assert inboxes[0].qsize() == 6
    wanted = ["users all end", "all viewers end", "all owner end"]
    for got, words in zip(inboxes[1:], wanted, strict=False):
        assert [(await got.get()).user for _ in words.split()] == words.split()


async def test_a_change_is_seen_everywhere_once_it_is_said_to_be_shared(here, there):
    shared = asyncio.Queue()
    for user in "ab":
        here.set_online(user, True)
        here.when_shared(partial(shared.put_nowait, user))
        await asyncio.sleep(0)
    for user in "ab":
        assert await shared.get() == user and await there.online([user]) == [user]
    here.when_shared(partial(shared.put_nowait, "at once"))
    assert shared.get_nowait() == "at once"


@pytest.mark.expect_errors("handling a Update message failed")
async def test_a_handler_that_raises_costs_no_later_message(join, url, caplog):
    got = asyncio.Queue()
    there = await join(url, handlers={Update: lambda _: 1 / 0, UserPush: got.put_nowait})
    here = await join(url) if url else there
    here.send(there.node, Update("a", 1, {}, [], {}))
    here.send(there.node, UserPush("a", {}))
    assert (await got.get()).user == "a"
    assert "handling a Update message failed" in caplog.text


async def test_presence_is_seen_everywhere_after_a_flush(here, there):
    for user, online in (("a", True), ("b", True), ("c", True), ("b", False), ("z", False)):
        here.set_online(user, online)
    here.set_attendance("t", Attendance((0, 2), 5))
    await here.flush()
    assert await there.online(["c", "b", "a"]) == ["c", "a"]
    assert await there.online([]) == [] and await there.online_count() == 2
    assert await there.attendance(["t", "u"]) == {"t": Attendance((0, 2), 5), "u": Attendance()}
    here.set_attendance("t", None)
    await here.flush()
    assert await there.attendance(["t"]) == {"t": Attendance()}


async def test_a_user_holds_one_item_of_a_pool(here, there):
    here, there = (each.pool("tickets", Ticket) for each in (here, there))
    old, new = ticket("a", "old"), ticket("a", "new")
    assert await here.put(old, replace=False) is None
    assert await there.put(new, replace=False) == old
    assert await there.get("a") == old
    assert await there.put(new, replace=True) == old
    await here.drop([old])
    assert await here.all() == [new]
    await here.drop([new])
    assert await there.all() == [] and await there.get("a") is None


async def test_items_are_claimed_all_or_none(here, there):
    here, there = (each.pool("tickets", Ticket) for each in (here, there))
    a, b, c = map(ticket, "abc")
    for each in (a, b, c):
        await here.put(each, replace=True)
    assert not await here.claim([a, ticket("b", "replaced")])
    won = await asyncio.gather(here.claim([a, b]), there.claim([b, c]))
    assert sorted(won) == [False, True]
    assert await here.claim([c if won[0] else a])
    await there.release([a, b, c])
    assert await there.claim([a, b, c])


async def test_a_claim_on_items_ends_by_itself(join, url):
    node = await join(url, lease_ms=3000 if url.startswith("redis") else 100)
    brief = node.pool("tickets", Ticket)
    await brief.put(ticket("a"), replace=True)
    assert await brief.claim([ticket("a")])
    await eventually(lambda: brief.claim([ticket("a")]), "the claim to end")


async def test_counters_are_shared_and_start_again(here, there):
    counts = await asyncio.gather(*(each.count("a", 600_000) for each in (here, there) * 20))
    assert sorted(counts) == list(range(1, 41))
    assert await here.count("b", 20) == 1

    async def started_again():
        return await there.count("b", 20) == 1

    await eventually(started_again, "the window to end")


async def test_a_counter_can_be_read_and_lowered_and_keeps_its_window(here, there):
    steps = (0, 1, 0, 4, -2, -9, 1)
    assert [await here.count("a", 600_000, step) for step in steps] == [0, 1, 1, 5, 3, 0, 1]
    await here.count("b", 50, 5)
    await there.count("b", 600_000, -1)

    async def ended():
        return await there.count("b", 600_000, 0) == 0

    await eventually(ended, "the window to end")


async def test_a_lock_has_one_holder_at_a_time(here, there):
    steps = []

    async def hold(cluster):
        async with Locks(cluster, "name").of("key"):
            steps.append("in")
            await cluster.online(["someone"])
            await asyncio.sleep(0)
            steps.append("out")

    await asyncio.gather(*map(hold, (here, there) * 2))
    assert steps == ["in", "out"] * 4


@pytest.mark.parametrize("size", [3, 2 * SAMPLE_SIZE])
async def test_a_user_on_two_nodes_is_counted_once(here, there, size):
    for node in (here, there):
        for user in range(size):
            node.set_online(str(user), True)
        node.set_online("0", False)
        node.set_attendance("t", Attendance((), 2, 2, ("a", "b")))
        await node.flush()
    assert await there.online_count() == size - 1
    assert await there.attendance(["t"]) == {"t": Attendance((), 2)}
