"""Each fault: how it is made, what must hold while it lasts, and how it ends."""

import asyncio
from functools import partial

from tests.faults.client import now_ms
from tests.faults.hall import eventually
from tests.faults.witnesses import Witnesses, handshake_status

SLOW_SECONDS = 2
DELAYS = {"redis": (0.05, 0.2), "database": (0.1, 0.5)}
"""The least and most seconds that a slow link takes, in each direction.

A prompt and its move can take six of Redis's delays, which must fit the clock check's margin.
"""


class Faults:
    """A fault lasts until all that must hold has been seen, and for `seconds` at least."""

    def __init__(self, rig, report, chance):
        self._rig, self._hall, self._report, self._chance = rig, rig.hall, report, chance

    async def prepare(self, victim=None):
        """Place the witnesses of the next fault."""
        victim = victim or self._chance.choice(self._rig.outdated or self._hall.nodes)
        others = [node for node in self._hall.nodes if node is not victim]
        self._chance.shuffle(others)
        witnesses = Witnesses(self._rig, self._report, victim, others)
        await witnesses.take_places()
        return witnesses

    async def inject(self, fault, witnesses, **details):
        async with asyncio.TaskGroup() as group:
            # The fault strikes before this task first runs.
            group.create_task(witnesses.get_ready())
            await fault(self, witnesses, **details)
        await witnesses.leave()
        self._report.faults[witnesses.fault] += 1

    # A node is lost

    async def kill(self, witnesses):
        witnesses.begin("SIGKILL")
        self._hall.kill(witnesses.victim)
        await _others_take_over(witnesses, witnesses.move())
        await self._hall.start(witnesses.victim)

    async def freeze(self, witnesses, seconds=0):
        witnesses.begin("SIGSTOP")
        self._hall.freeze(witnesses.victim)
        await _others_take_over(witnesses, witnesses.move(), self._give_up_on(witnesses.victim))
        await _last(witnesses, seconds)
        await self._hall.resume(witnesses.victim)

    async def _give_up_on(self, node):
        """Half its clients tire of the silence. The rest are still there when it wakes."""
        await asyncio.sleep(self._chance.uniform(0, 2))
        for client in self._hall.clients_of(node)[::2]:
            client.cut()

    async def terminate(self, witnesses, name="SIGTERM"):
        async def stop():
            assert await self._hall.terminate(witnesses.victim) == 0, "SIGTERM must end in status 0"
            witnesses.note("its process has exited")
            # Sent any sooner, the move could be played before the table is handed over.
            await witnesses.move("after that, a move is confirmed at its table")

        witnesses.begin(name)
        await _others_take_over(witnesses, stop())
        await self._hall.start(witnesses.victim)

    async def upgrade(self, witnesses):
        self._rig.upgrade(witnesses.victim)
        await self.terminate(witnesses, "upgrade")

    # A link fails

    async def partition(self, witnesses, causes, seconds=0, black_hole=None, resume=None):
        """`causes` names the victim's links that fail. Chance decides the details left out."""
        black_hole, resume = self._either(black_hole), self._either(resume)
        links = [self._rig.links[witnesses.victim][cause] for cause in causes]
        witnesses.begin(f"{' and '.join(causes)} {'black-holed' if black_hole else 'refused'}")
        for link in links:
            link.black_hole() if black_hole else link.refuse()
        await _together(
            witnesses.move(),
            witnesses.sent_away(),
            witnesses.cause_is_named(causes),
            witnesses.newcomers_are_matched(),
        )
        await _last(witnesses, seconds)
        witnesses.kept_socket()
        healed_at = now_ms()
        for link in links:
            link.heal(resume=resume)
        await self._serving(witnesses.victim)
        dead = " (dead sockets)" if black_hole and not resume else ""
        self._report.note(f"{witnesses.fault}: from healing until it serves{dead}", healed_at)

    async def slow(self, witnesses, cause, seconds=SLOW_SECONDS):
        nodes = self._hall.nodes if self._chance.random() < 0.25 else [witnesses.victim]
        links = [self._rig.links[node][cause] for node in nodes]
        delay = self._chance.uniform(*DELAYS[cause])
        witnesses.begin(f"{cause} slow")
        for link in links:
            link.slow(delay)
        await _together(witnesses.move(), _last(witnesses, seconds))
        for link in links:
            link.heal()
        await self._serving(*nodes)

    async def reset_clients(self, witnesses):
        """All of a node's sockets break at once, as when a proxy in front of it restarts."""
        witnesses.begin("clients reset")
        for client in self._hall.clients_of(witnesses.victim):
            client.cut()
        await witnesses.move()
        witnesses.kept_socket()

    # A service fails

    async def restart(self, witnesses, cause, seconds=None):
        """No node is fit, so every node must keep its clients."""
        service = self._rig.redis if cause == "redis" else self._rig.postgres
        witnesses.begin(f"{cause} restart")
        await asyncio.to_thread(service.stop)
        await _together(*(self._hall.reports(node, [cause]) for node in self._hall.nodes))
        async with asyncio.TaskGroup() as group:
            group.create_task(witnesses.move("from its launch, a waiting move is confirmed"))
            await _last(witnesses, seconds or self._chance.uniform(0, 3))
            witnesses.kept_socket()
            witnesses.begin(witnesses.fault)
            await asyncio.to_thread(service.start)
            witnesses.note("from its launch, the service answers")
        await self._serving(*self._hall.nodes)

    async def fail_over(self, witnesses, crash=None):
        crash = self._either(crash)
        how = "by Sentinel" if self._rig.redis.sentinel else "by address"
        await asyncio.to_thread(self._rig.redis.await_replica)
        witnesses.begin(f"failover {how}, primary {'killed' if crash else 'demoted'}")
        await self._rig.fail_over(crash=crash)
        witnesses.note("the replica is the primary")
        await _together(witnesses.move("a move is confirmed"), witnesses.newcomers_are_matched())
        await self._serving(*self._hall.nodes)
        witnesses.note("every node serves")

    def _either(self, choice):
        return self._chance.random() < 0.5 if choice is None else choice

    async def _serving(self, *nodes):
        async def serves(node):
            return not await self._hall.failing(node) and await handshake_status(node) == 101

        for node in nodes:
            await eventually(partial(serves, node), f"{node.folder.name} to serve again")


async def _others_take_over(witnesses, *meanwhile):
    await _together(*meanwhile, witnesses.user_goes_offline())
    await witnesses.deserted_table_is_taken_over()
    witnesses.kept_socket()


async def _last(witnesses, seconds):
    await asyncio.sleep(seconds - (now_ms() - witnesses.began) / 1000)


async def _together(*steps):
    async with asyncio.TaskGroup() as group:
        for step in steps:
            group.create_task(step)


FAULTS = {
    "kill": Faults.kill,
    "freeze": Faults.freeze,
    "sigterm": Faults.terminate,
    "restart-redis": partial(Faults.restart, cause="redis"),
    "restart-postgres": partial(Faults.restart, cause="database"),
    "cut-redis": partial(Faults.partition, causes=["redis"]),
    "cut-postgres": partial(Faults.partition, causes=["database"]),
    "cut-both": partial(Faults.partition, causes=["redis", "database"]),
    "slow-redis": partial(Faults.slow, cause="redis"),
    "slow-postgres": partial(Faults.slow, cause="database"),
    "failover": Faults.fail_over,
    "reset-clients": Faults.reset_clients,
}
MAY_BE_LONG = {name for name in FAULTS if name.startswith(("freeze", "restart", "cut"))}
