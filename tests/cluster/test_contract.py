"""What both clusters promise. `here` and `there` are one process, and then two nodes on Redis."""

import asyncio

import pytest

from tests.faults.hall import eventually
from wyrmhall.cluster.messages import HallPush, Ticket, Update, Watchers


@pytest.fixture(params=["local", "redis"])
def url(request):
    return request.getfixturevalue("redis_server").new_url() if request.param == "redis" else ""


@pytest.fixture
async def here(join, url):
    return await join(url)


@pytest.fixture
async def there(join, url, here):
    return await join(url) if url else here


def ticket(user, id=None):
    return Ticket(id or f"t-{user}", {"id": user, "name": "Ælf"}, "game", 2, {"a": [1]}, 1500, 7)


def inbox(cluster, kind):
    messages = asyncio.Queue()
    cluster.subscribe(kind, messages.put_nowait)
    return messages


async def test_a_lease_has_one_holder_until_it_is_released(here, there):
    assert here.sure() and here.node in there.nodes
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


async def test_messages_arrive_whole_and_in_order(here, there):
    got = inbox(there, Update)
    sent = [Update("a", n, {"x": None}, [{"kind": "é"}], {0: {"prompt": None}}) for n in range(300)]
    for message in sent:
        here.send(there.node, message)
        await asyncio.sleep(0)
    assert [await got.get() for _ in sent] == sent


async def test_a_broadcast_reaches_each_node_once_and_its_own_at_once(here, there):
    inboxes = {cluster: inbox(cluster, HallPush) for cluster in (here, there)}
    here.send("no-such-node", HallPush("astray", {}))
    for user in "ab":
        here.broadcast(HallPush(user, {}))
        assert inboxes[here].qsize() == 1
        for got in inboxes.values():
            assert (await got.get()).user == user


async def test_a_handler_that_raises_costs_no_later_message(here, there, caplog):
    there.subscribe(Update, lambda _: 1 / 0)
    got = inbox(there, HallPush)
    here.send(there.node, Update("a", 1, {}, [], {}))
    here.send(there.node, HallPush("a", {}))
    assert (await got.get()).user == "a"
    assert "handling a Update message failed" in caplog.text


async def test_presence_is_seen_everywhere_after_a_flush(here, there):
    for user, online in (("a", True), ("b", True), ("c", True), ("b", False), ("z", False)):
        here.set_online(user, online)
    here.set_watchers("t", Watchers((0, 2), 5))
    await here.flush()
    assert await there.online(["c", "b", "a"]) == ["c", "a"]
    assert await there.online([]) == [] and await there.online_count() == 2
    assert await there.watchers(["t", "u"]) == {"t": Watchers((0, 2), 5), "u": Watchers()}
    here.set_watchers("t", None)
    await here.flush()
    assert await there.watchers(["t"]) == {"t": Watchers()}


async def test_a_user_holds_one_ticket(here, there):
    old, new = ticket("a", "old"), ticket("a", "new")
    assert await here.put_ticket(old, replace=False) is None
    assert await there.put_ticket(new, replace=False) == old
    assert await there.ticket_of("a") == old
    assert await there.put_ticket(new, replace=True) == old
    await here.drop_tickets([old])
    assert await here.tickets() == [new]
    await here.drop_tickets([new])
    assert await there.tickets() == [] and await there.ticket_of("a") is None


async def test_tickets_are_claimed_all_or_none(here, there):
    a, b, c = map(ticket, "abc")
    for each in (a, b, c):
        await here.put_ticket(each, replace=True)
    assert not await here.claim_tickets([a, ticket("b", "replaced")])
    won = await asyncio.gather(here.claim_tickets([a, b]), there.claim_tickets([b, c]))
    assert sorted(won) == [False, True]
    assert await here.claim_tickets([c if won[0] else a])
    await there.release_tickets([a, b, c])
    assert await there.claim_tickets([a, b, c])


async def test_a_claim_on_tickets_ends_by_itself(join, url):
    brief = await join(url, lease_ms=3000 if url else 100)
    await brief.put_ticket(ticket("a"), replace=True)
    assert await brief.claim_tickets([ticket("a")])
    await eventually(lambda: brief.claim_tickets([ticket("a")]), "the claim to end")


async def test_counters_are_shared_and_start_again(here, there):
    counts = await asyncio.gather(*(each.count("a", 600_000) for each in (here, there) * 20))
    assert sorted(counts) == list(range(1, 41))
    assert await here.count("b", 20) == 1

    async def started_again():
        return await there.count("b", 20) == 1

    await eventually(started_again, "the window to end")
