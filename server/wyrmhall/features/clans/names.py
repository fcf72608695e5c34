"""Keeps clans' names apart, and finds a clan by the start of any word of its name."""

import sys

import regex
from sqlalchemy import Connection, delete, insert, select, update

from wyrmhall.features.clans.lookups import take_turn
from wyrmhall.features.clans.schema import name_keys
from wyrmhall.text import plain
from wyrmhall.users.clans import clans
from wyrmhall.users.lookalikes import SKELETON_VERSION, skeletons
from wyrmhall.users.names import search_key
from wyrmhall_protocol.errors import Refusal

_LOOKS, _WORDS = "looks ", "words "
"""The two kinds of key. Only one clan may have a key of the first kind."""
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
_KEYS_READ = 400
_RENEWED_AT_ONCE = 10


def look_alike(name: str, other: str) -> bool:
    return not _looks(name).isdisjoint(_looks(other))


def claim_name(connection: Connection, clan: str, name: str) -> None:
    """Give the clan this name's keys in place of its old ones. The caller has taken its turn."""
    taken = name_keys.c.key.in_(_looks(name)), name_keys.c.clan != clan
    if connection.execute(select(name_keys.c.clan).where(*taken)).first():
        raise Refusal("forbidden", "another clan has that name, or one that looks like it")
    _write_keys(connection, clan, name)


def renew_some_keys(connection: Connection) -> bool:
    """After an upgrade of Python or a library. Returns whether there were any to renew."""
    take_turn(connection)
    version = clans.c.keys_version
    # Two ranges, because an index cannot find what is unequal.
    for other in (version < SKELETON_VERSION, version > SKELETON_VERSION):
        query = select(clans).where(other).order_by(version).limit(_RENEWED_AT_ONCE)
        if rows := connection.execute(query).all():
            for row in rows:
                _write_keys(connection, row.id, row.name)
            return True
    return False


def _write_keys(connection: Connection, clan: str, name: str) -> None:
    connection.execute(delete(name_keys).where(name_keys.c.clan == clan))
    text = plain(name)
    starts = {0, *(word.start() for word in _WORD.finditer(text))}
    words = {_WORDS + search_key(text[start:]) for start in starts}
    rows = [{"clan": clan, "key": key} for key in _looks(name) | words]
    connection.execute(insert(name_keys), rows)
    made = update(clans).values(keys_version=SKELETON_VERSION)
    connection.execute(made.where(clans.c.id == clan))


def clans_called(connection: Connection, text: str) -> set[str]:
    start, key = _WORDS + search_key(text), name_keys.c.key
    query = select(name_keys.c.clan).where(key >= start, key < start + chr(sys.maxunicode))
    return set(connection.scalars(query.order_by(key).limit(_KEYS_READ)))


def _looks(name: str) -> set[str]:
    """Accents and punctuation do not tell two clans apart either."""
    return {_LOOKS + each for form in (name, search_key(name)) for each in skeletons(form)}
