"""The statements that several parts of a step share."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, select, update

from wyrmhall.features.tournaments.model import Game
from wyrmhall.features.tournaments.schema import entrants, games, players
from wyrmhall_protocol.topics.tournaments import EntrantState


class Outdated(Exception):
    """What a step decided no longer holds. Its transaction is dropped, and it looks again."""


def is_game(tournament: str, game: Game) -> ColumnElement[bool]:
    own = games.c.tournament == tournament
    return (
        own
        & (games.c.round == game.round)
        & (games.c.board == game.board)
        & (games.c.number == game.number)
    )


def set_game(connection: Connection, tournament: str, game: Game, **values: Any) -> None:
    connection.execute(update(games).where(is_game(tournament, game)).values(values))


def set_states(
    connection: Connection,
    tournament: str,
    numbers: Collection[int],
    was: EntrantState,
    becomes: EntrantState,
) -> None:
    if numbers:
        which = entrants.c.tournament == tournament, entrants.c.number.in_(numbers)
        change = update(entrants).where(*which, entrants.c.state == was)
        connection.execute(change.values(state=becomes))


def users_of(connection: Connection, tournament: str, numbers: Sequence[int]) -> dict[str, int]:
    """The players of these entrants, each with their entrant."""
    query = select(*players.c["user_id", "entrant"]).where(
        players.c.tournament == tournament, players.c.entrant.in_(numbers)
    )
    return {row.user_id: row.entrant for row in connection.execute(query)}
