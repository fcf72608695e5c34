"""A player or an organiser pauses the game, or resumes it."""

from wyrmhall.engine import Event
from wyrmhall.match.state import MatchState


def pause(match: MatchState, seat: int | None) -> None:
    # A player cannot buy time by pausing in their own turn.
    pauser = match.paused_by if seat is None else seat
    if pauser is not None and pauser not in match.running_game().to_move:
        match.wait_seq = match.seq
    match.paused_by, match.listing_seq = seat, match.seq


def pause_for_organiser(match: MatchState, paused: bool) -> list[Event]:
    """It replaces or lifts a player's pause too."""
    pause = match.organiser_pause
    match.organiser_pause = pause.begun(match.at) if paused else pause.ended(match.at)
    match.version, match.paused_by = 2, None
    match.wait_seq = match.listing_seq = match.seq
    return [{"kind": "table.paused" if paused else "table.resumed"}]
