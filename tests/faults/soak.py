"""Injects faults into a real cluster while a checked crowd plays: `make soak ARGS=--help`."""

import argparse
import asyncio
import gc
import itertools
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

import uvloop

from tests.faults import release
from tests.faults.client import now_ms, time_of_day
from tests.faults.crowd import KINDS, PUNCTUAL, Crowd
from tests.faults.faults import FAULTS, MAY_BE_LONG, Faults
from tests.faults.masters import Masters
from tests.faults.report import Report
from tests.faults.rig import Rig
from tests.faults.tournaments import Tournaments
from tests.support.services import Postgres

NODES = 3
LONG_SECONDS = 34
"""Longer than a ready check, and than the time that a player is given to reconnect."""
LANES = (*PUNCTUAL, *KINDS)


def plan(options):
    """Each fault and its details. They come in shuffled rounds, so a short run has every kind."""
    if options.upgrade:
        yield from [(Faults.upgrade, {})] * NODES
    chance, since_long = random.Random(options.seed), 0
    while True:
        for name in chance.sample(options.only, len(options.only)):
            since_long += 1
            if since_long >= options.long_every and name in MAY_BE_LONG:
                since_long = 0
                yield FAULTS[name], {"seconds": LONG_SECONDS}
            else:
                yield FAULTS[name], {}


async def inject_all(options, faults, crowd, report, loads):
    for number, (fault, details) in enumerate(itertools.islice(plan(options), options.faults), 1):
        witnesses, _ = await asyncio.gather(faults.prepare(), crowd.progress(1))
        began = now_ms()
        try:
            await faults.inject(fault, witnesses, **details)
        finally:
            print(
                time_of_day(began),
                f"{number:4}/{options.faults} {(now_ms() - began) / 1000:5.1f} s",
                f" {witnesses.victim.folder.name}  {witnesses.fault!s:40}",
                f"checked {crowd.totals['games']} games, {crowd.totals['moves']} moves",
                flush=True,
            )
        crowd.upgrading &= number < NODES
        report.checked["long faults"] += bool(details)
        loads.append(os.getloadavg()[0])
    await crowd.progress(1)


async def run(options, folder, postgres, report):
    """Returns whether the run passed, unless it raises."""
    rig = Rig(folder, postgres, [{}] * NODES, sentinel=options.sentinel, released=options.upgrade)
    faults = Faults(rig, report, random.Random(options.seed))
    # Enough regulars for a long run, since only a pair's first eight games are rated.
    crowd = Crowd(
        rig.hall,
        options.games,
        seed=options.seed,
        think_ms=options.think_ms,
        kinds=LANES,
        regulars=10,
    )
    crowd.upgrading = options.upgrade
    tournaments = Tournaments(
        rig, crowd, options.tournaments, seed=options.seed, think_ms=options.think_ms
    )
    problems, loads, passed, began = [], [], False, time.monotonic()

    def note_problem(problem):
        problems.append(problem)
        print(f"PROBLEM: {problem}", flush=True)

    if options.keep_going:
        crowd.complain = note_problem
    masters = Masters(
        rig.hall,
        options.clans,
        complain=crowd.complain,
        totals=crowd.totals,
        seed=options.seed,
        think_ms=options.think_ms,
    )
    try:
        async with rig, crowd, tournaments, masters:
            await inject_all(options, faults, crowd, report, loads)
        passed = not problems
    finally:
        report.checked.update(crowd.totals)
        if crowd.overcharges:
            seconds = [each / 1000 for each in crowd.overcharges]
            report.times["any move: its clock was charged beyond what its player took"] = seconds
        flags = [flag for flag in ("sentinel", "upgrade") if getattr(options, flag)]
        name = ", ".join([f"seed {options.seed}", *flags])
        report.end_run(name, passed, time.monotonic() - began, loads)
    return passed


def positive(text):
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.soak", description=__doc__)
    add = parser.add_argument
    add("--faults", type=positive, default=100, help="how many to inject")
    add("--seed", type=int, default=1, help="picks faults, victims and moves")
    add("--only", nargs="+", choices=FAULTS, default=list(FAULTS), help="the kinds to inject")
    add("--long-every", type=positive, default=80, help=f"one in so many lasts {LONG_SECONDS} s")
    add("--sentinel", action="store_true", help="find Redis through Sentinel")
    add("--upgrade", action="store_true", help="begin on the release, and upgrade node by node")
    add("--games", type=positive, default=len(LANES), help="how many run at once")
    add("--tournaments", type=int, default=3, help="how many run at once, beside those games")
    add("--clans", type=int, default=3, help="how many pairs of dragon masters play at once")
    add("--think-ms", type=positive, default=400, help="a player's mean pause")
    add("--keep-going", action="store_true", help="if a game fails its check, fail at the end")
    add("--save", type=Path, metavar="FILE", help="for `python -m tests.faults.report`")
    return parser.parse_args()


def main():
    options, report = parse_options(), Report()
    # A shell starts a background job with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    folder = Path(tempfile.mkdtemp(prefix="wyrmhall-soak-"))
    print(f"The nodes' logs are in {folder}, which is kept if the run fails.", flush=True)
    release.compile_packages(release.ROOT)
    # The links run in this process, so its pauses would delay every node.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        with Postgres() as postgres:
            passed = uvloop.run(run(options, folder, postgres, report))
    finally:
        if options.save:
            report.save(options.save)
        print(f"\n{report}", flush=True)
    if not passed:
        sys.exit(1)
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
