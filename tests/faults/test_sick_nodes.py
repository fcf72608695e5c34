"""A node that cannot serve steps aside, and nobody loses time or rating by it.

These are the soak's faults, which make their own checks: see `faults.py`.
"""

import contextlib
import random
import signal
import sys

import pytest

from tests.faults.client import Client, next_move, seat_pair
from tests.faults.conftest import BRISK, LAPSES
from tests.faults.crowd import Crowd, punctual
from tests.faults.faults import Faults
from tests.faults.hall import eventually, journal
from tests.faults.report import Report
from tests.faults.rig import Rig

pytestmark = [LAPSES, pytest.mark.expect_errors("lost the cluster", "the database is unavailable")]

SETTINGS = BRISK | {"store_timeout_ms": 1500, "ready_check_ms": 600_000}
SHORT_CLOCKS = [punctual(1000, 0), *[punctual(1000, 0, rated=False)] * 7]
"""Only one is rated, since registering is slow."""
BUSY_ON_A_SIGNAL = """
import runpy, signal, time

def work(*_):
    until = time.monotonic() + 4
    while time.monotonic() < until:
        pass
    print("no longer busy", flush=True)

signal.signal(signal.SIGUSR1, work)
runpy.run_module("wyrmhall", run_name="__main__")
"""
"""A server whose event loop can be kept from running."""


@pytest.fixture
async def open_rig(tmp_path, postgres_server):
    async with contextlib.AsyncExitStack() as stack:

        async def open_rig(sentinel=False, **first):
            """Two nodes. The keywords are settings of the first."""
            rig = Rig(tmp_path, postgres_server, [SETTINGS | first, SETTINGS], sentinel=sentinel)
            await stack.enter_async_context(rig)
            return rig, Faults(rig, Report(), random.Random(1))

        yield open_rig


async def under_short_clocks(rig, faults, fault, victim=None, **details):
    async with Crowd(rig.hall, think_ms=100, kinds=SHORT_CLOCKS) as crowd:
        witnesses = await faults.prepare(victim)
        await crowd.progress(1)
        await faults.inject(fault, witnesses, **details)
        await crowd.progress(1)
    assert crowd.totals["punctual_moves"]


async def test_a_node_without_redis_sends_its_players_away_with_their_time(open_rig):
    rig, faults = await open_rig()
    await under_short_clocks(
        rig, faults, Faults.partition, causes=["redis"], black_hole=True, resume=False
    )


@pytest.mark.long
async def test_play_and_matchmaking_go_on_when_the_lowest_node_loses_postgresql(open_rig):
    rig, faults = await open_rig()
    first, second = rig.hall.nodes
    table = (await Client(rig.hall, first).ask("create", game="dragonheart", seats=2))["table"]
    with rig.redis.primary.client() as client:
        lowest_id = min(client.smembers("wyrmhall:0:nodes"))
        lowest = first if client.sismember(f"wyrmhall:0:leases:{lowest_id}", table) else second
    await under_short_clocks(
        rig, faults, Faults.partition, lowest, causes=["database"], black_hole=True, resume=True
    )


async def test_a_frozen_node_costs_its_players_no_time(open_rig):
    rig, faults = await open_rig()
    await under_short_clocks(rig, faults, Faults.freeze)


async def test_a_killed_nodes_tables_do_not_wait_for_its_lease(open_rig):
    rig, faults = await open_rig(lease_ms=600_000)
    await faults.inject(Faults.kill, await faults.prepare(rig.hall.nodes[0]))


@pytest.mark.long
async def test_a_node_that_is_busy_for_longer_than_its_lease_keeps_its_tables(open_rig):
    rig, _ = await open_rig(lease_ms=3000, command=[sys.executable, "-c", BUSY_ON_A_SIGNAL])
    busy = rig.hall.nodes[0]
    pair = [Client(rig.hall, node) for node in rig.hall.nodes]
    table = await seat_pair(*pair)
    player, request = await next_move(pair, table)
    busy.process.send_signal(signal.SIGUSR1)

    async def done():
        return "no longer busy" in busy.log

    await eventually(done, "the node to finish its work")
    await player.ask("move", **request)
    assert "takeover" not in [entry["kind"] for entry in journal(rig.database_url, table)]


@pytest.mark.parametrize(
    ("sentinel", "crash"),
    [(False, False), (True, True)],
    ids=["the address moves from a demoted primary", "Sentinel replaces a killed primary"],
)
async def test_every_node_follows_a_redis_failover(open_rig, sentinel, crash):
    rig, faults = await open_rig(sentinel)
    await faults.inject(Faults.fail_over, await faults.prepare(), crash=crash)
    with rig.redis.primary.client() as client:
        assert client.scard("wyrmhall:0:nodes") == 2
