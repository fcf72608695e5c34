"""Checks a user's request against a match, and says which entry it becomes, if any."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from wyrmhall.engine import Move
from wyrmhall.match import waiting_room
from wyrmhall.match.answers import Answer, RematchAnswer, Setup
from wyrmhall.match.clocks import is_slow
from wyrmhall.match.match import Match
from wyrmhall.match.rulings import (
    Ruling,
    answered,
    limited,
    one_or_any,
    require_host,
    require_unrated,
    seat_of,
)
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.equality import position
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play, rematches, seating


def listed(moves: Sequence[Move], move: Move) -> dict[str, Any] | None:
    """The list's own copy of a move, if it has one."""
    index = position(moves, move)
    return None if index is None else cast("dict[str, Any]", moves[index])


def move(match: Match, user: User, request: play.Move) -> Ruling:
    seat, n = seat_of(match, user), request.n
    if earlier := match.answers[seat].get(n):
        seq, accepted = earlier
        if accepted is not None and listed([accepted], request.move) is not None:
            return None, Answer(seq)
    if 1 <= n < match.n[seat] and _is_stood_in_for(match, seat):
        # A late move takes the seat back. The bot is quicker, so the player might never be in time.
        return entries.Reclaimed(seat), Refusal("stale_prompt", f"a bot has answered prompt {n}")
    _require_prompt(match, seat, n)
    chosen = listed(match.running_game().legal_moves(seat), request.move)
    if chosen is None:
        raise Refusal("illegal_move", f"that move is not among those of prompt {n}")
    return entries.Moved(seat, n, chosen), Answer(match.seq + 1)


def _is_stood_in_for(match: Match, seat: int) -> bool:
    playing = match.status == "playing" and seat not in match.resigned
    return playing and match.occupant(seat).bot is not None


def undo(match: Match, user: User, request: play.Undo) -> Ruling:
    seat, n = seat_of(match, user), request.n
    if (earlier := match.answers[seat].get(n)) and earlier[1] is None:
        return None, Answer(earlier[0])
    _require_prompt(match, seat, n)
    if not match.running_game().can_undo(seat):
        raise Refusal(
            "forbidden",
            "you can undo only your own last moves of this turn, if they drew, rolled and "
            "revealed nothing and nobody has acted since",
        )
    return limited(match, user, entries.Undone(seat, n)), Answer(match.seq + 1)


def hint_seat(match: Match, user: User) -> int:
    seat = seat_of(match, user)
    require_unrated(match, "hints")
    _require_prompt(match, seat, match.n[seat])
    return seat


def _require_prompt(match: Match, seat: int, n: int) -> None:
    current = match.n[seat]
    if 1 <= n < current:
        raise Refusal("stale_prompt", f"prompt {n} has been answered or closed")
    if seat not in match.asked or seat in match.resigned:
        raise Refusal("not_your_turn", "you have nothing to decide now")
    if n != current:
        raise Refusal("stale_prompt", f"your open prompt is {current}, not {n}")


def pause(match: Match, user: User, request: play.Pause) -> Ruling:
    seat = seat_of(match, user)
    require_unrated(match, "pauses")
    require_playing(match, seat)
    if match.paused == request.paused:
        return answered(match, None)
    if match.paused_by_organiser:
        raise Refusal("forbidden", "only an organiser can lift an organiser's pause")
    entry = entries.Paused(seat, request.paused)
    return answered(match, limited(match, user, entry) if request.paused else entry)


def hand_over(match: Match, user: User, request: play.HandOver) -> Ruling:
    """The request's handler has checked that the player is absent, since it can see presence."""
    require_host(match, user, "hand a seat to a bot")
    require_unrated(match, "stand-in bots")
    (seat,) = one_or_any(match, request.seat)
    require_playing(match, None)
    if match.occupant(seat).bot is not None:
        return answered(match, None)
    if has_time_left(match, seat):
        raise Refusal("forbidden", f"the player in seat {seat} has time left")
    return answered(match, limited(match, user, entries.HandedOver(seat, request.level)))


