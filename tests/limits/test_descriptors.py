"""A real server process with a low limit on open files."""

import json
import subprocess

from tests.limits.kit import UPGRADE, Raw
from tests.support.metrics import metric
from tests.support.servers import COMMAND, wait_until
from tests.support.wire import mover, start_table

LIMIT = 256


def limited_to(files):
    return ["sh", "-c", f'ulimit -n {files} && exec "$@"', "sh", *COMMAND]


async def test_a_node_out_of_descriptors_says_so_and_goes_on(start_server, dial, raw, http):
    hall = start_server(command=limited_to(LIMIT), hello_ms=600_000, store_timeout_ms=60_000)
    players = [await dial(hall), await dial(hall)]

    # All at once, and none of them ever hangs up.
    crowd = [raw(hall).send(UPGRADE.format("json")) for _ in range(LIMIT + 50)]
    statuses = [client.status() for client in crowd]
    assert set(statuses) == {101, 503}
    silent = [raw(hall) for _ in range(LIMIT)]
    assert silent[0].status() == 503

    refused = raw(hall).get("/api/server")
    assert refused.status() == 503 and json.loads(refused.rest())["code"] == "unavailable"
    assert raw(hall).send(UPGRADE.format("json").replace("/ws", "/healthz")).status() == 503
    assert hall.log.count(f"unavailable (full): near the limit of {LIMIT} open files") >= 1
    for probe in ("healthz", "readyz"):
        assert (await http.get(f"{hall.url}/{probe}")).json() == {"ok": True}
    assert metric(hall, "sockets") == statuses.count(101) + len(players)

    # The node opens descriptors of its own for these: a hint starts the worker process.
    table = await start_table(players)
    player = await mover(players, table)
    await player.ask("hint", table=table)
    await player.move(table)

    def admitted():
        with Raw(hall.port) as client:
            return client.send(UPGRADE.format("json")).status() == 101

    crowd[statuses.index(101)].__exit__()
    wait_until(admitted, "a socket in the place of the one that left")


def test_a_limit_that_leaves_no_room_for_clients_stops_the_start(tmp_path):
    command = [*limited_to(100), "serve", "--port", "0", "--data", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 1 and "the limit on open files is 100" in done.stderr
