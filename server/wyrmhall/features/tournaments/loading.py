"""Reads a tournament's rows."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Row, select

from wyrmhall.features.tournaments.records import Head, Record, StoredEntrant, StoredGame
from wyrmhall.features.tournaments.schema import entrants, games, players, staff, tournaments
from wyrmhall.features.tournaments.terms import Terms
from wyrmhall_protocol.errors import Refusal

_decode_terms = msgspec.json.Decoder(Terms).decode
_decode_numbers = msgspec.json.Decoder(tuple[int, ...]).decode


def as_head(row: Row[Any]) -> Head:
    values = row._asdict()
    values["terms"] = _decode_terms(row.terms)
    return Head(**values)


def as_game(row: Row[Any]) -> StoredGame:
    return _game(*(getattr(row, name) for name in StoredGame.__struct_fields__))


def _game(
    round: int, board: int, number: int, sides: str, places: str | None, present: str, *rest: Any
) -> StoredGame:
    result = None if places is None else _decode_numbers(places)
    return StoredGame(
        round, board, number, _decode_numbers(sides), result, _decode_numbers(present), *rest
    )


def head_of(connection: Connection, tournament: str) -> Head:
    row = connection.execute(select(tournaments).where(tournaments.c.id == tournament)).first()
    if row is None:
        raise Refusal("not_found", f"there is no tournament {tournament!r}")
    return as_head(row)


def staff_of(connection: Connection, tournament: str, role: str) -> list[str]:
    query = select(staff.c.user_id).where(staff.c.tournament == tournament, staff.c.role == role)
    return list(connection.scalars(query.order_by(staff.c.user_id)))


def record_of(connection: Connection, tournament: str) -> Record:
    """The head is read first, so a change during the read leaves its version outdated.

    Entrants are read after games, so every game's entrants are there.
    """
    head = head_of(connection, tournament)
    # By position, since reading thousands of rows' columns by name takes several times as long.
    played = select(*games.c[StoredGame.__struct_fields__]).where(games.c.tournament == tournament)
    all_games = [
        _game(*row) for row in connection.execute(played.order_by(*games.primary_key)).all()
    ]
    entered = select(*entrants.c[StoredEntrant.__struct_fields__]).order_by(entrants.c.number)
    rows = connection.execute(entered.where(entrants.c.tournament == tournament)).all()
    by_number = {row[0]: StoredEntrant(*row) for row in rows}
    users: dict[int, list[str]] = {number: [] for number in by_number}
    playing = select(*players.c["entrant", "user_id"]).where(players.c.tournament == tournament)
    for number, user in connection.execute(playing.order_by(players.c.position)).all():
        if number in users:
            users[number].append(user)
    return Record(head, by_number, users, all_games)


def unplayed_game(connection: Connection, head: Head, entrant: int | None) -> StoredGame | None:
    """An entrant's game of this round, if its players choose when to play it and have yet to."""
    if not head.terms.needs_check_in or head.status not in ("running", "paused"):
        return None
    current = games.c.tournament == head.id, games.c.round == head.round
    rows = connection.execute(select(games).where(*current, games.c.places.is_(None))).all()
    return next((game for game in map(as_game, rows) if entrant in game.sides), None)
