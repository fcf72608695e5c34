"""The measures that compare Wyrmhall with Colyseus."""

import os
import statistics
import time

from tests.benchmarks.rig import Rig
from tests.benchmarks.slices import OPENING_MOVES, SLICE, interleaved, spread, warm
from tests.support.metrics import metrics


def with_baseline(rig, loads):
    if checkout := os.environ.get("BASELINE"):
        loads["baseline"] = warm(rig.wyrmhall(rig.server([f"{checkout}/.venv/bin/wyrmhall"])))
    return loads


def moves(rounds=15):
    with Rig() as rig:
        loads = {
            "wyrmhall": warm(rig.wyrmhall()),
            "colyseus": warm(rig.colyseus()),
            "colyseus_new_rooms": warm(rig.colyseus(newRooms=True)),
        }
        with_baseline(rig, loads)
        return {
            "flat_out": interleaved(loads, rounds, "colyseus", seconds=SLICE),
            "steady": interleaved(loads, rounds, "colyseus", seconds=SLICE, rate=2000),
        }


def latency(rounds=7):
    with Rig() as rig:
        server = rig.server()
        loads = {"wyrmhall": warm(rig.wyrmhall(server)), "colyseus": warm(rig.colyseus())}
        with_baseline(rig, loads)

        def commits():
            return metrics(server, "commit_seconds_sum", "commit_seconds_count")

        figures = {}
        for rate in (1000, 100):
            before = commits()
            figures[rate] = interleaved(loads, rounds, "colyseus", seconds=SLICE, rate=rate)
            seconds, count = (now - then for now, then in zip(commits(), before, strict=True))
            figures[rate]["mean_commit_ms"] = 1000 * seconds / count
        return figures


def spectator_frames(runs=5):
    costs = [_frame_costs() for _ in range(runs)]
    figures = {side: statistics.median(run[side] for run in costs) for side in costs[0]}
    return figures | {"ratio": spread([run["wyrmhall"] / run["colyseus"] for run in costs])}


def _frame_costs(spectators=1000, rounds=7, warm_rounds=3):
    with Rig() as rig:
        loads = {"wyrmhall": rig.wyrmhall(), "colyseus": rig.colyseus()}
        costs = {name: [] for name in loads}
        for load in loads.values():
            load.ask("open", count=1)
        for _ in range(warm_rounds + rounds):
            for name, load in loads.items():
                load.ask("watch", table=load.ask("deal")["tables"][0]["id"], count=spectators)
                # Long enough for the presence pushes that the arrivals cause.
                time.sleep(1.1 if name == "wyrmhall" else 0)
                costs[name].append(load.run(moves=OPENING_MOVES).microseconds / spectators)
        return {name: statistics.median(each[warm_rounds:]) for name, each in costs.items()}


def memory(tables=5000):
    figures = {}
    for side in ("wyrmhall", "colyseus"):
        with Rig() as rig:
            load = getattr(rig, side)()
            idle = load.memory
            load.ask("open", count=tables)
            load.run(moves=OPENING_MOVES)
            # Time for a garbage collector to give back what it will.
            time.sleep(10)
            figures[side] = (load.memory - idle) / (2 * tables) / 1024
    return figures
