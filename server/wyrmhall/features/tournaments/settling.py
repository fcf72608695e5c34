"""Copies a tournament's end to its players' rows, which trophies, seasons and their lists read."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, exists, select, update

from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.loading import record_of
from wyrmhall.features.tournaments.model import Line
from wyrmhall.features.tournaments.records import Record
from wyrmhall.features.tournaments.schema import players
from wyrmhall.store.prepared import Prepared

_SET_PLACE = Prepared(
    update(players).where(
        players.c.tournament == bindparam("t"), players.c.user_id == bindparam("u")
    )
)


def settle(connection: Connection, tournament: str) -> None:
    """Call it under the lock of a tournament that has ended, and again after a correction."""
    record = record_of(connection, tournament)
    lines = formats.standings(record.field) if record.head.status == "finished" else []
    write_places(connection, record, lines, record.head.ended_at)


def has_unsettled_players(connection: Connection, tournament: str) -> bool:
    unsettled = players.c.tournament == tournament, players.c.ended_at.is_(None)
    return bool(connection.scalar(select(exists().where(*unsettled))))


def write_places(
    connection: Connection, record: Record, lines: Sequence[Line], ended_at: int | None
) -> None:
    """Whoever was removed, or has neither played nor scored, has no place."""
    tournament = record.head.id
    everyone = update(players).where(players.c.tournament == tournament)
    connection.execute(everyone.values(ended_at=ended_at, place=None))
    if places := [
        {"t": tournament, "u": user, "place": line.rank}
        for line in lines
        if (line.played or line.points) and record.entrants[line.entrant].state != "removed"
        for user in record.players[line.entrant]
    ]:
        _SET_PLACE.run(connection, places)
