"""A node that cannot serve gives up its tables, and its clients too if another node can."""

import asyncio

import pytest

from tests.support.wire import mover, start_table
from tests.tables.kit import CLOCK, a_move, moves_by, table_of_two
from wyrmhall.features.matchmaking.matcher import ROUND_MS
from wyrmhall_protocol.errors import Refusal

pytestmark = pytest.mark.expect_errors("the database is unavailable")

SENT_AWAY_MS = 7000
QUEUE = {"game": "dragonheart", "seats": 2}


async def refuse(*_):
    raise Refusal("unavailable", "the database is unavailable; try again")


def cut(node, link):
    """Cut one of a node's links, and return the function that heals it."""
    if link == "redis":
        node.cluster.disconnect()
        return node.cluster.rejoin
    write, healed = node.store.write, asyncio.Event()

    async def hang(job):
        await healed.wait()
        await refuse()

    def heal():
        node.store.write = write
        healed.set()

    node.store.write = hang
    return heal


async def refuses_sockets(hall, node):
    try:
        node.gateway.admission.enter(address := node.gateway.admission.client_address("::1", []))
    except Refusal as refusal:
        return refusal.code == "unavailable"
    node.gateway.admission.leave(address)
    return False


@pytest.mark.parametrize(
    "links", [["redis"], ["database"], ["redis", "database"]], ids=" and ".join
)
async def test_a_node_that_alone_is_cut_off_sends_its_clients_elsewhere(hall, links):
    sick, well = await hall.start(), await hall.start()
    first, _, table = await table_of_two(hall, clock={"turn_ms": 5000, "bank_ms": 0})
    move = a_move(first, table)
    await hall.tick()

    heals = [cut(sick, link) for link in links]
    await hall.run_for(SENT_AWAY_MS)
    assert await first.closed() == 1012
    assert await refuses_sockets(hall, sick)
    assert (await hall.get("/readyz")).json() == {"ok": False, "failing": links}

    await (await hall.dial(well, token=first.token)).ask("move", **move)
    assert await moves_by(hall, table) == [None]
    assert sum(entry.get("used", 0) for entry in await hall.journal(table)) == 0

    for heal in heals:
        heal()
    await hall.tick(2)
    assert (await hall.get("/readyz")).status_code == 200
    assert not await refuses_sockets(hall, sick)


@pytest.mark.parametrize("link", ["redis", "database"])
async def test_sockets_stay_open_when_no_node_could_do_better(hall, link):
    nodes = [await hall.start(), await hall.start()]
    first, _, table = await table_of_two(hall, clock=CLOCK)
    await hall.tick()

    heals = [cut(node, link) for node in nodes]
    await hall.run_for(3 * CLOCK["turn_ms"])
    assert (await first.refusal("move", **a_move(first, table))).code == "unavailable"
    for heal in reversed(heals):
        heal()
        await hall.tick(2)

    await first.ask("move", **a_move(first, table))
    assert await moves_by(hall, table) == [None]


async def test_one_failed_write_costs_no_table(hall):
    node = await hall.start()
    *_, table = await table_of_two(hall)
    actor = node.router.local.actors[table]
    hall.disk.failing = "before"
    await hall.tick(2)
    hall.disk.failing = None
    await hall.run_for(2 * hall.settings.lease_ms)
    assert node.router.local.actors[table] is actor


async def test_a_busy_node_keeps_its_tables_while_its_moves_are_stored(hall):
    node = await hall.start()
    *players, table = await table_of_two(hall)
    actor, heal = node.router.local.actors[table], cut(node, "database")
    for _ in range(4):
        await hall.run_for(hall.settings.lease_ms // 2)
        await (await mover(players, table)).move(table)
    assert node.router.local.actors[table] is actor
    heal()


async def test_a_table_whose_commit_hangs_moves_on_without_waiting_for_it(hall):
    sick, well = await hall.start(), await hall.start()
    first, _, table = await table_of_two(hall)
    move, never = a_move(first, table), asyncio.Future()
    sick.tables.rows.append = lambda row: never
    heal = cut(sick, "database")
    await first.send("move", **move)
    await hall.run_for(hall.settings.lease_ms + 1000)

    await (await hall.dial(well, token=first.token)).ask("move", **move)
    never.set_result(None)
    heal()
    await hall.settle()
    assert hall.owner(table) is well
    assert await moves_by(hall, table) == [None]


@pytest.mark.parametrize("shared", [True, False], ids=["one of several", "alone"])
async def test_a_table_is_not_loaded_again_while_its_last_move_is_in_flight(hall, shared):
    node = await hall.start()
    node.cluster.shared = shared
    first, second, table = await table_of_two(hall)
    move = a_move(first, table)
    hall.disk.hold()
    sent = await first.send("move", **move)
    await hall.settle()
    node.cluster.disconnect()
    node.cluster.rejoin()
    await hall.tick()
    hall.disk.release()
    await hall.settle()

    assert (await first.reply(sent))["type"] == "ok"
    assert node.router.local.actors[table].latest[0] == len(await hall.journal(table))
    await first.ask("move", **move)
    await (await mover([first, second], table)).move(table)
    assert await moves_by(hall, table) == [None, None]


async def test_a_lone_node_tries_a_failed_heartbeat_again_before_it_gives_up(hall):
    node = await hall.start()
    node.cluster.shared = False
    *_, table = await table_of_two(hall)
    actor = node.router.local.actors[table]
    hall.disk.failing = "before"
    await hall.run_for(5000)
    hall.disk.failing = None
    await hall.run_for(5000)
    assert node.router.local.actors[table] is actor


async def match_pairs(hall, node, count):
    tables = []
    for _ in range(count):
        pair = [await hall.dial(node), await hall.dial(node)]
        for wire in pair:
            await wire.ask("queue", **QUEUE)
        await hall.advance(ROUND_MS)
        tables.append((await pair[0].push("matched"))["table"])
        await pair[0].view(tables[-1])
    return tables


async def test_matchmaking_goes_on_without_the_lowest_node(hall):
    nodes = [await hall.start(), await hall.start()]
    lowest, other = sorted(nodes, key=lambda node: node.cluster.node)
    heal = cut(lowest, "database")
    await hall.run_for(SENT_AWAY_MS)
    assert {hall.owner(table) for table in await match_pairs(hall, other, 2)} == {other}
    heal()


async def test_a_node_that_cannot_open_a_table_leaves_its_tickets_to_another_at_once(hall):
    sick, well = await hall.start(), await hall.start()
    sick.tables.rows.create = refuse
    pair = [await hall.dial(well), await hall.dial(well)]
    for wire in pair:
        await wire.ask("queue", **QUEUE)
    for _ in range(2):
        await hall.advance(ROUND_MS)
    assert pair[0].pushes("matched")


async def test_queued_tables_are_spread_over_the_nodes(hall):
    nodes = [await hall.start() for _ in range(3)]
    await hall.tick()
    owners = [hall.owner(table) for table in await match_pairs(hall, nodes[0], 9)]
    assert all(2 <= owners.count(node) <= 4 for node in nodes)


async def test_a_full_node_has_another_run_its_clients_tables(hall):
    full, roomy = await hall.start(max_tables=1), await hall.start()
    await table_of_two(hall)
    await hall.tick()

    queued = await match_pairs(hall, full, 2)
    created = await start_table([await hall.dial(full), await hall.dial(full)])
    assert {hall.owner(table) for table in (*queued, created)} == {roomy}
