"""What happens at a table when nobody acts, and when."""

from collections.abc import Sequence

from wyrmhall.match.clocks import is_slow
from wyrmhall.match.match import Match
from wyrmhall.settings import Settings
from wyrmhall_protocol import entries
from wyrmhall_protocol.entries import Entry
from wyrmhall_protocol.fields import Clock

CHECKPOINT_MS = 60_000
"""How often a running clock is stored: this, or a twentieth of the time left if that is more.

A crash gives the player back the time since the last checkpoint.
"""


def is_timed(match: Match) -> bool:
    """Whether someone is running out of time, so that downtime would cost them."""
    if match.status == "waiting":
        return match.origin.assigns_seats
    return match.clocks is not None and bool(match.clocks.running)


def awaited(match: Match) -> Sequence[int]:
    """The seats that are running out of time."""
    if not is_timed(match):
        return ()
    if match.status == "waiting":
        return match.unready
    return match.clocks.running if match.clocks else ()


def time_left(match: Match) -> int | None:
    """How long after the last entry the first running clock is spent."""
    clocks = match.clocks
    return min(map(clocks.left, clocks.running)) if clocks and clocks.running else None


def holiday_left(match: Match) -> int | None:
    """How long after the last entry the first clock that a holiday has stopped runs again."""
    if match.holidays is None:
        return None
    ends = filter(None, map(match.holiday_end, match.people_asked))
    return min((end - match.at for end in ends), default=None)


def bot_to_move(match: Match) -> int | None:
    for seat in match.asked:
        if (occupant := match.seats[seat]) and occupant.bot is not None:
            return seat
    return None


def may_act_alone(match: Match) -> bool:
    """Whether a clock, a bot or a delay may need a node before the index is next written."""
    if match.created.delay_ms or is_timed(match):
        return True
    return bool(match.asked) and any(each and each.bot for each in match.seats)


def waiting_ms(clock: Clock | None, settings: Settings) -> int:
    """How long an untouched table with this clock waits for its players."""
    return settings.slow_waiting_ms if is_slow(clock) else settings.waiting_ms


def deadline(match: Match, settings: Settings) -> int | None:
    """When `overdue_entry` is next due."""
    if match.paused_by_organiser:
        return match.organiser_pause.until
    if match.status == "playing":
        left, holiday = time_left(match), holiday_left(match)
        if left is not None:
            return match.at + min(left, max(CHECKPOINT_MS, left // 20), holiday or left)
        return match.at + holiday if holiday else match.touched_at + settings.abandon_ms
    if match.status != "waiting":
        return None
    if match.origin.assigns_seats:
        since = max(match.created.at, match.taken_over_at)
        return match.ready_by or since + settings.ready_check_ms
    return match.touched_at + waiting_ms(match.created.clock, settings)


def overdue_entry(match: Match, playable_ms: int) -> Entry:
    """What to store once the deadline has passed, `playable_ms` after the last entry."""
    if match.status == "waiting" and match.origin.tournament:
        return entries.Absent(match.unready)
    if match.status == "waiting":
        return entries.Aborted("not_ready" if match.origin.assigns_seats else "expired")
    if match.paused_by_organiser:
        return entries.OrganiserPaused(False)
    if match.clocks is None or not match.clocks.running:
        return entries.Checkpoint() if holiday_left(match) else entries.Aborted("abandoned")
    seat = min(match.clocks.running, key=match.clocks.left)
    if playable_ms < match.clocks.left(seat):
        return entries.Checkpoint()
    if match.competitive and not match.moves_by_hand(seat):
        # They may never have known that the game had started. A tournament needs a result anyway.
        return entries.Absent([seat]) if match.origin.tournament else entries.Aborted("no_show")
    default = match.running_game().legal_moves(seat)[0]
    return entries.Moved(seat, match.n[seat], dict(default), by="clock")