def has_time_left(match: Match, seat: int) -> bool:
    """On a slow clock, only a player who missed their last turn and is not awaited has none."""
    if not is_slow(match.created.clock):
        return False
    # A pause closes the prompts, so this asks the game whom it waits for.
    awaited = seat in match.running_game().to_move
    return awaited or seat not in match.departures.missed or match.holiday_end(seat) is not None


def allows_holidays(match: Match) -> bool:
    return is_slow(match.created.clock) and not match.created.no_holidays


def holiday(match: Match, user: str, since: int, until: int) -> Ruling:
    seat = match.seat_of.get(user)
    playing = match.status == "playing" and seat not in match.resigned
    if seat is None or not playing or not allows_holidays(match):
        return answered(match, None)
    entry = entries.OnHoliday(seat, since, until)
    known = match.holidays is not None and not match.holidays.is_news(entry)
    return answered(match, None if known else entry)


def reclaim(match: Match, user: User, request: play.Reclaim) -> Ruling:
    seat = seat_of(match, user)
    require_playing(match, seat)
    return answered(match, None if match.occupant(seat).bot is None else entries.Reclaimed(seat))


def resign(match: Match, user: User, request: play.Resign) -> Ruling:
    if match.origin.host == user["id"] and match.play is None:
        return abort(match, "cancelled")
    seat = seat_of(match, user)
    if match.result is not None or seat in match.resigned:
        return answered(match, None)
    if match.play is not None:
        return answered(match, entries.Resigned(seat))
    return answered(
        match, entries.Absent([seat]) if match.origin.tournament else entries.Left(seat)
    )


def adjudicate(match: Match, late_ms: int) -> Ruling:
    """Before the start it only ends the wait, so a game may begin and need a second call."""
    if match.result or not match.origin.tournament or match.organiser_pause.excuses(late_ms):
        return answered(match, None)
    return answered(match, entries.Adjudicated() if match.play else entries.Absent(match.unready))


def rematch(match: Match, user: User, request: rematches.Rematch) -> Ruling:
    seat_of(match, user)
    if match.origin.tournament:
        # Its players would be at another table when their next round began.
        raise Refusal("forbidden", "a tournament's table has no rematches")
    if match.status != "finished":
        raise Refusal("forbidden", "only a finished match has a rematch")
    created, seats = match.created, list(enumerate(filter(None, match.seats)))
    setup = Setup(
        game=created.game,
        seats=created.size,
        options=created.options,
        clock=created.clock,
        private=created.private,
        delay_ms=created.delay_ms,
        rated=created.rated,
        # The queue's ready check is not repeated: whoever asks for a rematch is present.
        ready_check=created.ready_check and not match.origin.assigns_seats,
        no_holidays=created.no_holidays,
        casters=tuple(match.casters),
    )
    users = {str(seat): each.user for seat, each in seats if each.user}
    bots = [(seat, each.bot) for seat, each in seats if each.user is None and each.bot]
    return None, RematchAnswer(match.seq, setup, users, bots)


def abort(match: Match, reason: str) -> Ruling:
    return answered(match, None if match.result else entries.Aborted(reason))


def require_playing(match: Match, seat: int | None) -> None:
    if match.status != "playing":
        raise Refusal("forbidden", "the game is not running")
    if seat in match.resigned:
        raise Refusal("forbidden", "you have resigned")


RULINGS: dict[type, Callable[[Match, User, Any], Ruling]] = {
    play.Move: move,
    play.Undo: undo,
    play.Join: waiting_room.join,
    seating.MayJoin: waiting_room.may_join,
    play.Ready: waiting_room.ready,
    play.AddBot: waiting_room.add_bot,
    play.Kick: waiting_room.kick,
    play.Pause: pause,
    play.HandOver: hand_over,
    play.Reclaim: reclaim,
    rematches.Rematch: rematch,
}
