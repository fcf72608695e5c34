"""Works out which turns a table's index should hold.

A slow table's index always holds them. Any other holds a turn only once its player has gone or the
table sleeps, so that a live game pays nothing.
"""

from wyrmhall.match.match import Match
from wyrmhall.tables.index import Turn, Turns
from wyrmhall.tables.table import Table

_DRIFT_MS = 30_000
"""A deadline that has moved by less is not worth a write."""


def current_turns(table: Table, indexed: Turns | None, now: int, unloading: bool) -> Turns | None:
    """`indexed` is what the index holds now. `None` is for a table that has never needed any."""
    match = table.match
    slow = match.play is not None and table.slow
    if slow and match.result is not None:
        return Turns(ended_for=_stayers(match))
    known = {(turn.seat, turn.number): turn for turn in indexed.open} if indexed else {}
    earlier = {seat: known.get((seat, match.turn_number[seat])) for seat in match.people_asked}
    turns = tuple(_turn(table, seat, before, now, unloading) for seat, before in earlier.items())
    if slow or any(turn.missed for turn in turns):
        return Turns(turns, first=slow and any(turn.number == 1 for turn in turns))
    return None if indexed is None else Turns()


def _turn(table: Table, seat: int, before: Turn | None, now: int, unloading: bool) -> Turn:
    match, left = table.match, table.timing.time_left(seat)
    ends_at, timed_at = None if left is None else now + left, now
    if before and abs((ends_at or 0) - (before.ends_at or 0)) < _DRIFT_MS:
        ends_at, timed_at = before.ends_at, before.timed_at
    answered = match.standing is not None and seat in match.standing.due
    away = unloading or table.is_missing(seat)
    missed = (before is not None and before.missed) or (away and not answered)
    return Turn(seat, match.turn_number[seat], ends_at, timed_at, missed)


def _stayers(match: Match) -> tuple[int, ...]:
    """The people who did not choose to leave before the end."""
    left = {seat for seat, how in match.departures.by_seat.items() if how.by_choice}
    return tuple(sorted(set(match.seat_of.values()) - left))
