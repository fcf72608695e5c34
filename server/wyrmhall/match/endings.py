"""Whether a match is over, and each seat's place. docs/results.md gives the rules in words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from wyrmhall.engine import Game, Result
from wyrmhall.match.departures import Departure, Departures
from wyrmhall_protocol import documents
from wyrmhall_protocol.documents import Status


@dataclass(frozen=True, slots=True)
class Ending:
    status: Status
    reason: str
    winners: Sequence[int] = ()
    ranks: Sequence[int] = ()
    leavers: Collection[int] = field(default=(), compare=False)
    """The seats that are ranked down for resigning or leaving."""

    def published(self, scores: Sequence[int], secret: str, digest: str) -> documents.Result:
        return documents.Result(
            winners=list(self.winners),
            scores={str(seat): score for seat, score in enumerate(scores)},
            ranks={str(seat): rank for seat, rank in enumerate(self.ranks)},
            reason=self.reason,
            secret=secret,
            digest=digest,
        )


@dataclass(frozen=True, slots=True)
class Position:
    """All that an ending depends on."""

    game: Game[Any]
    state: Any
    size: int
    teams: Sequence[Sequence[int]]
    people: Collection[int]
    resigned: Sequence[int]
    """The seats that have been given up for good, in order."""
    departures: Departures
    needs_result: bool = False
    """Whether it is a tournament's, where a player who still holds a seat has not abandoned it."""

    def result(self) -> Result:
        result = self.game.result(self.state)
        if result is None:
            raise ValueError("nobody is to move, and the game has no result")
        return result

    def team_of(self, seat: int) -> Sequence[int]:
        return next((team for team in self.teams if seat in team), [seat])

    def contending_teams(self) -> list[Sequence[int]]:
        out = {*self.resigned, *self.game.knocked_out(self.state)}
        return [team for team in self.teams if not out.issuperset(team)]

    def depart(self, seat: int, seq: int, *, by_choice: bool) -> None:
        """Note that a player has left, unless they had won already."""
        if not self._has_outlasted_all(seat):
            knocked_out = frozenset(self.game.knocked_out(self.state))
            self.departures.leave(seat, Departure(seq, by_choice, knocked_out))

    def _has_outlasted_all(self, seat: int) -> bool:
        """Whether the seat had rivals, and all of them have resigned or been knocked out."""
        return len(self.teams) > 1 and all(seat in team for team in self.contending_teams())


def judge(position: Position, cause: str | None, away: Collection[int]) -> Ending | None:
    """The ending, or `None` if play goes on.

    `cause` is how a seat has just been given up, or `None` if the game has reached its own end.
    `away` are the seats whose players are not connected.
    """
    if cause is not None and _goes_on(position):
        return None
    return _ending(position, cause, away)


def adjudicate(position: Position) -> Ending:
    """End a game as it stands."""
    return _ending(position, "adjudicated", ())


def _ending(position: Position, cause: str | None, away: Collection[int]) -> Ending:
    knocked_out = position.game.knocked_out(position.state)
    lapsed = position.departures.left_to_the_clock(set(away).difference(knocked_out))
    leavers = {*position.departures.by_seat, *lapsed}
    if position.needs_result and not _has_a_stayer(position, leavers):
        lapsed, leavers = [], set(position.departures.by_seat)
    if cause is None:
        result = position.result()
        places = position.game.ranks(position.state, result)
        if not leavers:
            return Ending("finished", result.reason, sorted(result.winners), places)
        reason, anyone_wins = result.reason, bool(result.winners)
    else:
        places = _places_so_far(position, leavers)
        reason, anyone_wins = cause, len(position.teams) > 1
    if not _has_a_stayer(position, leavers):
        if lapsed or not all(each.by_choice for each in position.departures.by_seat.values()):
            return Ending("aborted", "abandoned")
        anyone_wins = False
    ranks = _rank_leavers_down(position, places, lapsed)
    winners = [seat for seat, rank in enumerate(ranks) if rank == 1 and anyone_wins]
    return Ending("finished", reason, winners, ranks, leavers)


def ranks_by(keys: Sequence[Any]) -> list[int]:
    """Places from 1, with the lowest key first. Equal keys share one."""
    return [1 + sum(other < own for other in keys) for own in keys]


def _goes_on(position: Position) -> bool:
    contested = len(position.contending_teams()) > 1
    return contested and not set(position.people) <= set(position.resigned)


def _places_so_far(position: Position, leavers: set[int]) -> list[int]:
    """A team that is still in the game comes first, and then one that nobody has left."""
    game, state = position.game, position.state
    out, places = leavers.union(game.knocked_out(state)), game.places_so_far(state)

    def key(team: Sequence[int]) -> tuple[bool, bool, int]:
        return out.issuperset(team), not leavers.isdisjoint(team), min(places[s] for s in team)

    return ranks_by([key(position.team_of(seat)) for seat in range(position.size)])


def _has_a_stayer(position: Position, leavers: set[int]) -> bool:
    """Whether anyone was still in the game when the last leaver went."""
    out = leavers.union(*(each.knocked_out for each in position.departures.by_seat.values()))
    return len(out) < position.size


def _rank_leavers_down(position: Position, places: Sequence[int], lapsed: list[int]) -> list[int]:
    """Whoever just stopped playing is last, and of two the one who stopped first.

    Resigning is like being knocked out at that moment. Teams fall together, so in a team game
    it outlasts nobody.
    """
    departures = position.departures.by_seat
    resignations = [each for each in departures.values() if each.by_choice]
    has_teams = len(position.teams) < position.size

    def key(seat: int) -> tuple[int, int, int]:
        if seat in lapsed:
            return 1, 0, 0
        if (own := departures.get(seat)) is None:
            outlasted_by = 0 if has_teams else sum(seat in r.knocked_out for r in resignations)
            return 0, 2 * outlasted_by, places[seat]
        if own.by_choice:
            return 0, 2 * sum(each.seq > own.seq for each in resignations) + 1, 0
        return 2, -own.seq, 0

    return ranks_by([key(seat) for seat in range(len(places))])
