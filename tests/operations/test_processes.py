"""`wyrmhall serve --processes N`, with real processes, Redis and PostgreSQL."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import urllib.request
from operator import itemgetter

import psutil
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.operations.admin import admin
from tests.support.metrics import metric, wait_for_metric
from tests.support.servers import COMMAND, Server, wait_until, wyrmhall
from tests.support.services import Postgres, Redis
from tests.support.wire import Refused, mover, start_table
from wyrmhall.supervisor.messages import Family
from wyrmhall.supervisor.supervisor import next_pause
from wyrmhall.supervisor.totals import Totals

TOKEN = "the-admin-token-0123"
BANNER = "Wyrmhall is ready at"
UNUSED = {"WYRMHALL_REDIS": "redis://127.0.0.1", "WYRMHALL_DATABASE": "postgresql://127.0.0.1/x"}


@pytest.fixture
def shared(redis_server, postgres_server):
    settings = {"redis": redis_server.new_url(), "database": postgres_server.new_url()}
    return settings | {"lease_ms": 10_000, "store_timeout_ms": 30_000, "admin_token": TOKEN}


@pytest.fixture
def start(tmp_path, shared):
    started = []

    def start(**settings):
        started.append(Server(tmp_path, "--processes", "2", **shared | settings).launch())
        wait_until(lambda: started[-1].ready() and BANNER in started[-1].log, "the banner")
        return started[-1]

    yield start
    for each in started:
        each.stop()


def nodes_of(server):
    return psutil.Process(server.process.pid).children()


def all_gone(processes):
    def gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(gone, processes))


def scrape(server):
    with urllib.request.urlopen(f"{server.url}/metrics", timeout=60) as response:
        return list(text_string_to_metric_families(response.read().decode()))


def counted(server):
    families = [each for each in scrape(server) if each.type in ("counter", "histogram")]
    return {(s.name, *s.labels.items()): s.value for each in families for s in each.samples}


async def resent(request, *arguments, **fields):
    """As the SDKs do, since a dead node keeps its tables until the others' next heartbeat."""
    while True:
        try:
            return await request(*arguments, **fields)
        except Refused as refusal:
            assert refusal.code == "unavailable"
            await asyncio.sleep(0.05)


async def dial_each(dial, server, tokens=(None, None)):
    """A socket on each of two nodes. The other node is held still, so that it cannot accept."""
    wires = []
    for other, token in zip(reversed(nodes_of(server)), tokens, strict=True):
        other.suspend()
        try:
            wait_until(lambda node=other: node.status() == psutil.STATUS_STOPPED, "it to stop")
            wires.append(await dial(server, hello=False))
        finally:
            other.resume()
        await wires[-1].hello(token=token)
    return wires


@pytest.mark.services
@pytest.mark.slow
@pytest.mark.expect_errors(r"process \d was ended by signal 9; it is restarted in 0.25 s")
async def test_two_nodes_are_one_hall_that_outlives_either(start, dial):
    server = start()
    players = await dial_each(dial, server)
    table = await start_table(players)
    await (await mover(players, table)).move(table)
    admin(server, "announce", "Hello", env={"WYRMHALL_ADMIN_TOKEN": TOKEN})
    for player in players:
        await player.push("notice", text="Hello")
    gauges = ("sockets", "tables", "ready", "processes", "processes_running", "moves_total")
    assert [metric(server, name) for name in gauges] == [2, 1, 1, 2, 2, 1]

    before, (first, second) = counted(server), nodes_of(server)
    first.kill()
    await players[0].closed()
    wait_for_metric(server, "process_restarts_total", 1)
    wait_for_metric(server, "processes_running", 2)
    after = counted(server)
    assert [key for key, value in before.items() if after[key] < value] == []
    assert second in nodes_of(server) and metric(server, "sockets") == 1

    players[0] = await dial(server, token=players[0].token)
    await resent(players[0].ask, "watch", table=table)
    results = await asyncio.gather(*(resent(p.play_out, table, itemgetter(0)) for p in players))
    assert results[0] == results[1] and results[0]["winners"]

    family = psutil.Process(server.process.pid).children(recursive=True)
    server.process.terminate()
    assert [await player.closed() for player in players] == [1012, 1012]
    assert server.process.wait(60) == 0
    wait_until(lambda: all_gone(family), "every process to end")
    assert server.log.count(BANNER) == 1 and server.log.count("stopping: handing over") == 2


@pytest.mark.services
@pytest.mark.long
async def test_a_killed_supervisor_leaves_no_process_and_frees_the_port(start, dial):
    server = start(json_logs=True)
    player = await dial(server)
    table = (await player.ask("create", game="dragonheart", seats=2))["table"]
    await player.ask("add_bot", table=table)
    await player.view(table, lambda view: view.prompt)
    await player.ask("hint", table=table)
    family = psutil.Process(server.process.pid).children(recursive=True)
    assert len(family) > 2, "a bot's worker is among them"
    server.kill()
    assert await player.closed() == 1012
    wait_until(lambda: all_gone(family), "every process to end")
    socket.create_server(("127.0.0.1", server.port)).close()
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert {line["process"] for line in lines if "supervisor is gone" in line["message"]} == {1, 2}


