"""Clan match: the clans meet in a round robin, board against board."""

from collections.abc import Iterator, Sequence

from wyrmhall.features.tournaments.formats import schedule
from wyrmhall.features.tournaments.formats.grouping import in_order, table_sizes
from wyrmhall.features.tournaments.formats.history import bye
from wyrmhall.features.tournaments.formats.series import walkover
from wyrmhall.features.tournaments.model import Field, Game

Lineup = dict[int, int]
"""A clan's entrants by board."""


def planned_rounds(field: Field) -> int:
    return field.rules.rounds or schedule.length(len(_lineups(field)), field.rules.sizes)


def pair_round(field: Field, number: int) -> list[Game]:
    lineups, sizes = _lineups(field), field.rules.sizes
    active = {each.number for each in field.entrants if each.state == "active" and each.lineup}
    if len(lineups) < 2 or not active or number > planned_rounds(field):
        return []
    if len(lineups) < min(sizes):
        tables = _shared_tables(lineups, sizes, number)
    else:
        meetings = schedule.tables_of(len(lineups), sizes, number)
        tables = [sides for clans in meetings for sides in _boards([lineups[at] for at in clans])]
    games: list[Game] = []
    for sides in tables:
        present = tuple(side for side in sides if side in active)
        if len(present) in sizes:
            games.append(Game(number, len(games) + 1, 1, present))
        elif len(present) < len(sides):
            games.append(Game(number, len(games) + 1, 1, sides, walkover(sides, present)))
        else:
            games += [bye(number, board, side) for board, side in enumerate(sides, len(games) + 1)]
    return games


def _lineups(field: Field) -> list[Lineup]:
    """A clan that has nobody in its line-up is left out."""
    lineups = (
        {each.lineup: each.number for each in field.entrants if each.clan == clan and each.lineup}
        for clan in field.rules.clans
    )
    return [lineup for lineup in lineups if lineup]


def _boards(lineups: Sequence[Lineup]) -> Iterator[tuple[int, ...]]:
    """The sides of each board. The first move passes to the next clan from board to board."""
    for board in sorted(set[int]().union(*lineups)):
        shift = (board - 1) % len(lineups)
        yield tuple(each[board] for each in (*lineups[shift:], *lineups[:shift]) if board in each)


def _shared_tables(
    lineups: Sequence[Lineup], sizes: Sequence[int], number: int
) -> list[tuple[int, ...]]:
    """With too few clans for a table, neighbouring boards share one. The last may sit out."""
    shift = (number - 1) % len(lineups)
    clans = [*lineups[shift:], *lineups[:shift]]
    boards = sorted(set[int]().union(*lineups))
    queue = [each[board] for board in boards for each in clans if board in each]
    tables = in_order(queue, table_sizes(len(queue), sizes))
    return [(*table[at % 2 :], *table[: at % 2]) for at, table in enumerate(tables)]
