"""The stored events that tables publish. They outlive a release, so fields may only be added."""

from typing import Any

from msgspec import Struct

from wyrmhall.match.match import Match
from wyrmhall.match.origin import Origin
from wyrmhall_protocol.documents import Result


class Player(Struct):
    """A user who held a seat at the end."""

    user: str
    team: int
    rank: int
    """Their place, from 1, or 0 if the match was aborted or gave them none."""
    ready: bool = False
    resigned: bool = False
    """Whether they resigned, forfeited or left, and are ranked down for it."""
    moves: int = -1
    """How many moves they made by hand, or -1 in an event stored before this was counted."""
    seat: int = -1
    absent: bool = False
    """Whether they left a tournament's table before the start, or lost it without ever moving."""


class TableClosed(Struct):
    """A match has finished or been aborted. It is published when spectators may know that."""

    table: str
    game: str
    origin: Origin
    rated: bool
    finished: bool
    reason: str
    players: list[Player]
    empty_seats: int = 0
    ended_at: int = 0
    """The time of the last entry."""
    options: dict[str, Any] = {}

    @classmethod
    def of(cls, match: Match, result: Result) -> "TableClosed":
        team_of = {seat: number for number, team in enumerate(match.teams) for seat in team}
        # A faulty plug-in's table must close too, though a seat has no team or no proper rank.
        ranks = {seat: rank for seat, rank in result["ranks"].items() if type(rank) is int}
        # A tournament scores an aborted game too, and whoever had given it up is behind the rest.
        scored_abort = match.origin.tournament and match.status == "aborted"
        leavers = match.resigned if scored_abort else match.leavers
        players = [
            Player(
                user=occupant.user["id"],
                team=team_of.get(seat, -1 - seat),
                rank=ranks.get(str(seat), 0),
                ready=occupant.ready,
                resigned=seat in leavers,
                moves=match.moves_by_hand(seat),
                seat=seat,
                absent=seat in match.absent,
            )
            for seat, occupant in enumerate(match.seats)
            if occupant and occupant.user
        ]
        return cls(
            table=match.created.table,
            game=match.created.game,
            origin=match.origin,
            rated=match.created.rated,
            finished=match.status == "finished",
            reason=result["reason"],
            players=players,
            empty_seats=match.seats.count(None),
            ended_at=match.at,
            options=match.created.options,
        )


class TurnsChanged(Struct):
    """The turns in a table's index have changed. It does not wait for the spectators' delay."""

    table: str
    ended_for: tuple[int, ...] = ()
    first: bool = False
    """Whether a slow game waits for someone's first turn."""
