"""Checks a user's request against a match, and says which entry it becomes, if any."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from wyrmhall.engine import Move
from wyrmhall.match.answers import Answer, RematchAnswer, SeatAnswer, Setup
from wyrmhall.match.match import Match
from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import Entry
from wyrmhall_protocol.equality import position
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play, rematches

Ruling = tuple[Entry | None, Answer | Refusal]
"""The entry to store, or `None` if nothing needs to change, and the answer for the caller."""

MAX_EXTRAS = 1000
"""Entries other than moves that one user may cause at a table. It protects the disk."""


def seat_of(match: Match, user: User) -> int:
    seat = match.seat_of.get(user["id"])
    if seat is None:
        raise Refusal("not_seated", "you have no seat at this table")
    return seat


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
    return _limited(match, user, entries.Undone(seat, n)), Answer(match.seq + 1)


def hint_seat(match: Match, user: User) -> int:
    seat = seat_of(match, user)
    _require_unrated(match, "hints")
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


def join(match: Match, user: User, request: play.Join) -> Ruling:
    """The invite of a private table has been checked by `Table`, which holds it."""
    created, own = match.created, match.seat_of.get(user["id"])
    wanted = _wanted_seats(match, request)
    if own is not None and (own in wanted or match.status != "waiting"):
        entropy = request.entropy
        if match.status != "waiting" or not entropy or entropy == match.occupant(own).entropy:
            return None, SeatAnswer(match.seq, own)
        entry = _limited(match, user, entries.Joined(own, user, entropy))
        return entry, SeatAnswer(match.seq + 1, own)
    _require_waiting(match)
    if match.origin.assigns_seats:
        raise Refusal("forbidden", "the queue chose this table's seats")
    if user["id"] in match.kicked:
        raise Refusal("forbidden", "the creator removed you from this table")
    if created.rated and "registered" not in user:
        raise Refusal("forbidden", "a rated table is for registered players")
    reserved = [int(seat) for seat, each in created.reserved.items() if each["id"] == user["id"]]
    seat = _free_seat(match, wanted, reserved)
    entry = entries.Joined(seat, user, request.entropy or "")
    return _limited(match, user, entry), SeatAnswer(match.seq + 1, seat)


def _wanted_seats(match: Match, request: play.Join) -> Sequence[int]:
    if request.team is None:
        return _one_or_any(match, request.seat)
    if request.seat is not None:
        raise Refusal("bad_request", "give `seat` or `team`, not both")
    if request.team >= len(match.teams):
        raise Refusal("bad_request", f"`team` must be below {len(match.teams)}")
    return match.teams[request.team]


def _one_or_any(match: Match, seat: int | None) -> Sequence[int]:
    if seat is not None and seat >= match.created.size:
        raise Refusal("bad_request", f"`seat` must be below {match.created.size}")
    return range(match.created.size) if seat is None else [seat]


def _free_seat(match: Match, wanted: Sequence[int], own_reserved: Sequence[int]) -> int:
    empty = [seat for seat in wanted if match.seats[seat] is None]
    held = {
        int(seat) for seat, each in match.created.reserved.items() if each["id"] not in match.kicked
    }
    for seat in empty:
        if seat in own_reserved or (not own_reserved and seat not in held):
            return seat
    if empty and own_reserved:
        raise Refusal("forbidden", f"seat {own_reserved[0]} is the one reserved for you")
    if empty:
        raise Refusal("forbidden", "the seat is reserved for someone else")
    raise Refusal("table_full", "that seat is taken" if len(wanted) == 1 else "no seat is free")


def ready(match: Match, user: User, request: play.Ready) -> Ruling:
    seat = seat_of(match, user)
    occupant, entropy = match.occupant(seat), request.entropy or ""
    adds_nothing = entropy in ("", occupant.entropy)
    if match.status != "waiting" or (occupant.ready and adds_nothing):
        return _ruling(match, None)
    return _ruling(match, _limited(match, user, entries.Readied(seat, entropy)))


def add_bot(match: Match, user: User, request: play.AddBot) -> Ruling:
    _require_host(match, user, "add a bot")
    if request.key in match.bot_keys:
        return None, SeatAnswer(match.seq, match.bot_keys[request.key])
    _require_unrated(match, "house bots")
    _require_waiting(match)
    wanted = _one_or_any(match, request.seat)
    # By naming a reserved seat, the creator gives away that of someone who has not come.
    seat = _free_seat(match, wanted, () if request.seat is None else wanted)
    entry = entries.BotAdded(seat, request.level, request.key)
    return _limited(match, user, entry), SeatAnswer(match.seq + 1, seat)


def kick(match: Match, user: User, request: play.Kick) -> Ruling:
    _require_host(match, user, "remove someone")
    if match.status != "waiting":
        raise Refusal("forbidden", "a seat can be emptied only before the start")
    (seat,) = _one_or_any(match, request.seat)
    if match.seats[seat] is None:
        return _ruling(match, None)
    return _ruling(match, entries.Left(seat, kicked=match.seat_of.get(user["id"]) != seat))


def pause(match: Match, user: User, request: play.Pause) -> Ruling:
    seat = seat_of(match, user)
    _require_unrated(match, "pauses")
    require_playing(match, seat)
    if match.paused == request.paused:
        return _ruling(match, None)
    entry = entries.Paused(seat, request.paused)
    return _ruling(match, _limited(match, user, entry) if request.paused else entry)


def hand_over(match: Match, user: User, request: play.HandOver) -> Ruling:
    """The request's handler has checked that the player is absent, since it can see presence."""
    _require_host(match, user, "hand a seat to a bot")
    _require_unrated(match, "stand-in bots")
    (seat,) = _one_or_any(match, request.seat)
    require_playing(match, None)
    if match.occupant(seat).bot is not None:
        return _ruling(match, None)
    return _ruling(match, _limited(match, user, entries.HandedOver(seat, request.level)))


