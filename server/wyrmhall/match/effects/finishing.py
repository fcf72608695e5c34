"""The match ends, and gets its result."""

from collections.abc import Collection

from wyrmhall.engine import Event
from wyrmhall.match import versioned_endings
from wyrmhall.match.endings import Ending
from wyrmhall.match.state import MatchState
from wyrmhall.match.versioned_endings import MayEnd


def end_if_over(
    match: MatchState, entry: MayEnd, cause: str | None, away: Collection[int] | None
) -> list[Event]:
    """`away` is `None` for an entry that was stored before."""
    if away is None:
        ending = versioned_endings.of_stored(entry, match.position(), cause)
    else:
        ending = versioned_endings.of_new(entry, match.position(), cause, away)
    match.version = max(match.version, entry.ending)
    return [] if ending is None else end(match, ending)


def end(match: MatchState, ending: Ending) -> list[Event]:
    finished = ending.status == "finished"
    scores = match.game.scores(match.play.state) if match.play and finished else []
    match.status, match.paused_by, match.listing_seq = ending.status, None, match.seq
    match.leavers, match.organiser_pause = ending.leavers, match.organiser_pause.ended(match.at)
    match.result = ending.published(scores, match.secret, match.digest())
    if ending.leavers and match.version > 1:
        match.result["leavers"] = sorted(ending.leavers)
    return [{"kind": "table.ended"}]
