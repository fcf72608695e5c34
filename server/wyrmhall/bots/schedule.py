"""Decides which job runs next. It starts nothing, and reads no clock."""

import asyncio
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["bot", "hint", "replay"]

MAX_WAITING: dict[Kind, int] = {"bot": 4096, "hint": 64, "replay": 32}
"""For each game."""

MAX_STRIKES = 3


@dataclass(eq=False, slots=True)
class Job:
    kind: Kind
    game: str
    table: str
    outcome: asyncio.Future[Any]
    call: bytes = b""


@dataclass(slots=True)
class _Lane:
    """One game's jobs of one kind."""

    kind: Kind
    waiting: dict[Job, None] = field(default_factory=dict)
    running: set[Job] = field(default_factory=set)
    slow: set[Job] = field(default_factory=set)
    strikes: int = 0
    """How many of its jobs in a row have hung or crashed."""
    used: float = 0.0
    """The seconds for which it has held places. The lane that has had least goes first."""

    @property
    def suspect(self) -> bool:
        return bool(self.slow or self.strikes)


class Schedule:
    """Shares a number of places between the kinds of job, and each kind's share between games.

    A slow job gives up its place and runs on. The jobs of a suspect lane take none, so that no
    other lane waits for them. No lane runs more than one job beyond the number of places.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._placed: set[Job] = set()
        self._lanes: dict[tuple[Kind, str], _Lane] = {}
        self._least_used = 0.0

    @property
    def free_places(self) -> int:
        return self._places - len(self._placed)

    @property
    def thinking(self) -> int:
        """How many bots' moves and hints have a place or wait for one."""
        lanes = [each for each in self._lanes.values() if each.kind != "replay"]
        return sum(len(each.waiting) + len(each.running) for each in lanes if not each.suspect)

    def has_place(self, job: Job) -> bool:
        return job in self._placed

    def add(self, job: Job) -> bool:
        """Returns false if too many are waiting."""
        lane = self._lanes.setdefault((job.kind, job.game), _Lane(job.kind))
        if len(lane.waiting) >= MAX_WAITING[job.kind]:
            return False
        # A lane saves nothing up while it is idle.
        lane.used = max(lane.used, self._least_used)
        lane.waiting[job] = None
        return True

    def withdraw(self, job: Job) -> None:
        self._lane(job).waiting.pop(job, None)

    def start_next(self) -> Job | None:
        ready = [lane for lane in self._lanes.values() if self._may_start(lane)]
        if not ready:
            return None
        lane = min(ready, key=lambda lane: lane.used)
        job = next(iter(lane.waiting))
        del lane.waiting[job]
        lane.running.add(job)
        if not lane.suspect:
            self._placed.add(job)
            self._least_used = max(self._least_used, lane.used)
        return job

    def take_hopeless(self) -> list[Job]:
        """A lane that keeps failing tries one job at a time. These would wait for that one."""
        jobs: list[Job] = []
        for lane in self._lanes.values():
            if lane.strikes >= MAX_STRIKES and lane.running:
                jobs += lane.waiting
                lane.waiting.clear()
        return jobs

    def mark_slow(self, job: Job, seconds: float) -> None:
        self._lane(job).slow.add(job)
        self._free_place(job, seconds)

    def finish(self, job: Job, seconds: float, *, strike: bool) -> None:
        lane = self._lane(job)
        self._free_place(job, seconds)
        lane.running.remove(job)
        lane.slow.discard(job)
        lane.strikes = lane.strikes + 1 if strike else 0

    def _lane(self, job: Job) -> _Lane:
        return self._lanes[job.kind, job.game]

    def _may_start(self, lane: _Lane) -> bool:
        most = 1 if lane.strikes >= MAX_STRIKES else self._places + 1
        return bool(
            lane.waiting and len(lane.running) < most and (lane.suspect or self.free_places)
        )

    def _free_place(self, job: Job, seconds: float) -> None:
        if job in self._placed:
            self._placed.remove(job)
            kin = [each for each in self._lanes.values() if each.kind == job.kind]
            # The games that want this kind's share divide it between them.
            self._lane(job).used += seconds * sum(
                bool(each.waiting or each.running) for each in kin
            )
