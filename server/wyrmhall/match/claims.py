"""Who is holding a match up, and what the others may do about it. `tables/absence.py` says when."""

from collections.abc import Callable
from typing import Any, NamedTuple

from wyrmhall.match import referee
from wyrmhall.match.answers import Answer
from wyrmhall.match.clocks import STRIKES, is_slow
from wyrmhall.match.match import Match
from wyrmhall.match.rulings import Ruling, seat_of
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import ClaimOutcome, User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play

CALLED_OFF = "called_off"

_WHY_NOT: dict[ClaimOutcome, str] = {
    "win": "you can claim the win only if you are still in the game and every opponent has left",
    "abort": "you cannot call off a game that others are still playing, or that you are out of",
    "bot": "a bot is playing that seat already",
}


class Absentees(NamedTuple):
    overdue: frozenset[int] = frozenset()
    """The seats that have held the game up for long enough."""
    gone: frozenset[int] = frozenset()
    """Those, and any others whose players have been away for as long."""


def awaited(match: Match) -> set[int]:
    """The players who must act before play can go on. A slow clock lets them take their time."""
    if is_slow(match.created.clock):
        return set()
    seats = match.asked if match.paused_by is None else [match.paused_by]
    return {seat for seat in seats if match.occupant(seat).bot is None}


def played_for(match: Match) -> set[int]:
    """The players in whose place the clock or a bot is playing."""
    if match.paused_by_organiser:
        return set()
    seats = set(match.departures.missed)
    if is_slow(match.created.clock):
        seats = {seat for seat in seats if not referee.has_time_left(match, seat)}
    else:
        seats.update(match.departures.by_seat)
    return seats.difference(_out(match)) if seats else seats


def has_struck_out(match: Match, seat: int) -> bool:
    return match.departures.missed.get(seat, 0) >= STRIKES


def outcomes(match: Match, seat: int, absentees: Absentees) -> list[ClaimOutcome]:
    """What the player in `seat` may claim."""
    overdue, gone = absentees.overdue, absentees.gone - {seat}
    if not overdue or seat in overdue or match.occupant(seat).bot is not None:
        return []
    if _unplayed(match, overdue):
        return ["abort"]
    allowed: list[ClaimOutcome] = []
    if seat not in (out := _out(match)):
        team = set(match.position().team_of(seat))
        staying = set(range(match.created.size)) - out - gone - {seat}
        people = staying.intersection(match.seat_of.values())
        rival_left = not overdue <= team
        if rival_left and staying <= team and not _unplayed(match, gone - out):
            allowed.append("win")
        if match.origin.tournament:
            # It needs a result, and soon: nobody calls it off or plays on alone against bots.
            if allowed:
                return allowed
        elif not people or (rival_left and people <= team):
            allowed.append("abort")
    if _without_a_bot(match, overdue):
        allowed.append("bot")
    return allowed


def claim(match: Match, user: User, request: play.Claim, absentees: Absentees) -> Ruling:
    seat, outcome = seat_of(match, user), request.outcome
    if match.status == "playing" and outcome in outcomes(match, seat, absentees):
        if outcome == "abort":
            return referee.abort(match, CALLED_OFF)
        if outcome == "win":
            absent = sorted(absentees.overdue | (absentees.gone - _out(match) - {seat}))
        else:
            absent = _without_a_bot(match, absentees.overdue)
        return entries.Claimed(seat, outcome, absent), Answer(match.seq + 1)
    called_off = match.result is not None and match.result["reason"] == CALLED_OFF
    if outcome in match.occupant(seat).claimed or (called_off and outcome == "abort"):
        return None, Answer(match.seq)
    referee.require_playing(match, seat)
    if match.occupant(seat).bot is not None:
        raise Refusal("forbidden", "take your own seat back first")
    if not absentees.overdue or seat in absentees.overdue:
        raise Refusal("forbidden", "nobody else has held the game up for long enough")
    if _unplayed(match, absentees.overdue):
        raise Refusal("forbidden", "a rated game in which they never moved can only be called off")
    if match.origin.tournament and outcome != "win":
        raise Refusal("forbidden", f"a tournament's table does not allow the claim `{outcome}` now")
    raise Refusal("forbidden", _WHY_NOT[outcome])


def resign(match: Match, user: User, request: play.Resign, absentees: Absentees) -> Ruling:
    """Nobody loses to a player who has left, so resigning then calls the game off.

    A tournament's game cannot be called off, so there it takes the win.
    """
    seat = match.seat_of.get(user["id"])
    allowed = [] if seat is None else outcomes(match, seat, absentees)
    if "abort" in allowed:
        return referee.abort(match, CALLED_OFF)
    if "win" in allowed and match.origin.tournament:
        return claim(match, user, play.Claim(request.id, request.table, "win"), absentees)
    return referee.resign(match, user, request)


def _out(match: Match) -> set[int]:
    return {*match.resigned, *match.game.knocked_out(match.running_game().state)}


def _unplayed(match: Match, seats: frozenset[int]) -> bool:
    """Whether one of them would lose a rated game without having moved. In a tournament they do."""
    protected = match.created.rated and not match.origin.tournament
    return protected and any(not match.moves_by_hand(seat) for seat in seats)


def _without_a_bot(match: Match, seats: frozenset[int]) -> list[int]:
    return sorted(seat for seat in seats if match.occupant(seat).bot is None)


RULINGS: dict[type, Callable[[Match, User, Any, Absentees], Ruling]] = {
    play.Claim: claim,
    play.Resign: resign,
}
"""The orders that depend on who is absent."""
