"""How a tournament is changed: one transaction at a time, each followed by a step."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, func, insert, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.tournaments.loading import head_of
from wyrmhall.features.tournaments.records import Head, Note
from wyrmhall.features.tournaments.schema import notes, tournaments
from wyrmhall.store.timers import Timers

STEP = "tournaments.step"
"""The timer that moves a tournament on. Its key is the tournament's id."""


@dataclass(frozen=True, slots=True)
class Changes:
    clock: Clock
    timers: Timers

    def begin(self, connection: Connection, tournament: str) -> Head:
        """Lock a tournament until the commit. Call it before changing any of its rows."""
        self.timers.set(connection, STEP, tournament, self.clock.now())
        set_head(connection, tournament, version=tournaments.c.version + 1)
        return head_of(connection, tournament)


def set_head(connection: Connection, tournament: str, **values: Any) -> None:
    connection.execute(update(tournaments).where(tournaments.c.id == tournament).values(values))


def add_note(connection: Connection, tournament: str, note: Note, key: str | None = None) -> int:
    """Returns its number."""
    last = select(func.max(notes.c.number)).where(notes.c.tournament == tournament)
    number: int = (connection.scalar(last) or 0) + 1
    row = {"tournament": tournament, "number": number, "key": key}
    connection.execute(insert(notes).values(note=msgspec.json.encode(note), **row))
    return number


def as_json(numbers: Iterable[int]) -> str:
    return msgspec.json.encode(list(numbers)).decode()
