"""The places that a game gives, from how its table ended or from why it never had one."""

from collections.abc import Collection, Sequence

from wyrmhall.features.tournaments.model import ABSENT
from wyrmhall.features.tournaments.records import Record, StoredGame
from wyrmhall.tables.events import Player, TableClosed

Places = tuple[int, ...]


def can_play(record: Record, entrant: int) -> bool:
    whole = len(record.players[entrant]) == record.head.terms.team_size
    return whole and record.entrants[entrant].state == "active"


def able_sides(record: Record, game: StoredGame) -> list[int]:
    return [side for side in game.sides if can_play(record, side)]


def shared_by(game: StoredGame, winners: Collection[int]) -> Places:
    """These entrants share first place, and the others lose by absence."""
    return tuple(1 if side in winners else ABSENT for side in game.sides)


def without_table(record: Record, game: StoredGame, now: int) -> Places | None:
    """The result of a game that has no table, or `None` while it may still get one."""
    able = able_sides(record, game)
    if len(able) < 2:
        return shared_by(game, able)
    if now < game.due_at:
        return None
    terms = record.head.terms
    # Without check-ins it is the hall that has failed to seat them, and nobody is to blame.
    return shared_by(game, set(game.present) & set(able) if terms.needs_check_in else able)


def at_table(closed: TableClosed, sides: int, team_size: int) -> Places:
    """Ranks count only the sides that came. An aborted game is a tie of those who stayed."""
    members: list[list[Player]] = [[] for _ in range(sides)]
    for player in closed.players:
        members[player.team if team_size > 1 else player.seat].append(player)
    scores = [None if _is_absent(side) else _score(side) for side in members]
    counted = [score for score in scores if score is not None]
    return tuple(
        ABSENT if score is None else 1 + sum(other < score for other in counted) for score in scores
    )


def _is_absent(side: Sequence[Player]) -> bool:
    """A side that could not play when its table opened has only house bots, and so no players."""
    return all(player.absent for player in side)


def _score(side: Sequence[Player]) -> int:
    """Lower is better. Without ranks, as after an abort, only a resignation tells sides apart."""
    return min(player.rank for player in side) or 1 + all(player.resigned for player in side)
