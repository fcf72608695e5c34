"""The standings of entrants and of clans."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from wyrmhall.features.tournaments.formats.history import History, by_seed
from wyrmhall.features.tournaments.formats.knockout import Knockout
from wyrmhall.features.tournaments.formats.scoring import as_points
from wyrmhall.features.tournaments.formats.tiebreaks import TIEBREAKS, Results
from wyrmhall.features.tournaments.model import ClanLine, Entrant, Field, Line

KNOCKOUT_TIEBREAKS = ("Last round", "Seed")

Ranked = TypeVar("Ranked")


def _ranks(merits: Mapping[Ranked, Sequence[float]]) -> Iterator[tuple[Ranked, int]]:
    """Highest first. Equals share a rank, and keep the order in which they were given."""
    rank, above = 0, None
    ordered = sorted(merits.items(), key=lambda item: tuple(item[1]), reverse=True)
    for position, (each, merit) in enumerate(ordered, 1):
        if merit != above:
            rank, above = position, merit
        yield each, rank


def _tier(entrant: Entrant) -> int:
    """Those who never took part come after the others, and those who were removed come last."""
    if entrant.state == "removed":
        return 0
    return 2 if entrant.seed or entrant.state == "active" else 1


def by_points(field: Field) -> list[Line]:
    results = Results(field)
    played, wins = results.record
    measures = TIEBREAKS[field.rules.format].values()
    begun = any(game.places for game in field.games)
    breaks, merits = {}, {}
    for index, entrant in enumerate(by_seed(field.entrants)):
        each = entrant.number
        breaks[each] = tuple(measure(results, each) for measure in measures)
        merits[each] = (_tier(entrant), results.units[each], *breaks[each], 0 if begun else -index)
    return [
        Line(each, rank, as_points(results.units[each]), breaks[each], played[each], wins[each])
        for each, rank in _ranks(merits)
    ]


def by_progress(field: Field) -> list[Line]:
    """A knockout's points are the rounds that an entrant has come through."""
    knockout = Knockout(field)
    played, wins = Results(field).record
    through = set(knockout.going_on())
    last = {
        side: (number, series)
        for number, boards in knockout.rounds.items()
        for series in boards.values()
        for side in series.sides
    }
    lines, merits = {}, {}
    for seed, entrant in enumerate(by_seed(field.entrants), 1):
        each = entrant.number
        rounds, score, out, came = 0, 0.0, knockout.round > 0, False
        if each in last:
            number, series = last[each]
            rounds, score = number - (each not in through), as_points(series.average(each))
            out = each not in through and (number < knockout.round or series.decided)
            came = each not in series.forfeited
        lines[each] = float(rounds), (score, seed), played[each], wins[each], out
        merits[each] = _tier(entrant), rounds, not out, came, score, -seed
    return [Line(each, rank, *lines[each]) for each, rank in _ranks(merits)]


def of_clans(field: Field) -> list[ClanLine]:
    """An arena counts each clan's best scores, and a clan match all its boards."""
    history, rules = History(field), field.rules
    counted = {}
    for clan in rules.clans:
        members = [each for each in field.entrants if each.clan == clan and each.state != "removed"]
        if rules.format == "clan_match":
            named = sorted((each.lineup, each.number) for each in members if each.lineup)
            counted[clan] = tuple(number for _, number in named)
        else:
            counted[clan] = tuple(history.by_score(members)[: rules.best_scores or None])
    totals = {clan: [sum(history.units[each] for each in counted[clan])] for clan in counted}
    return [
        ClanLine(clan, rank, as_points(totals[clan][0]), counted[clan])
        for clan, rank in _ranks(totals)
    ]
