"""How a tournament is changed: one transaction at a time, each followed by a step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    func,
    insert,
    literal_column,
    select,
    update,
)

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.features.tournaments.loading import head_of
from wyrmhall.features.tournaments.model import Game
from wyrmhall.features.tournaments.records import Head, Note
from wyrmhall.features.tournaments.schema import clan_events, games, notes, tournaments
from wyrmhall.health.uptime import downtime_after
from wyrmhall.store.after_commit import after_commit
from wyrmhall.store.prepared import Prepared
from wyrmhall.store.timers import Timers
from wyrmhall_protocol.topics.tournaments import TournamentStatus

STEP = "tournaments.step"
"""The timer that moves a tournament on. Its key is the tournament's id."""
_GATHERING_MS = 5 * MINUTE_MS
"""The longest that players get to come back, if the start fell in an outage."""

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
        """Lock a tournament until the commit. Call it before changing any of its rows.

        It first gives back the time of any outage, so that no change sees a deadline too early.
        """
        lock(connection, tournament)
        head = _after_outages(connection, head_of(connection, tournament))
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


def _after_outages(connection: Connection, head: Head) -> Head:
    if head.outages_from is None:
        return head
    ms, until = downtime_after(connection, head.outages_from)
    if not ms:
        return head
    postpone(connection, head.id, ms, until)
    if head.status == "waiting" and head.starts_at is not None and head.starts_at <= until:
        set_head(connection, head.id, starts_at=until + min(ms, _GATHERING_MS))
    return head_of(connection, head.id)


def postpone(connection: Connection, tournament: str, ms: int, until: int) -> None:
    """Move every deadline on by the length of a pause or an outage, which lasted `until` then."""
    later = {name: tournaments.c[name] + ms for name in ("ends_at", "next_round_at")}
    set_head(connection, tournament, excused_until=until, **later)
    unfinished = games.c.tournament == tournament, games.c.places.is_(None)
    times = {name: games.c[name] + ms for name in ("paired_at", "due_at")}
    connection.execute(update(games).where(*unfinished).values(times))


def set_head(connection: Connection, tournament: str, **values: Any) -> None:
    connection.execute(update(tournaments).where(tournaments.c.id == tournament).values(values))


def set_ended(
    connection: Connection, tournament: str, status: TournamentStatus, at: int, **values: Any
) -> None:
    """Its clans' lists go by their own copy of the time, so the two are written together."""
    set_head(connection, tournament, status=status, ended_at=at, **values)
    clans = update(clan_events).where(clan_events.c.tournament == tournament)
    connection.execute(clans.values(ended_at=at))


def is_game(tournament: str, game: Game) -> ColumnElement[bool]:
    own = games.c.tournament == tournament
    return (
        own
        & (games.c.round == game.round)
        & (games.c.board == game.board)
        & (games.c.number == game.number)
    )


def set_game(connection: Connection, tournament: str, game: Game, **values: Any) -> None:
    connection.execute(update(games).where(is_game(tournament, game)).values(values))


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
