"""A player gives up or loses their seat, for a while or for good."""

from collections.abc import Collection, Sequence

from wyrmhall.engine import Event
from wyrmhall.match import endings
from wyrmhall.match.effects import finishing, pausing, starting
from wyrmhall.match.state import MatchState
from wyrmhall.match.versioned_endings import MayEnd
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import Level


def hand_over(match: MatchState, seat: int, level: Level) -> list[Event]:
    match.position().depart(seat, match.seq, by_choice=False)
    match.occupant(seat).bot, match.listing_seq = level, match.seq
    return [{"kind": "table.handed_over", "seat": seat}]


def reclaim(match: MatchState, seat: int) -> list[Event]:
    match.occupant(seat).bot, match.listing_seq = None, match.seq
    match.departures.come_back(seat)
    if match.clocks:
        match.clocks.clear_strikes(seat)
    return [{"kind": "table.reclaimed", "seat": seat}]


def resign(match: MatchState, entry: MayEnd, away: Collection[int] | None) -> list[Event]:
    """`entry` is a resignation, or the timeout that forfeits a competitive game."""
    by_choice = isinstance(entry, entries.Resigned)
    _give_up(match, entry.seat, by_choice=by_choice)
    ended = finishing.end_if_over(match, entry, "resigned" if by_choice else "forfeit", away)
    if not ended:
        _play_on_without(match, [entry.seat])
    return [{"kind": "table.resigned", "seat": entry.seat}, *ended]


def claim(match: MatchState, entry: entries.Claimed) -> list[Event]:
    match.version = 2
    match.occupant(entry.seat).claimed += (entry.outcome,)
    events: list[Event] = [{"kind": "table.claimed", "seat": entry.seat}]
    for seat in entry.absent:
        # All go at once, so that none of them outlasts another.
        match.position().depart(seat, match.seq, by_choice=False)
    for seat in entry.absent:
        # Where the result counts, they cannot come back to collect what the bot has won.
        if entry.outcome == "win" or match.competitive:
            _give_up(match, seat, by_choice=False)
            events.append({"kind": "table.forfeited", "seat": seat})
        else:
            events += hand_over(match, seat, "normal")
    if entry.outcome == "win" and (ending := endings.judge(match.position(), "left", ())):
        return events + finishing.end(match, ending)
    _play_on_without(match, entry.absent)
    return events


def stop_waiting_for(match: MatchState, seats: Sequence[int]) -> list[Event]:
    """A tournament's table gives up on players who have not come."""
    events: list[Event] = [{"kind": "table.absent", "seat": seat} for seat in seats]
    if match.play is None:
        return events + starting.start_without(match, seats)
    for seat in seats:
        _give_up(match, seat, by_choice=False)
    if ending := endings.judge(match.position(), "forfeit", ()):
        return events + finishing.end(match, ending)
    _play_on_without(match, seats)
    return events


def _give_up(match: MatchState, seat: int, *, by_choice: bool) -> None:
    match.position().depart(seat, match.seq, by_choice=by_choice)
    match.departures.missed.pop(seat, None)
    match.resigned += (seat,)
    if match.origin.tournament and not by_choice and not match.moves_by_hand(seat):
        match.absent += (seat,)
    match.close_prompt(seat)


def _play_on_without(match: MatchState, seats: Sequence[int]) -> None:
    for seat in seats:
        match.occupant(seat).bot = "normal"
    # Whoever paused may be the one who has left.
    pausing.pause(match, None)
