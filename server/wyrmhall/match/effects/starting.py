"""Seats fill and empty, and the game starts once everyone is ready."""

from collections.abc import Sequence

from wyrmhall.engine import Event
from wyrmhall.engine.randomness import derive_seed
from wyrmhall.match.departures import Departure
from wyrmhall.match.effects import finishing
from wyrmhall.match.endings import Ending
from wyrmhall.match.running_game import Deal, RunningGame
from wyrmhall.match.seating import Occupant
from wyrmhall.match.state import MatchState


def fill_seat(match: MatchState, seat: int, occupant: Occupant) -> list[Event]:
    match.fill(seat, occupant)
    if occupant.loadout is not None:
        match.version = 2
    match.listing_seq = match.seq
    return [{"kind": "table.joined", "seat": seat}, *start_if_set(match)]


def empty_seat(match: MatchState, seat: int, kicked: bool) -> list[Event]:
    match.empty(seat, kicked)
    match.listing_seq = match.seq
    events: list[Event] = [{"kind": "table.left", "seat": seat}]
    if match.origin.assigns_seats:
        # Nobody else could take the seat.
        events += finishing.end(match, Ending("aborted", "not_ready"))
    return events


def start_if_set(match: MatchState) -> list[Event]:
    if None in match.seats or (match.created.ready_check and match.unready):
        return []
    seed = derive_seed(match.secret, [each.entropy for each in match.seats if each])
    deal = Deal(match.game, match.created.options, [each.loadout for each in match.seats if each])
    if match.origin.tournament:
        seed = deal.seed_opened_by(_first_side(match), seed)
    match.play = RunningGame(deal, seed)
    match.status, match.listing_seq, match.wait_seq = "playing", match.seq, match.seq
    for seat in match.absent:
        match.departures.leave(seat, Departure(match.seq, False, frozenset()))
        match.occupant(seat).bot = "normal"
    return [{"kind": "table.started"}]


def start_without(match: MatchState, seats: Sequence[int]) -> list[Event]:
    match.absent = match.resigned = (*match.absent, *seats)
    match.listing_seq = match.seq
    for seat in seats:
        match.occupant(seat).ready = False
    here = set(match.seat_of.values()).difference(match.absent)
    if sum(not here.isdisjoint(team) for team in match.teams) < 2:
        return finishing.end(match, Ending("aborted", "not_ready"))
    return start_if_set(match)


def _first_side(match: MatchState) -> Sequence[int]:
    """Where the teams are unequal, a tournament treats each seat as a side."""
    return match.teams[0] if len({len(team) for team in match.teams}) == 1 else (0,)
