"""What happens at a table when nobody acts, and when."""

from wyrmhall.settings import Settings
from wyrmhall.tables.match import Match
from wyrmhall_protocol import entries
from wyrmhall_protocol.entries import Entry

CHECKPOINT_MS = 60_000
"""A crash gives a thinking player back at most this, or a twentieth of their time if more."""


def is_timed(match: Match) -> bool:
    """Whether someone is running out of time, so that downtime would cost them."""
    if match.status == "waiting":
        return match.created.queued
    return match.clocks is not None and bool(match.clocks.running)


def bot_to_move(match: Match) -> int | None:
    for seat in match.asked:
        if (occupant := match.seats[seat]) and occupant.bot is not None:
            return seat
    return None


def may_act_alone(match: Match) -> bool:
    """Whether the table may come to need a node with no further change to its index."""
    if match.created.delay_ms or is_timed(match):
        return True
    return bool(match.asked) and any(each and each.bot for each in match.seats)


def deadline(match: Match, settings: Settings) -> int | None:
    if match.status == "playing":
        if match.clocks is not None and match.clocks.running:
            left = min(map(match.clocks.left, match.clocks.running))
            return match.at + min(left, max(CHECKPOINT_MS, left // 20))
        return match.touched_at + settings.abandon_ms
    if match.status != "waiting":
        return None
    if match.created.queued:
        return max(match.created.at, match.taken_over_at) + settings.ready_check_ms
    return match.touched_at + settings.waiting_ms


def overdue_entry(match: Match, uptime: int, now: int) -> Entry:
    """What to store once the deadline has passed. `uptime` leaves out any freeze of the node."""
    if match.status == "waiting" and match.created.queued and uptime < now - match.at:
        return entries.TakenOver()
    if match.status == "waiting":
        return entries.Aborted("not_ready" if match.created.queued else "expired")
    if match.clocks is None or not match.clocks.running:
        return entries.Aborted("abandoned")
    seat = min(match.clocks.running, key=match.clocks.left)
    if uptime < match.clocks.left(seat):
        return entries.Checkpoint()
    default = match.running_play().legal_moves(seat)[0]
    return entries.Moved(seat, match.n[seat], dict(default), by="clock")


def blameless(match: Match) -> list[str]:
    """The users who go back to the queue after a failed ready check."""
    someone_left = None in match.seats
    seated = [each for each in match.seats if each and (each.ready or someone_left)]
    return [each.user["id"] for each in seated if each.user]


def wake_at(match: Match, settings: Settings) -> int:
    """When the sweep should find the table a node. Zero keeps it on one."""
    return 0 if may_act_alone(match) else deadline(match, settings) or 0
