"""League: a round robin, on a schedule that the seeds fix at the start."""

from wyrmhall.features.tournaments.formats import schedule
from wyrmhall.features.tournaments.formats.history import starters
from wyrmhall.features.tournaments.formats.series import walkover
from wyrmhall.features.tournaments.model import Field, Game

MAX_ENTRANTS = 30
"""With more, two-sided games would need over 30 rounds."""


def planned_rounds(field: Field) -> int:
    return field.rules.rounds or schedule.length(len(starters(field)), field.rules.sizes)


def pair_round(field: Field, number: int) -> list[Game]:
    drawn = [each.number for each in starters(field)]
    active = {each.number for each in field.entrants if each.state == "active"}
    tables = schedule.tables_of(len(drawn), field.rules.sizes, number)
    if not tables or active.isdisjoint(drawn) or number > planned_rounds(field):
        return []
    resting = sorted(set(range(len(drawn))).difference(*tables))
    games = []
    for board, table in enumerate([*tables, *((each,) for each in resting)], 1):
        sides = tuple(drawn[each] for each in table)
        present = tuple(side for side in sides if side in active)
        if len(present) in field.rules.sizes:
            games.append(Game(number, board, 1, present))
        else:
            games.append(Game(number, board, 1, sides, walkover(sides, present)))
    return games
