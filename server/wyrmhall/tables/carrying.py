"""What a table does when one of its guests has signed in. Nobody ever gets a second seat."""

from collections.abc import Collection, Mapping

from wyrmhall.match.match import Match
from wyrmhall.tables.names import told_apart
from wyrmhall_protocol.documents import Public, User
from wyrmhall_protocol.entries import CarriedOver, Entry, Left, Resigned, Unreserved


def carrying(match: Match, heirs: Mapping[str, User]) -> Entry | None:
    """The next entry that is needed, if any. `heirs` has the account of each former guest."""
    steps = (_next_step(match, guest, heir) for guest, heir in sorted(heirs.items()))
    return next(filter(None, steps), None)


def unseating(match: Match, casting: Collection[str]) -> Entry | None:
    """The next entry that takes a place from a user who has turned out to be one of the casters."""
    for user in casting:
        if (seat := match.seat_of.get(user)) is not None:
            if seat not in match.resigned:
                return Left(seat) if match.play is None else Resigned(seat)
        elif match.play is None and (seat := match.reserved_seat(user)) is not None:
            return Unreserved(seat)
    return None


def inherited_seats(match: Match, heirs: Mapping[str, User]) -> dict[str, int]:
    """The seats of an ended match whose guests have signed in since, by their heirs' ids."""
    seats = match.seat_of
    newcomers = {guest: heir["id"] for guest, heir in heirs.items() if heir["id"] not in seats}
    return {heir: seats[guest] for guest, heir in newcomers.items() if guest in seats}


def show_heirs(public: Public, inherited: Mapping[str, int]) -> None:
    """Put their ids in a player's snapshot, by which clients and chat know who sits where."""
    seats = public["seats"] = dict(public["seats"])
    for heir, seat in inherited.items():
        seats[str(seat)] = {**seats[str(seat)], "user": heir}


def must_ask_after_users(match: Match) -> bool:
    """Whether news of its users passes it by: it has casters or reserved seats, or has ended
    with a guest.
    """
    if match.casters and match.result is None:
        return True
    if match.status == "waiting":
        return bool(match.reserved)
    return match.status == "finished" and any("registered" not in u for u in match.users().values())


def _next_step(match: Match, guest: str, heir: User) -> Entry | None:
    seat = match.seat_of.get(guest)
    if seat is not None and heir["id"] in match.seat_of:
        if seat not in match.resigned:
            return Left(seat) if match.play is None else Resigned(seat)
        if match.origin.host != guest:
            return None
    if not match.has_place_for(guest) and guest not in match.caster_ids():
        return None
    others = [user for user in match.users().values() if user["id"] != guest]
    return CarriedOver(guest, told_apart(heir, others))
