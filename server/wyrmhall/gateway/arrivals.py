"""Paces the work of clients who arrive in a crowd, so that running games keep their speed."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import IntEnum
from typing import NamedTuple

from prometheus_client import Gauge

from wyrmhall.clock import Clock
from wyrmhall.gateway.viewers.viewer import Viewer
from wyrmhall.trouble import unavailable
from wyrmhall_protocol.errors import Refusal

MAX_WAITING = 10_000
"""For each rank, so that newcomers cannot take the players' places."""
MAX_WAIT_MS = 5_000
"""With the handshake's wait it is under the SDKs' 10 s, so nobody is served as they give up."""
URGENT_MS, URGENT_AT_ONCE = 3_000, 64
"""Returning users who have waited this long go first, which costs less than their next try."""
FEWEST_AT_ONCE, MOST_AT_ONCE = 4, 32
HOLD_MS = 250
"""A turn that lasts longer waits for something else, such as a frozen node, and stops counting."""
CROWD_MS = 500
CHECK_MS = 20
"""Between checks while anyone waits. A check that is this late shows an overloaded event loop."""

_WAITING = Gauge("wyrmhall_arrivals_waiting", "Requests of `hello` and `watch` waiting for a turn")


def too_many_arrivals() -> Refusal:
    return unavailable("busy", "too many people are connecting; try again")


class Rank(IntEnum):
    """The order of service."""

    RESUMING = 0
    """The first watches of a client that has been let in. They wait as long as it takes."""
    PLAYER = 1
    """The `hello` of a user with a running game."""
    RETURNING = 2
    """Any other `hello` with a valid token."""
    OTHER = 3
    """New guests, and later watches."""


class _Waiter(NamedTuple):
    viewer: Viewer
    since: float
    called: asyncio.Future[bool]
    """True when its turn has come, and false when it has been dropped."""


class Arrivals:
    """Serves a few arrivals at once: fewer while the event loop lags, and more when it does not."""

    def __init__(self, clock: Clock, on_crowd: Callable[[], None]) -> None:
        """`on_crowd` is called again and again while anyone has to wait long."""
        self._clock = clock
        self._on_crowd = on_crowd
        self._loop = asyncio.get_running_loop()
        self._lines: list[deque[_Waiter]] = [deque() for _ in Rank]
        self._turns: dict[_Waiter, float] = {}
        """Who is being served, and since when."""
        self._at_once = MOST_AT_ONCE // 2
        self._check_due: float | None = None
        _WAITING.set_function(lambda: sum(map(len, self._lines)))

    @asynccontextmanager
    async def turn(self, viewer: Viewer, rank: Rank) -> AsyncIterator[bool]:
        """Wait for a turn, and say whether that took any waiting."""
        line = self._lines[rank]
        if len(line) >= MAX_WAITING:
            raise too_many_arrivals()
        waiter = _Waiter(viewer, self._clock.monotonic(), self._loop.create_future())
        line.append(waiter)
        self._call_next()
        if waits := not waiter.called.done():
            self._plan_check()
        try:
            called = await waiter.called
            if viewer.closed:
                raise unavailable("disconnected", "the connection has closed")
            if not called:
                raise too_many_arrivals()
            yield waits
        finally:
            # Not at once, or turns that never wait could all run in one pass of the event loop.
            self._loop.call_soon(self._end_turn, waiter)

    def _end_turn(self, waiter: _Waiter) -> None:
        self._turns.pop(waiter, None)
        self._call_next()

    def _call_next(self) -> None:
        now = self._clock.monotonic()
        for rank in (Rank.PLAYER, Rank.RETURNING):
            self._call_from(rank, now, URGENT_MS, URGENT_AT_ONCE)
        for rank in Rank:
            self._call_from(rank, now, 0, self._at_once)

    def _call_from(self, rank: Rank, now: float, least_wait_ms: int, at_once: int) -> None:
        line = self._lines[rank]
        while line and (first := line[0]).since <= now - least_wait_ms / 1000:
            overdue = rank is not Rank.RESUMING and now - first.since >= MAX_WAIT_MS / 1000
            dropped = overdue or first.viewer.closed
            if not dropped and len(self._turns) >= at_once:
                return
            line.popleft()
            if not first.called.cancelled():
                first.called.set_result(not dropped)
                if not dropped:
                    self._turns[first] = now

    def _plan_check(self) -> None:
        if self._check_due is None and any(self._lines):
            self._check_due = self._clock.monotonic() + CHECK_MS / 1000
            self._clock.call_later(CHECK_MS, self._check)

    def _check(self) -> None:
        now, due, self._check_due = self._clock.monotonic(), self._check_due, None
        if due is not None and now - due >= CHECK_MS / 1000:
            self._at_once = max(FEWEST_AT_ONCE, self._at_once // 2)
        else:
            self._at_once = min(MOST_AT_ONCE, self._at_once + 1)
        self._turns = {each: at for each, at in self._turns.items() if now - at < HOLD_MS / 1000}
        if any(line and now - line[0].since >= CROWD_MS / 1000 for line in self._lines):
            self._on_crowd()
        self._call_next()
        self._plan_check()
