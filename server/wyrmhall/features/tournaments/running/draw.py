"""Fixes the field at the start: teams, ratings, seeds and a clan match's line-ups."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace as replace_fields
from statistics import fmean

from msgspec.structs import replace

from wyrmhall.features.tournaments.records import Record, StoredEntrant

Blocked = Callable[[Collection[str], Collection[str]], bool]
"""Whether there is a block between two groups of users."""


def draw_up(record: Record, ratings: Mapping[str, int], blocked: Blocked) -> Record:
    """The record as it starts. Entrants that were merged into a team are left out."""
    record = _with_teams(record, blocked)
    rated = [
        _rated(each, record.players[each.number], ratings) for each in record.entrants.values()
    ]
    playing = sorted((e for e in rated if e.state == "active"), key=lambda e: (-e.rating, e.number))
    boards = _lineups(playing, record.head.terms.rules.boards)
    if record.head.terms.rules.format == "clan_match":
        playing = [each for each in playing if each.number in boards]
    seeds = {each.number: seed for seed, each in enumerate(playing, 1)}
    entrants = {
        each.number: replace(
            each, seed=seeds.get(each.number, 0), lineup=boards.get(each.number, 0)
        )
        for each in rated
    }
    return replace_fields(record, entrants=entrants)


def lack_of_players(record: Record) -> str | None:
    """Why a drawn field cannot start, if it cannot."""
    rules = record.head.terms.rules
    playing = [each for each in record.entrants.values() if each.seed]
    if rules.format == "clan_match" and len({each.clan for each in playing}) < 2:
        return "Fewer than two clans had players at the start."
    if len(playing) < min(rules.sizes):
        kind = "full teams" if record.head.terms.team_size > 1 else "players"
        return f"It needed {min(rules.sizes)} {kind} at the start, and had {len(playing)}."
    return None


def _rated(
    entrant: StoredEntrant, users: Sequence[str], ratings: Mapping[str, int]
) -> StoredEntrant:
    if not users:
        # A guest has expired since they entered.
        return replace(entrant, state="withdrawn")
    return replace(entrant, rating=round(fmean(ratings[user] for user in users)))


def _with_teams(record: Record, blocked: Blocked) -> Record:
    entrants, players = dict(record.entrants), dict(record.players)
    for first, *others in _full_teams(record, blocked):
        entrants[first] = replace(entrants[first], state="active")
        players[first] = [user for each in (first, *others) for user in record.players[each]]
        for merged in others:
            del entrants[merged], players[merged]
    return replace_fields(record, entrants=entrants, players=players)


def _full_teams(record: Record, blocked: Blocked) -> Iterator[list[int]]:
    """Groups of incomplete entrants that fill a team. Friends stay together, and clans apart."""
    players, team_size = record.players, record.head.terms.team_size
    short = [e for e in record.entrants.values() if e.state == "incomplete" and players[e.number]]
    # Named teams choose first, and are merged into another only if nobody else fits.
    choosers = sorted(short, key=lambda each: (-len(players[each.number]), each.team is None))
    left = {each.number: each for each in sorted(short, key=lambda each: each.team is not None)}
    for first in choosers:
        if left.pop(first.number, None) is None:
            continue
        team, users = [first.number], list(players[first.number])
        for other in left.values():
            theirs = players[other.number]
            fits = other.clan == first.clan and len(users) + len(theirs) <= team_size
            if fits and not blocked(users, theirs):
                team.append(other.number)
                users += theirs
            if len(users) == team_size:
                break
        if len(users) == team_size:
            for merged in team[1:]:
                del left[merged]
            yield team


def _lineups(by_seed: list[StoredEntrant], boards: int) -> dict[int, int]:
    """A named line-up closes its gaps. A clan that named nobody plays its best."""
    clans: defaultdict[str | None, list[StoredEntrant]] = defaultdict(list)
    for each in by_seed:
        clans[each.clan].append(each)
    places: dict[int, int] = {}
    for members in clans.values():
        named = sorted((each for each in members if each.lineup), key=lambda each: each.lineup)
        places |= {each.number: board for board, each in enumerate((named or members)[:boards], 1)}
    return places
