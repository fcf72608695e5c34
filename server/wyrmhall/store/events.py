"""Stored events: how one part of the server hears of what another has done."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from sqlalchemy import Connection

from wyrmhall.background import Background
from wyrmhall.clock import Clock
from wyrmhall.ids import unguessable
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.scheduler import RETRY_MS, Effect, Scheduler, Work

E = TypeVar("E", bound=msgspec.Struct)

_PATIENCE_SECONDS = 1.0
"""How long the publisher waits for the handlers, so that their effects usually come first."""


@dataclass(frozen=True, slots=True)
class EventHandler(Generic[E]):
    name: str
    """Stored with each event that waits for this handler, so it must not change."""
    event: type[E]
    handle: Callable[[E], Awaitable[Effect]]
    when: Callable[[E], bool] = lambda _: True
    """Which events it wants. It is asked as one is published, and the others cost no row."""


class Events:
    def __init__(self, scheduler: Scheduler, clock: Clock, background: Background) -> None:
        self._scheduler = scheduler
        self._clock = clock
        self._background = background
        self._handlers: defaultdict[type, list[EventHandler[Any]]] = defaultdict(list)

    def subscribe(self, handler: EventHandler[E]) -> None:
        decode = msgspec.json.Decoder(handler.event).decode
        self._scheduler.register(handler.name, lambda work: handler.handle(decode(work.payload)))
        self._handlers[handler.event].append(handler)

    def publish(self, connection: Connection, event: msgspec.Struct) -> list[Work]:
        """Store an event in the transaction that makes it true. Then pass the result to `deliver`.

        The rows begin as claimed by this node. If it dies, another finds them at their retry.
        """
        retry_at = self._clock.now() + RETRY_MS
        pending = [
            Work(handler.name, unguessable(), retry_at, msgspec.json.encode(event), attempts=1)
            for handler in self._handlers.get(type(event), ())
            if handler.when(event)
        ]
        for work in pending:
            self._scheduler.put(connection, work)
        return pending

    def emit(self, connection: Connection, event: msgspec.Struct) -> None:
        """Publish an event, and run its handlers after the commit without waiting for them."""
        if pending := self.publish(connection, event):
            after_commit(connection, lambda: self._background.spawn(self.deliver(pending)))

    async def deliver(self, pending: Sequence[Work]) -> None:
        """Run the handlers now. One that is slow goes on in the background."""
        if runs := [self._background.spawn(self._scheduler.run(work)) for work in pending]:
            await asyncio.wait(runs, timeout=_PATIENCE_SECONDS)
