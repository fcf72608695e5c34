"""A node that cannot serve steps aside, and nobody loses time or rating by it.

These are the soak's faults, which make their own checks: see `faults.py`.
"""

import contextlib
import random

import pytest

from tests.faults.conftest import BRISK, LAPSES
from tests.faults.crowd import Crowd, punctual
from tests.faults.faults import Faults
from tests.faults.report import Report
from tests.faults.rig import Rig

pytestmark = [LAPSES, pytest.mark.expect_errors("lost the cluster", "the database is unavailable")]

SETTINGS = BRISK | {"store_timeout_ms": 1500, "ready_check_ms": 600_000}
SHORT_CLOCKS = [punctual(1000, 0)]


@pytest.fixture
async def open_rig(tmp_path, postgres_server):
    async with contextlib.AsyncExitStack() as stack:

        async def open_rig(sentinel=False, **settings):
            rig = Rig(tmp_path, postgres_server, [SETTINGS | settings] * 2, sentinel=sentinel)
            await stack.enter_async_context(rig)
            return rig, Faults(rig, Report(), random.Random(1))

        yield open_rig


async def under_short_clocks(rig, faults, fault, **details):
    async with Crowd(rig.hall, 6, think_ms=100, kinds=SHORT_CLOCKS) as crowd:
        witnesses = await faults.prepare()
        await crowd.progress(1)
        await faults.inject(fault, witnesses, **details)
        await crowd.progress(1)
    assert crowd.totals["punctual_moves"]


async def test_a_node_without_redis_sends_its_players_away_with_their_time(open_rig):
    rig, faults = await open_rig()
    await under_short_clocks(
        rig, faults, Faults.partition, causes=["redis"], black_hole=True, resume=False
    )


async def test_play_and_matchmaking_go_on_whichever_node_loses_postgresql(open_rig):
    rig, faults = await open_rig()
    for node in rig.hall.nodes:
        witnesses = await faults.prepare(node)
        await faults.inject(
            Faults.partition, witnesses, causes=["database"], black_hole=True, resume=True
        )


async def test_a_frozen_node_costs_its_players_no_time(open_rig):
    rig, faults = await open_rig()
    await under_short_clocks(rig, faults, Faults.freeze)


async def test_a_killed_nodes_tables_do_not_wait_for_its_lease(open_rig):
    _, faults = await open_rig(lease_ms=600_000)
    await faults.inject(Faults.kill, await faults.prepare())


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
