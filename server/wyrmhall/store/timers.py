"""Stored timers: work that one node does when its time comes, even after a restart."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from sqlalchemy import Connection, delete

from wyrmhall.store.scheduler import Effect, Scheduler, Work, scheduled


@dataclass(frozen=True, slots=True)
class Timer:
    """Runs once for each key for which it has been set, and is given that key."""

    name: str
    """Stored with each setting of the timer, so it must not change."""
    run: Callable[[str], Awaitable[Effect]]


@dataclass(frozen=True, slots=True)
class RepeatingTimer:
    """Runs when a node starts, and then at each interval on one node of the service."""

    name: str
    every_ms: int
    run: Callable[[], Awaitable[None]]


class Timers:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler

    def register(self, timer: Timer | RepeatingTimer) -> None:
        if isinstance(timer, Timer):
            self._scheduler.register(timer.name, lambda work: timer.run(work.key))
        else:
            self._scheduler.register(timer.name, lambda _: timer.run(), timer.every_ms)

    def set(self, connection: Connection, name: str, key: str, at: int) -> None:
        """Set a timer in the caller's transaction. Setting the same key again moves it.

        Call this before changing any row that the timer's effect changes. The timer locks its own
        row first, so the other order could deadlock.
        """
        self._scheduler.put(connection, Work(name, key, at))

    def cancel(self, connection: Connection, name: str, key: str) -> None:
        """Remove a timer. If it is running, its effect is dropped."""
        connection.execute(
            delete(scheduled).where(scheduled.c.handler == name, scheduled.c.key == key)
        )
