"""Runs each tournament's steps in a task of its own, one at a time and on one node."""

import logging
from collections.abc import Awaitable, Callable

from wyrmhall import metrics
from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.cluster import Cluster
from wyrmhall.cluster.messages import Message
from wyrmhall.features.tournaments.changes import STEP
from wyrmhall.store.scheduler import RETRY_MS, Effect
from wyrmhall.store.timers import Timers
from wyrmhall_protocol.errors import Refusal

_LONGEST_BACKOFF_MS = 10_000

log = logging.getLogger(__name__)


class Nudge(Message, tag="TournamentNudge"):
    tournament: str


class Stepper:
    """The lease only saves work. Steps are safe on two nodes at once."""

    def __init__(
        self,
        clock: Clock,
        background: Background,
        timers: Timers,
        cluster: Cluster,
        step: Callable[[str], Awaitable[None]],
    ) -> None:
        self._clock = clock
        self._background = background
        self._timers = timers
        self._cluster = cluster
        self._step = step
        self._busy: set[str] = set()
        self._wanted: set[str] = set()
        """The tournaments that have been nudged since their current step began."""

    def nudge(self, tournament: str) -> None:
        self._wanted.add(tournament)
        if tournament not in self._busy:
            self._busy.add(tournament)
            self._background.spawn(self._run(tournament))

    def on_nudge(self, message: Nudge) -> None:
        self.nudge(message.tournament)

    async def on_timer(self, tournament: str) -> Effect:
        """The timer fires again and again until a step finishes, on any node, and moves it."""
        self.nudge(tournament)
        again = self._clock.now() + RETRY_MS
        return lambda connection: self._timers.set(connection, STEP, tournament, again)

    async def _run(self, tournament: str) -> None:
        failures = 0
        try:
            while tournament in self._wanted:
                self._wanted.remove(tournament)
                if await self._try_step(tournament):
                    failures = 0
                else:
                    failures += 1
                    await self._clock.sleep(min(failures * RETRY_MS, _LONGEST_BACKOFF_MS))
                    self._wanted.add(tournament)
        finally:
            self._busy.remove(tournament)

    async def _try_step(self, tournament: str) -> bool:
        lease = f"tournament:{tournament}"
        try:
            if (owner := await self._cluster.claim(lease)) != self._cluster.node:
                self._cluster.send(owner, Nudge(tournament))
                return True
            try:
                await self._step(tournament)
            finally:
                self._cluster.release(lease)
        except Refusal as refusal:
            log.warning("tournament %s will be tried again: %s", tournament, refusal)
        except Exception:
            log.exception("a step of tournament %s failed, and will be tried again", tournament)
        else:
            return True
        metrics.HANDLER_FAILURES.labels(STEP).inc()
        return False
