"""Sessions end up as the store says, whatever becomes of the news between nodes."""

import asyncio

import pytest

from tests.support.accounts import PASSWORD
from tests.support.wire import start_table
from wyrmhall.gateway.socket.online import UserChanged
from wyrmhall_protocol.errors import Close


@pytest.fixture
async def twins(hall):
    """One user, with a socket on each of two nodes."""
    here = await hall.dial(await hall.start(), name="First")
    return here, await hall.dial(await hall.start(), token=here.token)


def users(hall, wire):
    online = (node.gateway.online for node in hall.nodes)
    return [session.user for each in online for session in each.sessions(wire.user["id"])]


def after_next_read(hall, monkeypatch):
    """Keeps back what the next read found. Returns events: that it has read, and to let it go."""
    store = hall.nodes[-1].store
    read, has_read, go_on = store.read, asyncio.Event(), asyncio.Event()

    async def slow_read(job):
        store.read = read
        found = await read(job)
        has_read.set()
        await go_on.wait()
        return found

    monkeypatch.setattr(store, "read", slow_read)
    return has_read, go_on


async def test_a_rename_during_registering_leaves_every_session_registered(hall, twins):
    hall.disk.hold()
    registering = await twins[0].send("register", name="Final", password=PASSWORD)
    while not hall.nodes[0].store.commits._committing:
        await asyncio.sleep(0.001)
    renaming = await twins[1].send("rename", name="Late")
    await hall.settle()
    hall.disk.release()

    user = (await twins[0].reply(registering))["user"]
    assert (await twins[1].reply(renaming)).get("code") == "forbidden"
    await hall.settle()
    assert users(hall, twins[0]) == [user, user]


async def test_news_that_arrives_late_does_not_undo_a_change(hall, twins):
    old, late = twins[0].user, hall.nodes[1].cluster.deliver
    renamed = (await twins[0].ask("rename", name="Second"))["user"]
    await hall.tick()
    late(UserChanged(old))
    await hall.tick()
    assert users(hall, twins[0]) == [renamed, renamed]

    registered = (await twins[0].ask("register", name="Third", password=PASSWORD))["user"]
    await hall.settle()
    late(UserChanged(renamed))
    assert users(hall, twins[0]) == [registered, registered]


async def test_lost_news_of_a_name_a_mute_and_a_logout_is_made_up_for(hall, twins):
    here, there = twins
    talker = await hall.dial(hall.nodes[1])
    table = await start_table([there, talker])
    hall.network.loses = lambda message: True

    user = (await here.ask("register", name="Second", password=PASSWORD))["user"]
    for muted, heard in ((True, []), (False, ["False"])):
        await here.ask("mute", user=talker.user["id"], muted=muted)
        hall.nodes[1].cluster.rejoin()
        await hall.settle()
        await talker.ask("chat", table=table, text=str(muted))
        await hall.settle()
        assert [line["text"] for line in there.pushes("chat")] == heard
    assert users(hall, here) == [user, user]

    await here.ask("logout")
    await hall.advance(hall.settings.cleanup_ms)
    assert there.socket.close_code == Close.REVOKED


async def test_a_recheck_does_not_undo_a_change_that_came_while_it_read(hall, twins, monkeypatch):
    has_read, go_on = after_next_read(hall, monkeypatch)
    (recheck,) = (each for each in hall.nodes[1]._declared.repairs if each.__name__ == "everyone")
    checking = asyncio.create_task(recheck())
    await has_read.wait()
    user = (await twins[0].ask("rename", name="Second"))["user"]
    await hall.settle()
    go_on.set()
    await checking
    assert users(hall, twins[0]) == [user, user]


async def test_a_token_that_is_revoked_during_hello_does_not_get_in(hall, twins, monkeypatch):
    late = await hall.dial(hall.nodes[1], hello=False)
    has_read, go_on = after_next_read(hall, monkeypatch)
    hello = await late.send("hello", token=twins[0].token)
    await has_read.wait()
    await twins[0].ask("logout")
    await hall.settle()
    go_on.set()
    assert (await late.reply(hello)).get("code") == "unauthorized"
