"""How a tournament is changed: one transaction at a time, each followed by a step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import Connection, bindparam, func, insert, literal_column, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.tournaments.loading import head_of
from wyrmhall.features.tournaments.records import Head, Note
from wyrmhall.features.tournaments.schema import games, notes, tournaments
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.prepared import Prepared
from wyrmhall.store.timers import Timers
from wyrmhall_protocol.topics.tournaments import TournamentStatus

STEP = "tournaments.step"
"""The timer that moves a tournament on. Its key is the tournament's id."""

_RAISE_VERSION = Prepared(
    update(tournaments)
    .where(tournaments.c.id == bindparam("tournament"))
    .values(version=tournaments.c.version + literal_column("1"))
    .returning(tournaments.c.status)
)


@dataclass(frozen=True, slots=True)
class Changes:
    clock: Clock
    timers: Timers
    nudge: Callable[[str], None] = lambda _: None
    """Takes a step after the commit. Without it, the step waits for the timer's next tick."""

    def begin(self, connection: Connection, tournament: str) -> Head:
        """Lock a tournament until the commit. Call it before changing any of its rows."""
        lock(connection, tournament)
        head = head_of(connection, tournament)
        self.wake(connection, tournament)
        return head

    def wake(self, connection: Connection, tournament: str) -> None:
        """Have a step follow this transaction, which must hold the tournament's lock."""
        self.timers.set(connection, STEP, tournament, self.clock.now())
        after_commit(connection, partial(self.nudge, tournament))


def lock(connection: Connection, tournament: str) -> TournamentStatus | None:
    """Like `Changes.begin`, for a change that leaves a step nothing new to do."""
    status: TournamentStatus | None = _RAISE_VERSION.scalar(connection, {"tournament": tournament})
    return status


def postpone(connection: Connection, tournament: str, ms: int) -> None:
    """Move every deadline on by the length of a pause."""
    head = tournaments.c
    set_head(
        connection, tournament, ends_at=head.ends_at + ms, next_round_at=head.next_round_at + ms
    )
    unfinished = games.c.tournament == tournament, games.c.places.is_(None)
    connection.execute(update(games).where(*unfinished).values(due_at=games.c.due_at + ms))


def set_head(connection: Connection, tournament: str, **values: Any) -> None:
    connection.execute(update(tournaments).where(tournaments.c.id == tournament).values(values))


def add_note(connection: Connection, tournament: str, note: Note, key: str | None = None) -> int:
    """Returns its number."""
    last = select(func.max(notes.c.number)).where(notes.c.tournament == tournament)
    number: int = (connection.scalar(last) or 0) + 1
    author = note.by if note.text else None
    row = {"tournament": tournament, "number": number, "key": key, "author": author}
    connection.execute(insert(notes).values(note=msgspec.json.encode(note), **row))
    return number


def as_json(numbers: Iterable[int]) -> str:
    return msgspec.json.encode(list(numbers)).decode()
