"""The referee's decisions on an organiser's orders. Who is an organiser has been checked before.

An organiser sees `shown`, the match behind the spectators' delay. Only that may decide a refusal,
or the refusal would tell them what has happened since.
"""

from wyrmhall.match import referee
from wyrmhall.match.match import Match
from wyrmhall.match.pauses import ALLOWED_MS
from wyrmhall.match.rulings import Ruling, answered
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal


def pause(match: Match, shown: Match, user: User, paused: bool) -> Ruling:
    _require_no_seat(match, user)
    if match.play is None or shown.result is not None:
        raise Refusal("forbidden", "the game is not running")
    if paused and not shown.organiser_pause.left_ms:
        minutes = ALLOWED_MS // 60_000
        raise Refusal("forbidden", f"organisers can pause a game for {minutes} minutes in all")
    changes = match.organiser_pause.may_begin if paused else match.paused
    running = match.result is None
    return answered(match, entries.OrganiserPaused(paused) if running and changes else None)


def end(match: Match, user: User) -> Ruling:
    _require_no_seat(match, user)
    return referee.abort(match, "organiser")


def _require_no_seat(match: Match, user: User) -> None:
    """They may have sat down since they were checked."""
    if user["id"] in match.seat_of:
        raise Refusal("forbidden", "only an organiser who is not playing here can do that")
