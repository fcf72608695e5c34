"""The statements that several parts of a step share."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select, update

from wyrmhall.features.tournaments.schema import entrants, players
from wyrmhall_protocol.topics.tournaments import EntrantState


class Outdated(Exception):
    """What a step decided no longer holds. Its transaction is dropped, and it looks again."""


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
