"""Keeps stored matches on the rules by which they ended.

Version 1 is how 0.1.0 ended a match, and must never change. Version 2 is `endings.judge`. An entry
is marked with 2 only where the two disagree, so that 0.1.0 can still read most matches.
"""

from collections.abc import Collection, Sequence

from wyrmhall.match.endings import Ending, Position, judge, ranks_by
from wyrmhall_protocol.entries import Moved, Resigned

MayEnd = Moved | Resigned


def of_new(
    entry: MayEnd, position: Position, cause: str | None, away: Collection[int]
) -> Ending | None:
    """As `judge`, and marks the entry if a replay will need that."""
    lapsed = tuple(sorted(position.departures.missed.keys() & away))
    ending = judge(position, cause, lapsed)
    if ending != _version_1(position, cause):
        entry.ending, entry.away = 2, lapsed
        return ending
    # An unmarked entry does not say who was away, and a replay must find the same leavers.
    return of_stored(entry, position, cause) if lapsed else ending


def of_stored(entry: MayEnd, position: Position, cause: str | None) -> Ending | None:
    ending = judge(position, cause, entry.away)
    if entry.ending == 2:
        return ending
    # If they agree, version 2 knows better who has left.
    old = _version_1(position, cause)
    return ending if ending == old else old


def _version_1(position: Position, cause: str | None) -> Ending | None:
    return _played_out(position) if cause is None else _given_up(position, cause)


def _played_out(position: Position) -> Ending:
    result, resigned = position.result(), position.resigned
    ranks, winners = position.game.ranks(position.state, result), sorted(result.winners)
    if resigned:
        ranks = _rank_resigners_last(ranks, resigned)
        stayed = [seat for seat in winners if seat not in resigned]
        winners = stayed or [seat for seat, rank in enumerate(ranks) if rank == 1 and winners]
    return Ending("finished", result.reason, winners, ranks, resigned)


def _given_up(position: Position, cause: str) -> Ending | None:
    resigned = position.resigned
    sides = [team for team in position.teams if not set(team) <= set(resigned)]
    if len(sides) > 1 and not set(position.people) <= set(resigned):
        return None
    whole = [side for side in sides if set(side).isdisjoint(resigned)]
    winners = [each for side in whole or sides for each in side if each not in resigned]
    ranks = _rank_resigners_last([1 if s in winners else 2 for s in range(position.size)], resigned)
    return Ending("finished", cause, sorted(winners), ranks, resigned)


def _rank_resigners_last(ranks: Sequence[int], resigned: Sequence[int]) -> list[int]:
    return ranks_by(
        [
            (1, -resigned.index(seat)) if seat in resigned else (0, rank)
            for seat, rank in enumerate(ranks)
        ]
    )
