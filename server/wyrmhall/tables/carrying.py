"""What a table does when one of its guests has signed in. Nobody ever gets a second seat."""

from collections.abc import Mapping

from wyrmhall.match.match import Match
from wyrmhall.tables.names import told_apart
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import CarriedOver, Entry, Left, Resigned


def carrying(match: Match, heirs: Mapping[str, User]) -> Entry | None:
    """The next entry that is needed, if any. `heirs` has the account of each former guest."""
    if match.result is not None:
        return None
    steps = (_next_step(match, guest, heir) for guest, heir in sorted(heirs.items()))
    return next(filter(None, steps), None)


def _next_step(match: Match, guest: str, heir: User) -> Entry | None:
    seat = match.seat_of.get(guest)
    if seat is not None and heir["id"] in match.seat_of:
        if seat not in match.resigned:
            return Left(seat) if match.play is None else Resigned(seat)
        if match.origin.host != guest:
            return None
    if not match.has_place_for(guest):
        return None
    others = [user for user in match.users().values() if user["id"] != guest]
    return CarriedOver(guest, told_apart(heir, others))
