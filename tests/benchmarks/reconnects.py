"""The measure of running games while a crowd connects all at once."""

import os
import random
import signal
import statistics
import time

from sqlalchemy import create_engine, text

from tests.benchmarks.rig import SERVER_CORE, Rig, cpu_seconds, percentile, pin_tree
from tests.support.servers import COMMAND
from tests.support.services import Postgres, Redis

TABLES = 200
MOVES_A_SECOND = 500
PATIENCE_SECONDS = 120
AFTERMATH_SECONDS = 2


def reconnects():
    clients = int(os.environ.get("CLIENTS", 10_000))
    commands = {"wyrmhall": COMMAND}
    if checkout := os.environ.get("BASELINE"):
        commands["baseline"] = [f"{checkout}/.venv/bin/wyrmhall"]
    return {
        setup.__name__: {name: setup(command, clients) for name, command in commands.items()}
        for setup in (sqlite, redis_and_postgresql)
    }


def sqlite(command, clients):
    with Rig() as rig:
        server = rig.server(command)
        return storm(rig, server, f"sqlite:///{server.data}/wyrmhall.sqlite", clients)


def redis_and_postgresql(command, clients):
    with Redis() as redis, Postgres() as postgres, Rig() as rig:
        for process in (redis.process, postgres.process):
            pin_tree(process.pid, SERVER_CORE)
        database = postgres.new_url()
        server = rig.server(command, redis=redis.new_url(), database=database)
        return storm(rig, server, database.replace("://", "+psycopg://"), clients)


def storm(rig, server, database, clients):
    returning, their_tables = former_clients(rig, server, clients)
    # As after another node's death, none of the crowd's tables is in memory.
    server.stop()
    server.start()
    steady, crowd = rig.wyrmhall(server, patient=True), rig.wyrmhall(server, nice=5)
    steady.ask("open", count=TABLES)
    steady.run(seconds=2, rate=MOVES_A_SECOND)
    before = steady.run(seconds=5, rate=MOVES_A_SECOND)

    arriving = returning + [{"kind": "new_guests"}] * (clients - len(returning))
    random.shuffle(arriving)
    steady.tell("run", rate=MOVES_A_SECOND)
    cpu = cpu_seconds(server.process.pid)
    arrived = crowd.ask("arrive", clients=arriving, seconds=PATIENCE_SECONDS)["arrived"]
    cpu = cpu_seconds(server.process.pid) - cpu
    time.sleep(AFTERMATH_SECONDS)
    steady.process.send_signal(signal.SIGUSR2)
    return {
        "before": latency(before.latencies),
        "during": latency(steady.answer()["latencies"]),
        "takeovers": takeovers(database, after=their_tables),
        "server_cpu_s": cpu,
    } | {
        kind: waits([each for each in arrived if each["kind"] == kind])
        for kind in ("players", "returning", "new_guests")
    }


def former_clients(rig, server, clients):
    """Six in ten clients have a running game, and three more a token. Also counts the games."""
    load = rig.wyrmhall(server)
    tables = load.ask("open", count=clients * 3 // 10)["tables"]
    load.run(moves=10)
    tokens = load.ask("visit", count=clients * 3 // 10)["tokens"]
    load.process.kill()
    players = [
        {"kind": "players", "token": token, "table": table["id"]}
        for table in tables
        for token in table["tokens"]
    ]
    return players + [{"kind": "returning", "token": token} for token in tokens], len(tables)


def latency(milliseconds):
    return {"p99_ms": percentile(milliseconds, 0.99), "worst_ms": max(milliseconds)}


def waits(arrived):
    seconds = [each["seconds"] for each in arrived if each["seconds"] is not None]
    return {
        "median_s": statistics.median(seconds) if seconds else None,
        "all_in_s": max(seconds) if len(seconds) == len(arrived) else None,
        "failed_tries": sum(each["failures"] for each in arrived),
    }


def takeovers(database, after):
    """How often the steady games, whose tables were made after the crowd's, were loaded afresh."""
    engine = create_engine(database)
    with engine.connect() as connection:
        query = text("SELECT entry FROM journal WHERE table_number > :after")
        count = sum(b'"takeover"' in entry for entry in connection.scalars(query, {"after": after}))
    engine.dispose()
    return count
