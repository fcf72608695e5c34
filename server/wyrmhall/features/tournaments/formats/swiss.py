"""Swiss: everyone plays each round, against those with a like score whom they have not met."""

from collections.abc import Sequence

from wyrmhall.features.tournaments.formats import matching
from wyrmhall.features.tournaments.formats.grouping import in_order, mixed, table_sizes
from wyrmhall.features.tournaments.formats.history import History, bye, starters
from wyrmhall.features.tournaments.formats.lookahead import tables_leaving_room
from wyrmhall.features.tournaments.formats.scoring import is_duel
from wyrmhall.features.tournaments.formats.seats import seated
from wyrmhall.features.tournaments.model import Field, Game

PATIENCE = 1500


def planned_rounds(field: Field) -> int:
    """One more than it takes to leave a single perfect score, but at most a round robin's."""
    count = max(len(starters(field)), 2)
    enough = (count - 1).bit_length() + 1
    most = count - 1 + count % 2 if is_duel(field.rules) else enough
    return field.rules.rounds or min(enough, most)


def pair_round(field: Field, number: int) -> list[Game]:
    history = History(field)
    ranked = history.by_score(
        each for each in field.entrants if each.state == "active" and each.first_round <= number
    )
    if len(ranked) < min(field.rules.sizes) or number > (field.rules.rounds or number):
        return []
    divide = _pairs if is_duel(field.rules) else _tables
    position = {entrant: index for index, entrant in enumerate(ranked)}
    tables = [sorted(table, key=position.__getitem__) for table in divide(history, ranked, number)]
    tables.sort(key=lambda table: (len(table) == 1, position[table[0]]))
    return [
        Game(number, board, 1, seated(table, history.tables, board + number))
        if len(table) > 1
        else bye(number, board, table[0])
        for board, table in enumerate(tables, 1)
    ]


def _has_missed(history: History, entrant: int, number: int) -> bool:
    return history.attended[entrant] < number - 1


def _next_for_a_bye(history: History, ranked: Sequence[int], number: int) -> list[int]:
    """Fewest byes first, then those who missed no round, had no walkover, and stand lowest."""
    lowest_first = ranked[::-1]
    return sorted(
        lowest_first,
        key=lambda each: (
            history.byes[each],
            _has_missed(history, each, number),
            history.walkovers[each],
        ),
    )


def _pairs(history: History, ranked: Sequence[int], number: int) -> list[list[int]]:
    queue = _next_for_a_bye(history, ranked, number) if len(ranked) % 2 else []
    missed = {
        each: _has_missed(history, each, number)
        for each in queue
        if history.byes[each] == history.byes[queue[0]]
    }
    found = matching.pairs(history, ranked, missed, max(planned_rounds(history.field) - number, 0))
    return [[each for each in pair if each != matching.BYE] for pair in found]


def _tables(history: History, ranked: Sequence[int], number: int) -> list[list[int]]:
    sizes = table_sizes(len(ranked), history.field.rules.sizes)
    resting = _next_for_a_bye(history, ranked, number)[: len(ranked) - sum(sizes)]
    playing = [each for each in ranked if each not in resting]
    if number == 1:
        # The best seeds start at different tables, as they do in a field of pairs.
        playing = [each for start in range(len(sizes)) for each in playing[start :: len(sizes)]]
    met = {each: history.meetings(each) for each in playing}
    tables = mixed(in_order(playing, sizes), lambda a, b: met[a].get(b, 0) ** 2, PATIENCE)
    tables = tables_leaving_room(tables, met, planned_rounds(history.field) - number)
    return tables + [[each] for each in resting]
