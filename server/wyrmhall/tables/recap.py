"""Tells a player what has happened since their last move, a page at a time."""

from collections.abc import Iterator

from wyrmhall.match.answers import RecapAnswer
from wyrmhall.match.match import Match
from wyrmhall.match.views import Views
from wyrmhall.tables.orders import GetRecap
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.turns import RECAP_ENTRIES


def recap(views: Views, seat: int | None, request: GetRecap) -> RecapAnswer:
    if seat is None:
        raise Refusal("not_seated", "you have no seat at this table")
    match = views.match
    end = match.seq if request.until is None else min(request.until, match.seq)
    since = min(_last_move(views, seat) if request.since is None else request.since, end)
    until = min(since + RECAP_ENTRIES, end)
    skipped: set[int] = set()
    if request.skip_undone:
        for moved, undone in sorted(_taken_back(match)):
            if since < moved <= until and undone <= end:
                # The page grows, so that a move and its undo are never on two.
                until = max(until, undone)
                skipped |= {moved, undone}
    kept = (seq for seq in range(since + 1, until + 1) if seq not in skipped)
    events = [event for seq in kept for event in views.events_between(seq - 1, seq, seat)]
    return RecapAnswer(match.seq, since, until, events)


def _taken_back(match: Match) -> Iterator[tuple[int, int]]:
    """The seq of each move that was undone, with that of its undo."""
    for answers in match.answers:
        standing: list[int] = []
        for seq, move in answers.values():
            if move is None:
                yield standing.pop(), seq
            else:
                standing.append(seq)


def _last_move(views: Views, seat: int) -> int:
    """The last entry that the player made by hand. Before their first move, the deal."""
    match = views.match
    for seq, _ in reversed(match.answers[seat].values()):
        return seq
    if match.play is not None:
        for seq in range(1, match.seq + 1):
            if {"kind": "table.started"} in views.events_between(seq - 1, seq, None):
                return seq
    return match.seq
