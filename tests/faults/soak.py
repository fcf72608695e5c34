"""Injects faults into a real cluster while a checked crowd plays: `make soak ARGS=--help`."""

import argparse
import asyncio
import itertools
import os
import random
import shutil
import signal
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from tests.faults.client import Client, next_move, now_ms, seat_pair
from tests.faults.crowd import LONG_CLOCK, Crowd
from tests.faults.hall import Hall, eventually, journal
from tests.support.services import Postgres, Redis

FAULTS = ("kill", "freeze", "sigterm", "redis", "postgres")
NODES = 3


class Soak:
    def __init__(self, hall, services, chance):
        self.hall, self.services, self.chance = hall, services, chance
        self.times = defaultdict(list)

    async def inject(self, fault):
        victim, *others = self.chance.sample(self.hall.nodes, NODES)
        if fault in self.services:
            await self._restart_service(fault, others)
        else:
            await self._lose_node(fault, victim, others[0])
        await self._match_newcomers(others)

    def _note(self, what, since, until=None):
        self.times[what].append(((until or now_ms()) - since) / 1000)

    async def _lose_node(self, fault, victim, other):
        """Times two tables with a running clock that the victim owns, and a user on it alone."""
        hall = self.hall
        pair, onlooker = [Client(hall, victim), Client(hall, victim)], Client(hall, other)
        watched, unwatched = [await seat_pair(*pair, clock=LONG_CLOCK) for _ in range(2)]
        await onlooker.view(watched, lambda view: view.status == "playing")
        leaving = [client for client in hall.clients - {*pair} if client.node is victim]
        began = now_ms()

        async def strike():
            if fault == "kill":
                hall.kill(victim)
            elif fault == "freeze":
                hall.freeze(victim)
                # Some notice the silence and go elsewhere; the rest are there when it wakes.
                for client in leaving[::2]:
                    client.cut()
            else:
                assert await hall.terminate(victim) == 0, "SIGTERM must end in exit status 0"
                self._note("sigterm: process has exited", began)

        async def user_goes():
            async def offline():
                return not (await asker.ask("online", users=[pair[0].user["id"]]))["online"]

            asker = Client(hall, other)
            await eventually(offline, "the lost node's user to go")
            self._note(f"{fault}: the node's user is offline", began)
            await asker.close()

        await asyncio.gather(strike(), user_goes())
        seq, _ = await self._takeover(watched, began)
        await onlooker.view(watched, lambda view: view.seq >= seq)
        assert onlooker.sockets == 1, "a viewer on another node lost its socket"
        seen_at = next(sight.at for sight in onlooker.sights[watched] if sight.seq >= seq)
        self._note(f"{fault}: viewer on another node sees the takeover", began, seen_at)
        _, taken_at = await self._takeover(unwatched, began)
        self._note(f"{fault}: unwatched table is taken over", began, taken_at)
        await (hall.resume(victim) if fault == "freeze" else hall.start(victim))
        await self._clear(pair[0], [watched, unwatched], [*pair, onlooker])

    async def _takeover(self, table, since):
        """Its seq and time, read from the database, since asking a node would wake the table."""

        async def find():
            entries = await asyncio.to_thread(journal, self.hall.nodes[0], table)
            for seq, entry in enumerate(entries, 1):
                if entry["kind"] == "takeover" and entry["at"] >= since:
                    return seq, entry["at"]
            return None

        return await eventually(find, f"a takeover of table {table}")

    async def _restart_service(self, fault, nodes):
        pair, service = [Client(self.hall, node) for node in nodes], self.services[fault]
        table = await seat_pair(*pair, clock=LONG_CLOCK)
        player, request = await next_move(pair, table)
        await asyncio.to_thread(service.stop)
        await self.hall.all_report(["redis" if fault == "redis" else "database"])
        moving = asyncio.create_task(player.ask("move", **request))
        await asyncio.sleep(self.chance.uniform(0, 2))
        began = now_ms()
        await asyncio.gather(asyncio.to_thread(service.start), self._timed(moving, fault, began))
        await self.hall.all_report([])
        await self._clear(player, [table], pair)

    async def _timed(self, moving, fault, began):
        await moving
        self._note(f"{fault}: from its launch, a waiting move is confirmed", began)

    async def _match_newcomers(self, nodes):
        pair = [await Client(self.hall, node).connect() for node in nodes]
        await pair[0].ask("queue", game="dragonheart", seats=2)
        began = now_ms()
        await pair[1].ask("queue", game="dragonheart", seats=2)
        first, second = [await client.wire.push("matched") for client in pair]
        self._note("after any fault: two newcomers are matched", began)
        assert first["table"] == second["table"] and first["seat"] != second["seat"]
        for client in pair:
            await client.ask("ready", table=first["table"])
        await self._clear(pair[0], [first["table"]], pair)

    @staticmethod
    async def _clear(player, tables, clients):
        for table in tables:
            await player.ask("resign", table=table)
        await asyncio.gather(*(client.close() for client in clients))


async def run(options, folder, services):
    chance, injected, loads = random.Random(options.seed), Counter(), []
    # Shuffled in rounds, so that every kind gets its share of a short run too.
    plan = itertools.chain.from_iterable(
        chance.sample(FAULTS, len(FAULTS)) for _ in itertools.count()
    )
    shared = {"redis": services["redis"].new_url(), "database": services["postgres"].new_url()}
    hall, began = Hall(folder, [shared] * NODES), time.monotonic()
    soak = Soak(hall, services, chance)
    try:
        await hall.start()
        async with Crowd(
            hall, options.games, seed=options.seed, think_ms=options.think_ms
        ) as crowd:
            await crowd.progress(1)
            for number, fault in enumerate(itertools.islice(plan, options.faults), 1):
                await soak.inject(fault)
                await crowd.progress(1)
                injected[fault] += 1
                loads.append(os.getloadavg()[0])
                print(
                    f"{time.monotonic() - began:5.0f} s  fault {number}/{options.faults}: {fault:8}"
                    f"  checked {crowd.totals['games']} games, {crowd.totals['moves']} moves",
                    flush=True,
                )
    finally:
        await hall.close()
    print(f"\nPassed: seed {options.seed}, {time.monotonic() - began:.0f} s")
    print(f"Machine: {os.cpu_count()} cores, median load average {statistics.median(loads):.1f}")
    for title, counts in (("Faults", injected), ("Checked", crowd.totals)):
        print(f"{title}:", ", ".join(f"{count} {name}" for name, count in sorted(counts.items())))
    print(f"\n{'Seconds':56}{'count':>6}{'median':>8}{'worst':>8}")
    for what, times in sorted(soak.times.items()):
        print(f"{what:56}{len(times):6}{statistics.median(times):8.2f}{max(times):8.2f}")


def positive(text):
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return number


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults.soak", description=__doc__)
    parser.add_argument("--faults", type=positive, default=100, help="how many to inject")
    parser.add_argument("--seed", type=int, default=1, help="picks faults, victims and moves")
    parser.add_argument("--games", type=positive, default=18, help="how many run at once")
    parser.add_argument("--think-ms", type=positive, default=400, help="a player's mean pause")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    folder = Path(tempfile.mkdtemp(prefix="wyrmhall-soak-"))
    print(f"The nodes' logs are in {folder}, which is kept if the run fails.", flush=True)
    with Redis() as redis, Postgres() as postgres:
        asyncio.run(run(options, folder, {"redis": redis, "postgres": postgres}))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
