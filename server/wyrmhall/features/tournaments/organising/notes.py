"""The public log of what a tournament's organisers have done."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, func, select, update

from wyrmhall.features.tournaments.changes import add_note
from wyrmhall.features.tournaments.organising.authority import require_no_hands_seen
from wyrmhall.features.tournaments.organising.roster import Roster
from wyrmhall.features.tournaments.records import Note
from wyrmhall.features.tournaments.schema import notes
from wyrmhall.users.clans import membership_of
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.tournaments import NoteKind

MAX_NOTES = 2000
_AFFECT_STANDINGS: set[NoteKind] = {"corrected", "removed", "replaced", "cancelled"}


def write_note(
    roster: Roster, kind: NoteKind, by: str | None, key: str | None = None, **details: Any
) -> None:
    """A full log still lets a tournament be resumed or cancelled."""
    connection, tournament = roster.connection, roster.head.id
    last = select(func.max(notes.c.number)).where(notes.c.tournament == tournament)
    if kind not in ("resumed", "cancelled") and (connection.scalar(last) or 0) >= MAX_NOTES:
        raise Refusal("forbidden", f"a tournament's log holds at most {MAX_NOTES} notes")
    if by and details.get("text"):
        require_no_hands_seen(connection, roster.head, by)
    by_player = by is not None and kind in _AFFECT_STANDINGS and _takes_a_side(roster, by)
    add_note(
        connection, tournament, Note(kind, roster.now, by, by_player=by_player, **details), key
    )


def _takes_a_side(roster: Roster, user: str) -> bool:
    own = membership_of(roster.connection, user)
    in_battle = own is not None and own.clan in roster.head.terms.rules.clans
    return in_battle or roster.place_of(user) is not None


def has_note(connection: Connection, tournament: str, key: str | None) -> bool:
    query = select(notes.c.number).where(notes.c.tournament == tournament, notes.c.key == key)
    return key is not None and connection.execute(query).first() is not None


def erase_remarks(connection: Connection, authors: Sequence[str]) -> set[str]:
    """Keep what these users did, without what they said. Returns the tournaments concerned.

    An announcement is nothing but its text, so its row is left to go with the account.
    """
    rows = connection.execute(select(notes).where(notes.c.author.in_(authors))).all()
    for row in rows:
        note = msgspec.json.decode(row.note, type=Note)
        if note.kind != "announced":
            bare = msgspec.json.encode(msgspec.structs.replace(note, text=None))
            same = notes.c.tournament == row.tournament, notes.c.number == row.number
            connection.execute(update(notes).where(*same).values(note=bare, author=None))
    return {row.tournament for row in rows}
