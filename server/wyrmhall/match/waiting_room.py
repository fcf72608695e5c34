"""The referee's decisions on who sits where before the start."""

from collections.abc import Sequence
from contextlib import suppress

from wyrmhall.match.answers import OpenSeatsAnswer, SeatAnswer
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
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics import play, seating


def join(match: Match, user: User, request: play.Join) -> Ruling:
    """The invite of a private table has been checked by `Table`, which holds it."""
    created, own = match.created, match.seat_of.get(user["id"])
    wanted = _wanted_seats(match, request)
    if own is not None and (own in wanted or match.status != "waiting"):
        entropy = request.entropy
        if match.status != "waiting" or not entropy or entropy == match.occupant(own).entropy:
            return None, SeatAnswer(match.seq, own)
        entry = limited(match, user, entries.Joined(own, user, entropy))
        return entry, SeatAnswer(match.seq + 1, own)
    _require_waiting(match)
    if match.origin.tournament:
        raise Refusal("forbidden", "a tournament chose this table's seats")
    if match.origin.assigns_seats:
        raise Refusal("forbidden", "the queue chose this table's seats")
    if user["id"] in match.kicked:
        raise removed()
    if created.rated and "registered" not in user:
        raise Refusal("forbidden", "a rated table is for registered players")
    seat = _free_seat(match, wanted, _kept_for(match, user))
    entry = entries.Joined(seat, user, request.entropy or "")
    return limited(match, user, entry), SeatAnswer(match.seq + 1, seat)


def removed() -> Refusal:
    return Refusal("forbidden", "the creator removed you from this table")


def may_join(match: Match, user: User, request: seating.MayJoin) -> Ruling:
    """It tries `join`, so that the two cannot disagree."""
    join(match, user, play.Join(0, request.table))
    seats = []
    for seat in (seat for seat, occupant in enumerate(match.seats) if occupant is None):
        with suppress(Refusal):
            if join(match, user, play.Join(0, request.table, seat=seat))[0] is not None:
                seats.append(seat)
    own = match.seat_of.get(user["id"])
    loadout = None if own is None else match.occupant(own).loadout
    return None, OpenSeatsAnswer(match.seq, seats, None if loadout is None else dict(loadout))


def _wanted_seats(match: Match, request: play.Join) -> Sequence[int]:
    if request.team is None:
        return one_or_any(match, request.seat)
    if request.seat is not None:
        raise Refusal("bad_request", "give `seat` or `team`, not both")
    if request.team >= len(match.teams):
        raise Refusal("bad_request", f"`team` must be below {len(match.teams)}")
    return match.teams[request.team]


def _kept_for(match: Match, user: User) -> Sequence[int]:
    """The user's reserved seat, unless the host has given it to a bot."""
    seat = match.reserved_seat(user["id"])
    if seat is None or (match.seats[seat] and match.seat_of.get(user["id"]) != seat):
        return ()
    return [seat]


def _free_seat(match: Match, wanted: Sequence[int], own_reserved: Sequence[int]) -> int:
    empty = [seat for seat in wanted if match.seats[seat] is None]
    held = set(map(int, match.reservations))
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
    if match.status != "waiting" or seat in match.absent or (occupant.ready and adds_nothing):
        return answered(match, None)
    return answered(match, limited(match, user, entries.Readied(seat, entropy)))


def add_bot(match: Match, user: User, request: play.AddBot) -> Ruling:
    require_host(match, user, "add a bot")
    if request.key in match.bot_keys:
        return None, SeatAnswer(match.seq, match.bot_keys[request.key])
    require_unrated(match, "house bots")
    _require_waiting(match)
    wanted = one_or_any(match, request.seat)
    # By naming a reserved seat, the creator gives away that of someone who has not come.
    seat = _free_seat(match, wanted, () if request.seat is None else wanted)
    entry = entries.BotAdded(seat, request.level, request.key)
    return limited(match, user, entry), SeatAnswer(match.seq + 1, seat)


def kick(match: Match, user: User, request: play.Kick) -> Ruling:
    require_host(match, user, "remove someone")
    if match.status != "waiting":
        raise Refusal("forbidden", "a seat can be emptied only before the start")
    (seat,) = one_or_any(match, request.seat)
    if match.seats[seat] is None:
        return answered(
            match, entries.Unreserved(seat) if str(seat) in match.reservations else None
        )
    return answered(match, entries.Left(seat, kicked=match.seat_of.get(user["id"]) != seat))


def _require_waiting(match: Match) -> None:
    # The refusal is the same during and after the game, or it would reveal the end early.
    if match.play is not None:
        raise Refusal("table_full", "every seat is taken")
    if match.result is not None:
        raise Refusal("forbidden", "the table was aborted")
