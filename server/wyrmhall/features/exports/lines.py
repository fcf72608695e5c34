"""One match as a line of the export."""

import logging
from collections.abc import Callable
from typing import Any

import msgspec
from sqlalchemy import Connection, Row, bindparam, select

from wyrmhall.engine import Game
from wyrmhall.match.games import rules_for
from wyrmhall.match.replays import replay_line
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import journal, tables
from wyrmhall_protocol.entries import digest

WithoutErasedNames = Callable[[Connection, list[bytes], Game[Any] | None], list[bytes]]
"""Gives a journal as it will be once the erasures that are under way have reached it."""

_ENTRIES = (
    select(journal.c.entry).where(journal.c.table_number == bindparam("n")).order_by(journal.c.seq)
)
_TABLE = select(*tables.c["listing", "game", "rules"]).where(tables.c.number == bindparam("n"))

log = logging.getLogger(__name__)


def read_line(connection: Connection, placed: Row[Any], erase: WithoutErasedNames) -> bytes:
    """Nothing for a match that is damaged, since its line could not be read as JSON."""
    key = {"n": placed.table_number}
    stored = list(connection.scalars(_ENTRIES, key))
    table = connection.execute(_TABLE, key).one()
    entries = erase(connection, stored, rules_for(table.game, abs(table.rules)))
    try:
        listing = decode_listing(table.listing)
        result, erased = listing["result"], "name_erased" in listing
        if entries != stored:
            result["digest"], erased = digest(map(msgspec.Raw, entries)), True
        about = {
            "cursor": str(placed.place),
            "table": listing["id"],
            "game": placed.game,
            "rated": placed.rated,
            "ended_at": placed.ended_at,
        }
        return replay_line(entries, result, erased, about)
    except (ValueError, KeyError) as error:
        log.warning("table number %d is damaged, and not exported: %r", placed.table_number, error)
        return b""
