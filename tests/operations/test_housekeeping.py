"""What nobody uses leaves memory, expires, and leaves nothing behind."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.limits.kit import Raw, descriptors, needs_proc, quiet_server
from tests.support.accounts import registered
from tests.support.metrics import metric, wait_for_metric
from tests.support.servers import wait_until
from tests.support.wire import PATIENCE, mover, play_out, start_table

BRISK = {"idle_ms": 200, "tick_ms": 50, "sweep_ms": 100, "cleanup_ms": 100, "commit_ms": 0}


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with quiet_server(tmp_path_factory, **BRISK) as hall:
        yield hall


async def leave(*wires):
    await asyncio.gather(*(wire.close() for wire in wires))


async def test_idle_and_finished_tables_leave_memory_and_come_back(hall, dial):
    players = [await dial(hall), await dial(hall)]
    waiting = (await players[0].ask("create", game="dragonheart", seats=2))["table"]
    running, finished = await start_table(players), await start_table(players)
    request, stored = await (await mover(players, running)).move(running)
    await mover(players, running)
    await play_out(players, finished)
    wait_for_metric(hall, "tables", 2)
    await leave(*players)
    wait_for_metric(hall, "tables", 0)

    again = [await dial(hall, token=each.token) for each in players]
    assert set(again[0].welcome["tables"]) == {waiting, running}
    for before, after in zip(players, again, strict=True):
        for table, view in before.views.items():
            await after.ask("watch", table=table)
            assert after.views[table] == view
    assert stored["seq"] in [
        (await each.reply(await each.send("move", **request))).get("seq") for each in again
    ]
    await play_out(again, running)


async def test_a_revocation_whose_message_was_lost_still_closes_the_socket(hall, dial):
    wire, bystander = await dial(hall), await dial(hall)
    with closing(sqlite3.connect(hall.data / "wyrmhall.sqlite", timeout=60)) as store, store:
        store.execute("DELETE FROM tokens WHERE user_id = ?", [wire.user["id"]])
    assert await wire.closed() == 4001
    await bystander.ask("ping")


@needs_proc
async def test_tasks_descriptors_and_tables_return_to_their_baseline(hall, dial):
    async def crowd(size):
        for _ in range(size):
            players = [await dial(hall), await dial(hall)]
            await players[0].ask("create", game="dragonheart", seats=2)
            await players[0].ask("lobby")
            await players[1].ask("queue", game="dragonheart", seats=2)
            table = await start_table(players)
            with Raw(hall.port) as stream, Raw(hall.port) as rude, Raw(hall.port) as unfinished:
                assert stream.get(f"/api/tables/{table}/stream").status() == 200
                rude.upgrade().ask("hello")
                rude.ask("watch", table=table)
                unfinished.send("GET /api")
            await leave(*players)
        wait_for_metric(hall, "sockets", 0)
        wait_for_metric(hall, "tables", 0)

    # The first crowd makes the server open what it keeps, such as its database connections.
    await crowd(3)
    tasks, files = metric(hall, "tasks"), descriptors(hall)
    await crowd(20)
    wait_until(lambda: metric(hall, "tasks") <= tasks, "the tasks to end")
    # The store's second reader may have opened its two files only now.
    wait_until(lambda: descriptors(hall) <= files + 2, "the descriptors to close")


async def test_what_is_left_alone_expires_with_nobody_asking_for_it(start_server, dial, http):
    hall = start_server(waiting_ms=5000, abandon_ms=5000, guest_ms=4000, **BRISK)
    member, present = await registered(dial, hall), await dial(hall)
    players = [await dial(hall), await dial(hall)]
    unjoined = (await players[0].ask("create", game="dragonheart", seats=2))["table"]
    abandoned = await start_table(players)
    await leave(member, *players)

    async def exists(wire):
        return (await http.get(f"{hall.url}/api/users/{wire.user['id']}")).is_success

    async with asyncio.timeout(PATIENCE):
        while await exists(players[0]) or await exists(players[1]):
            await asyncio.sleep(0.1)
    # A guest is spared for as long as any of their tables is unfinished.
    for table, reason in ((unjoined, "expired"), (abandoned, "abandoned")):
        listing = (await http.get(f"{hall.url}/api/tables/{table}")).json()
        assert (listing["status"], listing["result"]["reason"]) == ("aborted", reason)
    assert await exists(member) and await exists(present)
    returning = await dial(hall, hello=False)
    assert (await returning.refusal("hello", token=players[0].token)).code == "unauthorized"
    wait_for_metric(hall, "tables", 0)
