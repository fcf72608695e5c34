"""The list of `make bench`'s measures, and the short ones that have no peer."""

import asyncio
import json
import random
import sqlite3
import statistics
import time
import urllib.request
from contextlib import closing

from tests.benchmarks import rules
from tests.benchmarks.beside_colyseus import latency, memory, moves, spectator_frames
from tests.benchmarks.bot_games import bot_capacity, bot_games
from tests.benchmarks.bot_moves import bot_moves
from tests.benchmarks.many_nodes import many_nodes
from tests.benchmarks.reconnects import reconnects
from tests.benchmarks.rig import SERVER_CORE, Rig, percentile, pin_tree
from tests.benchmarks.sleeping import sleeping
from tests.benchmarks.slices import OPENING_MOVES, SLICE, TABLES, WARM_UP, interleaved, warm
from tests.benchmarks.sockets import sockets
from tests.benchmarks.swiss import swiss
from tests.support.services import Postgres, Redis
from tests.support.wire import Wire
from wyrmhall.engine import installed_games


def crowd_latency(spectators=5000, rounds=7):
    """Two servers move half a second apart, so that each has the core to itself."""
    with Rig() as rig:
        watched = rig.server()
        loads = {"none": rig.wyrmhall(), "crowd": rig.wyrmhall(watched)}
        crowd = rig.wyrmhall(watched, nice=19)
        latencies = {name: [] for name in loads}
        for load in loads.values():
            warm(load, tables=1, seconds=2)
        for _ in range(rounds):
            tables = {name: load.ask("deal")["tables"][0]["id"] for name, load in loads.items()}
            crowd.ask("watch", table=tables["crowd"], count=spectators)
            for after, load in zip((1.5, 2), loads.values(), strict=True):
                load.tell("run", moves=OPENING_MOVES, rate=1, after=after)
            for name, load in loads.items():
                latencies[name] += load.answer()["latencies"]
        return {
            name: {
                "moves": len(each),
                "p50_ms": percentile(each, 0.5),
                "p99_ms": percentile(each, 0.99),
            }
            for name, each in latencies.items()
        }


def growth(games=20_000, rounds=9):
    """Memory over many games; then that full store, and ten times the tables, against a new one."""
    with Rig() as rig:
        server = rig.server()
        full = warm(rig.wyrmhall(server))
        finished, resident = 0, []
        while finished < games or stored_entries(server) < 1_000_000:
            finished += full.run(seconds=5).matches
            resident.append([finished, full.memory / 2**20])
        entries = stored_entries(server)
        loads = {"base": warm(rig.wyrmhall()), "full_store": full}
        loads["ten_times"] = warm(rig.wyrmhall(), 10 * TABLES, 4 * WARM_UP)
        return {"resident_mib": resident, "entries": entries} | interleaved(
            loads, rounds, seconds=SLICE
        )


def stored_entries(server):
    with closing(sqlite3.connect(f"file:{server.data}/wyrmhall.sqlite?mode=ro", uri=True)) as store:
        return store.execute("SELECT max(rowid) FROM journal").fetchone()[0]


def two_nodes(rounds=7):
    with Rig() as rig, Redis() as redis, Postgres() as postgres:
        for process in (redis.process, postgres.process):
            pin_tree(process.pid, SERVER_CORE)
        shared = {"redis": redis.new_url(), "database": postgres.new_url()}
        nodes = [rig.server(**shared) for _ in range(2)]
        pids = [node.process.pid for node in nodes] + [redis.process.pid]
        load = warm(rig.load(pids, side="wyrmhall", urls=[node.url for node in nodes]))
        load.pids = pids + pin_tree(postgres.process.pid, SERVER_CORE)
        slices = [load.run(seconds=SLICE) for _ in range(rounds)]
        parts = {"nodes": slice(0, 2), "redis": slice(2, 3), "postgresql": slice(3, None)}
        return {
            name: statistics.median(sum(each.cpu[part]) / each.moves * 1e6 for each in slices)
            for name, part in parts.items()
        }


def restart(tables=5000, asked=50):
    """Every table has a clock, so the new process sets about loading all of them at once."""
    with Rig() as rig:
        server = rig.server()
        load = rig.wyrmhall(server, clock={"turn_ms": 3_600_000, "bank_ms": 0})
        running = load.ask("open", count=tables)["tables"]
        load.run(moves=OPENING_MOVES)
        load.process.kill()
        server.kill()
        began = time.monotonic()
        server.start()
        ready = time.monotonic() - began

        async def resume(table):
            began = time.monotonic()
            wire = await (await Wire.open(server.ws_url)).hello(token=table["tokens"][0])
            await wire.ask("watch", table=table["id"])
            seconds = time.monotonic() - began
            await wire.close()
            return seconds

        async def resume_some():
            return await asyncio.gather(*map(resume, random.sample(running, asked)))

        return {"ready_s": ready, "slowest_table_s": max(asyncio.run(resume_some()))}


def games(rounds=3):
    with Rig() as rig:
        loads = {game: warm(rig.wyrmhall(game=game), seconds=3) for game in installed_games()}
        served = interleaved(loads, rounds, seconds=SLICE)
    return {"served": served, "rules": rules.measure()}


def smoke():
    """Our side alone, briefly: it shows that the rig works, and measures nothing."""
    with Rig() as rig:
        server = rig.server()
        load = rig.wyrmhall(server)
        load.ask("open", count=2)
        played = load.run(moves=120)
        with urllib.request.urlopen(f"{server.url}/api/tables?status=finished") as answer:
            stored = len(json.load(answer)["tables"])
        return {
            "moves": played.moves,
            "matches": played.matches,
            "stored": stored,
            "us": played.microseconds,
        }


MEASURES = (
    moves,
    latency,
    spectator_frames,
    crowd_latency,
    memory,
    sockets,
    bot_games,
    bot_capacity,
    growth,
    two_nodes,
    many_nodes,
    restart,
    sleeping,
    swiss,
    reconnects,
    games,
    bot_moves,
)
