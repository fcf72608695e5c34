import asyncio
import resource

import pytest

from tests.support.metrics import metric
from tests.support.servers import wait_until
from tests.support.wire import Refused, mover, play_out, start_table

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")


def limit_files(server, size):
    """A write past this size fails, as it does on a full disk."""
    _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size or most, most))


async def play_until_full(hall, players, table):
    """Returns the last seq that was acknowledged, and the move that was not."""
    limit_files(hall, (hall.data / "wyrmhall.sqlite-wal").stat().st_size + 30_000)
    acknowledged = players[0].views[table].seq
    while True:
        player = await mover(players, table)
        prompt = player.views[table].prompt
        request = {"table": table, "n": prompt["n"], "move": prompt["moves"][0]}
        try:
            acknowledged = (await player.ask("move", **request))["seq"]
        except Refused as refused:
            assert refused.code == "unavailable"
            return acknowledged, player, request


@pytest.mark.expect_errors("the database is unavailable: disk I/O error")
async def test_a_full_disk_refuses_moves_and_loses_none_that_it_confirmed(start_server, dial, http):
    hall = start_server(store_timeout_ms=60_000)
    players = [await dial(hall), await dial(hall)]
    table = await start_table(players)
    started = players[0].views[table].seq

    acknowledged, player, request = await play_until_full(hall, players, table)
    assert acknowledged > started
    assert max(each.views[table].seq for each in players) == acknowledged
    limit_files(hall, (hall.data / "wyrmhall.sqlite-wal").stat().st_size // 2)
    assert (await player.refusal("create", game="dragonheart", seats=2)).code == "unavailable"
    unready = await http.get(f"{hall.url}/readyz")
    assert (unready.status_code, unready.json()["failing"]) == (503, ["database"])
    assert metric(hall, "ready") == 0
    assert (await http.get(f"{hall.url}/healthz")).is_success
    assert (await http.get(f"{hall.url}/api/tables/{table}")).is_success
    assert "ERROR the database is unavailable" in hall.log

    limit_files(hall, None)
    wait_until(hall.ready, "the server to notice the free space")
    assert (await player.ask("move", **request))["seq"] == acknowledged + 1

    acknowledged, _, _ = await play_until_full(hall, players, table)
    views = [await each.view(table, lambda view: view.seq == acknowledged) for each in players]
    assert "Traceback" not in hall.log
    hall.kill()
    await asyncio.to_thread(hall.start)
    again = [await dial(hall, token=each.token) for each in players]
    for wire, view in zip(again, views, strict=True):
        await wire.ask("watch", table=table)
        assert wire.views[table] == view
    await play_out(again, table)
