"""Stores what a step has decided, provided that the grounds for it still hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.tournaments.changes import add_note, as_json, lock, set_ended, set_head
from wyrmhall.features.tournaments.loading import head_of
from wyrmhall.features.tournaments.model import Game, Line
from wyrmhall.features.tournaments.records import Head, Note, Record
from wyrmhall.features.tournaments.running.actions import KnockOut
from wyrmhall.features.tournaments.running.news import News
from wyrmhall.features.tournaments.running.notices import Notices
from wyrmhall.features.tournaments.running.rows import Outdated, set_states
from wyrmhall.features.tournaments.schema import entrants, games, notes
from wyrmhall.features.tournaments.settling import settle, write_places
from wyrmhall.store.prepared import Prepared
from wyrmhall_protocol.fields import DAY_MS

_INSERT_GAMES = Prepared(insert(games))


class Grounds(NamedTuple):
    """What a decision was made from."""

    last_note: int
    record: Record


def last_note(connection: Connection, tournament: str) -> int:
    latest = select(func.max(notes.c.number)).where(notes.c.tournament == tournament)
    return connection.scalar(latest) or 0


@dataclass(frozen=True, slots=True)
class Progress:
    clock: Clock
    notices: Notices
    news: News

    def add_games(self, connection: Connection, grounds: Grounds, new: Sequence[Game]) -> None:
        head, now = _lock_if_current(connection, grounds), self.clock.now()
        _require_no_withdrawal(connection, grounds.record, new)
        due_at = now + head.terms.round_ms
        _insert_games(connection, head.id, new, now, due_at)
        if head.terms.rules.format != "arena":
            set_head(connection, head.id, ends_at=due_at)

    def begin_round(
        self, connection: Connection, grounds: Grounds, new: Sequence[Game], *, insist: bool
    ) -> None:
        """With `insist`, someone who has withdrawn meanwhile stays paired, and forfeits."""
        head, now = _lock_if_current(connection, grounds), self.clock.now()
        if not insist:
            _require_no_withdrawal(connection, grounds.record, new)
        number, ends_at = head.round + 1, _end_of_next_round(head, now)
        _insert_games(connection, head.id, new, now, ends_at)
        set_head(connection, head.id, round=number, ends_at=ends_at, next_round_at=None)
        too_late = entrants.c.number > max(grounds.record.entrants)
        latecomers = update(entrants).where(entrants.c.tournament == head.id, too_late)
        connection.execute(latecomers.values(first_round=number + 1))
        if head.terms.needs_check_in:
            self.news.publish(connection, head.id, "round")

    def take_break(self, connection: Connection, grounds: Grounds, until: int) -> None:
        head = _lock_if_current(connection, grounds)
        # The next window is counted from the end of this one.
        ends_at = head.ends_at if head.terms.window_days else None
        set_head(connection, head.id, next_round_at=until, ends_at=ends_at)

    def knock_out(self, connection: Connection, grounds: Grounds, action: KnockOut) -> None:
        head, players = _lock_if_current(connection, grounds), grounds.record.players
        set_states(connection, head.id, action.out, "active", "out")
        set_states(connection, head.id, action.back, "out", "active")
        users = [user for each in (*action.out, *action.back) for user in players[each]]
        self.notices.changed_after(connection, users)

    def finish(
        self, connection: Connection, grounds: Grounds, lines: Sequence[Line], reason: str | None
    ) -> None:
        head, now = _lock_if_current(connection, grounds), self.clock.now()
        set_ended(connection, head.id, "finished", now, ends_at=None, next_round_at=None)
        if reason:
            add_note(connection, head.id, Note("ended", now, text=reason))
        if head.version == grounds.record.head.version + 1:
            write_places(connection, grounds.record, lines, now)
        else:
            settle(connection, head.id)
        self.news.publish(connection, head.id, "finished")

    def call_off(self, connection: Connection, grounds: Grounds, reason: str) -> None:
        head, now = _lock_if_current(connection, grounds), self.clock.now()
        set_ended(connection, head.id, "cancelled", now)
        add_note(connection, head.id, Note("ended", now, text=reason))


def _lock_if_current(connection: Connection, grounds: Grounds) -> Head:
    """Refuse a decision that another step or an organiser has overtaken.

    The version would be too strict a test: results and entries would starve a busy tournament.
    All that an organiser does leaves a note.
    """
    seen = grounds.record.head
    lock(connection, seen.id)
    head = head_of(connection, seen.id)
    paired = connection.scalar(select(func.count()).where(games.c.tournament == seen.id))
    now = head.status, head.round, head.next_round_at, paired, last_note(connection, seen.id)
    then = "running", seen.round, seen.next_round_at, len(grounds.record.games), grounds.last_note
    if now != then:
        raise Outdated
    return head


def _require_no_withdrawal(connection: Connection, record: Record, new: Sequence[Game]) -> None:
    paired = {side for game in new for side in game.sides}
    away = entrants.c.tournament == record.head.id, entrants.c.state != "active"
    for number in connection.scalars(select(entrants.c.number).where(*away)).all():
        if number in paired and record.entrants[number].state == "active":
            raise Outdated


def _end_of_next_round(head: Head, now: int) -> int:
    """Windows close at fixed intervals, but a round that opens late gets half a window."""
    if window_ms := head.terms.window_days * DAY_MS:
        return max((head.ends_at or now) + window_ms, now + window_ms // 2)
    return now + head.terms.round_ms


def _insert_games(
    connection: Connection, tournament: str, new: Sequence[Game], now: int, due_at: int
) -> None:
    shared = {"tournament": tournament, "present": "[]", "attempts": 0, "corrected": False}
    rows = [
        {
            "round": game.round,
            "board": game.board,
            "number": game.number,
            "sides": as_json(game.sides),
            "places": game.places and as_json(game.places),
            "paired_at": now,
            "due_at": due_at,
            "ended_at": game.places and now,
            **shared,
        }
        for game in new
    ]
    _INSERT_GAMES.run(connection, rows)