def reclaim(match: Match, user: User, request: play.Reclaim) -> Ruling:
    seat = seat_of(match, user)
    require_playing(match, seat)
    return _ruling(match, None if match.occupant(seat).bot is None else entries.Reclaimed(seat))


def resign(match: Match, user: User, request: play.Resign) -> Ruling:
    if match.origin.host == user["id"] and match.play is None:
        return abort(match, "cancelled")
    seat = seat_of(match, user)
    if match.result is not None or seat in match.resigned:
        return _ruling(match, None)
    return _ruling(match, entries.Left(seat) if match.play is None else entries.Resigned(seat))


def rematch(match: Match, user: User, request: rematches.Rematch) -> Ruling:
    seat_of(match, user)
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
    )
    users = {str(seat): each.user for seat, each in seats if each.user}
    bots = [(seat, each.bot) for seat, each in seats if each.user is None and each.bot]
    return None, RematchAnswer(match.seq, setup, users, bots)


def abort(match: Match, reason: str) -> Ruling:
    return _ruling(match, None if match.result else entries.Aborted(reason))


def _ruling(match: Match, entry: Entry | None) -> Ruling:
    return entry, Answer(match.seq if entry is None else match.seq + 1)


def _limited(match: Match, user: User, entry: Entry) -> Entry:
    if match.extras.get(user["id"], 0) >= MAX_EXTRAS:
        raise Refusal("forbidden", f"you can make at most {MAX_EXTRAS} changes besides moves here")
    return entry


def _require_host(match: Match, user: User, action: str) -> None:
    if match.origin.host != user["id"]:
        raise Refusal("forbidden", f"only the table's creator may {action}")


def _require_unrated(match: Match, things: str) -> None:
    if match.created.rated:
        raise Refusal("forbidden", f"a rated table has no {things}")


def _require_waiting(match: Match) -> None:
    # The refusal is the same during and after the game, or it would reveal the end early.
    if match.play is not None:
        raise Refusal("table_full", "every seat is taken")
    if match.result is not None:
        raise Refusal("forbidden", "the table was aborted")


def require_playing(match: Match, seat: int | None) -> None:
    if match.status != "playing":
        raise Refusal("forbidden", "the game is not running")
    if seat in match.resigned:
        raise Refusal("forbidden", "you have resigned")


RULINGS: dict[type, Callable[[Match, User, Any], Ruling]] = {
    play.Move: move,
    play.Undo: undo,
    play.Join: join,
    play.Ready: ready,
    play.AddBot: add_bot,
    play.Kick: kick,
    play.Pause: pause,
    play.HandOver: hand_over,
    play.Reclaim: reclaim,
    rematches.Rematch: rematch,
}
