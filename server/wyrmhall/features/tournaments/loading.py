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
    return StoredGame(
        row.round,
        row.board,
        row.number,
        _decode_numbers(row.sides),
        None if row.places is None else _decode_numbers(row.places),
        _decode_numbers(row.present),
        row.table_id,
        row.attempts,
        row.corrected,
        row.paired_at,
        row.ended_at,
        row.due_at,
        row.announced,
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
    """The head is read first, so a record that a change has torn has an outdated version.

    Entrants are read after games, so every game's entrants are there.
    """
    head = head_of(connection, tournament)
    played = select(games).where(games.c.tournament == tournament).order_by(*games.primary_key)
    all_games = [as_game(row) for row in connection.execute(played)]
    entered = select(entrants).where(entrants.c.tournament == tournament)
    by_number = {
        row.number: msgspec.convert(row, StoredEntrant, from_attributes=True)
        for row in connection.execute(entered.order_by(entrants.c.number))
    }
    users: dict[int, list[str]] = {number: [] for number in by_number}
    playing = select(*players.c["entrant", "user_id"]).where(players.c.tournament == tournament)
    for number, user in connection.execute(playing.order_by(players.c.position)):
        if number in users:
            users[number].append(user)
    return Record(head, by_number, users, all_games)
