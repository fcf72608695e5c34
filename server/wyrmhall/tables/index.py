"""What the store may say about a match. All that is public follows the spectators' cursor."""

from wyrmhall.store.matches import Index
from wyrmhall.store.ratings import Outcome
from wyrmhall.tables.match import Match
from wyrmhall.tables.views import seats_view
from wyrmhall_protocol.documents import Listing, Result


def index_of(live: Match, shown: Match, wake_at: int) -> Index:
    members: dict[str, int | None] = dict(live.seat_of)
    if live.created.creator is not None:
        members.setdefault(live.created.creator, None)
    active = {user for user, seat in members.items() if seat not in live.resigned}
    closed = shown.result is not None
    return Index(
        seq=live.seq,
        listing=listing_of(shown),
        listed=not _hidden_by_delay(live, shown),
        members=members,
        active=active if live.result is None else set(),
        wake_at=None if closed else wake_at,
        outcome=_outcome(shown, shown.result) if shown.result else None,
    )


def _hidden_by_delay(live: Match, shown: Match) -> bool:
    """Nobody can join these, and a rematch would tell that the match before it has ended."""
    cancelled = live.result is not None and live.play is None
    all_reserved = len(live.created.reserved) == len(live.seat_of) + live.seats.count(None)
    return shown is not live and (cancelled or (all_reserved and shown.seq == 1))


def listing_of(match: Match) -> Listing:
    created = match.created
    listing = Listing(
        id=created.table,
        game=created.game,
        options=created.options,
        status=match.status,
        size=created.size,
        seats=seats_view(match, readiness=False),
        created_at=created.at,
    )
    if created.clock:
        listing["clock"] = {"turn_ms": created.clock.turn_ms, "bank_ms": created.clock.bank_ms}
    if created.reserved:
        listing["reserved"] = sorted(map(int, created.reserved))
    if created.private:
        listing["private"] = True
    if created.rated:
        listing["rated"] = True
    if created.delay_ms:
        listing["delay_ms"] = created.delay_ms
    if match.result:
        listing["result"] = match.result
    return listing


def _outcome(match: Match, result: Result) -> Outcome | None:
    if not match.created.rated or match.status != "finished":
        return None
    # A resigner ranks last alone, and does not drag their team's rating down.
    sides = [[seat for seat in team if seat not in match.resigned] for team in match.teams]
    sides = [side for side in sides if side] + [[seat] for seat in match.resigned]
    users = {seat: user for user, seat in match.seat_of.items()}
    return Outcome(
        match.created.game,
        [[users[seat] for seat in side] for side in sides],
        [min(result["ranks"][str(seat)] for seat in side) for side in sides],
    )