@pytest.mark.services
@pytest.mark.long
def test_ctrl_c_stops_every_node_cleanly(shared):
    env = os.environ | {f"WYRMHALL_{name.upper()}": str(value) for name, value in shared.items()}
    command = [*COMMAND, "serve", "--processes", "2", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, start_new_session=True, **pipes) as process:
        try:
            assert process.stdout.readline().startswith(BANNER)
            os.killpg(process.pid, signal.SIGINT)
            output, log = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, output) == (0, "")
    assert log.count("stopping: handing over") == 2 and "ERROR" not in log


@pytest.mark.services
@pytest.mark.long
@pytest.mark.expect_errors(r"process \d (has stopped answering|was ended by signal 9)")
def test_a_frozen_node_is_left_out_of_the_gauges_and_then_replaced(start):
    server = start()
    before, frozen = counted(server), nodes_of(server)[0]
    frozen.suspend()
    assert metric(server, "processes_running") == 1
    after = counted(server)
    assert [key for key, value in before.items() if after[key] < value] == []
    wait_until(lambda: all_gone([frozen]), "the frozen node to be killed")
    wait_for_metric(server, "processes_running", 2)


@pytest.mark.services
@pytest.mark.long
@pytest.mark.expect_errors(r"process \d (was ended by signal 9|could not start: the store has)")
def test_a_failing_restart_is_tried_again_only_while_another_node_serves(start, shared):
    server = start()
    first, second = nodes_of(server)
    with psycopg.connect(shared["database"]) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    first.kill()
    wait_until(lambda: "upgrade the server; it is restarted in 1 s" in server.log, "two tries")
    assert server.ready() and metric(server, "processes_running") == 1
    second.kill()
    assert server.process.wait(60) == 1
    assert server.log.splitlines()[-1].startswith("wyrmhall: the store has schema 9999")


@pytest.mark.services
@pytest.mark.long
def test_a_start_that_cannot_work_ends_with_its_error_once(shared):
    never_started = Redis().new_url()
    done = wyrmhall("serve", "--processes", 2, "--port", 0, "--redis", never_started,
                    "--database", shared["database"])  # fmt: skip
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    assert done.stderr.startswith("wyrmhall: ") and "Redis" in done.stderr


@pytest.mark.services
@pytest.mark.long
def test_the_log_warns_if_postgresql_has_too_few_connections(start):
    with Postgres(fsync=False) as small:
        url = small.new_url()
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET max_connections = 20")
        small.stop()
        small.start()
        server = start(database=url)
        warning = "2 processes may open 18 connections to PostgreSQL, which allows 17"
        wait_until(lambda: warning in server.log, "the warning")
        server.stop()


@pytest.mark.parametrize(
    ("given", "named", "unnamed"),
    [("REDIS", "PostgreSQL (--database", "Redis"), ("DATABASE", "Redis (--redis", "PostgreSQL")],
)
def test_it_names_the_service_that_is_missing(given, named, unnamed, tmp_path):
    env = {f"WYRMHALL_{given}": UNUSED[f"WYRMHALL_{given}"]}
    done = wyrmhall("serve", "--processes", 2, "--port", 0, env=env, cwd=tmp_path)
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert f"--processes 2 needs {named}" in done.stderr and unnamed not in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_it_refuses_a_port_that_another_server_would_share():
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        done = wyrmhall("serve", "--processes", 2, "--port", port, env=UNUSED)
    assert done.returncode == 1 and f"port {port} on 127.0.0.1 is in use" in done.stderr


def test_the_pause_doubles_up_to_a_limit_and_is_forgotten_after_a_steady_run():
    pauses = [0]
    for _ in range(9):
        pauses.append(next_pause(pauses[-1], lived_seconds=3))
    assert pauses[1:] == [0.25, 0.5, 1, 2, 4, 8, 16, 30, 30]
    assert next_pause(30, lived_seconds=60) == 0.25


def report(moves, **gauges):
    counter = Family("wyrmhall_moves", "", "counter", [("wyrmhall_moves_total", {}, moves)])
    return [counter, *(Family(name, "", "gauge", [(name, {}, v)]) for name, v in gauges.items())]


def test_totals_keep_a_dead_nodes_counts_but_not_its_gauges():
    totals = Totals()
    totals.retire(report(100, wyrmhall_sockets=50, wyrmhall_ready=1, process_open_fds=900))
    totals.retire(report(1000))
    text = totals.exposition(
        report(1, wyrmhall_sockets=2, wyrmhall_ready=1, process_open_fds=30)
        + report(10, wyrmhall_sockets=3, wyrmhall_ready=0, process_open_fds=20)
    )
    families = text_string_to_metric_families(text.decode())
    assert {s.name: s.value for each in families for s in each.samples} == {
        "wyrmhall_moves_total": 1111,
        "wyrmhall_sockets": 5,
        "wyrmhall_ready": 0,
        "process_open_fds": 30,
    }
