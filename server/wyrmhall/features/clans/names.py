"""Keeps clans' names apart, and finds a clan by the start of any word of its name."""

import sys

import regex
from sqlalchemy import Connection, delete, insert, select

from wyrmhall.features.clans.schema import name_keys
from wyrmhall.text import plain
from wyrmhall.users.lookalikes import skeletons
from wyrmhall.users.names import search_key
from wyrmhall_protocol.errors import Refusal

_LOOKS, _WORDS = "looks ", "words "
"""The two kinds of key. Only one clan may have a key of the first kind."""
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
_KEYS_READ = 400


def look_alike(name: str, other: str) -> bool:
    return not _looks(name).isdisjoint(_looks(other))


def claim_name(connection: Connection, clan: str, name: str) -> None:
    """Give the clan this name's keys in place of its old ones. The caller has taken its turn."""
    looks = _looks(name)
    others = select(name_keys.c.clan).where(name_keys.c.key.in_(looks), name_keys.c.clan != clan)
    if connection.execute(others).first():
        raise Refusal("forbidden", "another clan has that name, or one that looks like it")
    connection.execute(delete(name_keys).where(name_keys.c.clan == clan))
    text = plain(name)
    starts = {0, *(word.start() for word in _WORD.finditer(text))}
    words = {_WORDS + search_key(text[start:]) for start in starts}
    connection.execute(insert(name_keys), [{"clan": clan, "key": key} for key in looks | words])


def clans_called(connection: Connection, text: str) -> set[str]:
    start, key = _WORDS + search_key(text), name_keys.c.key
    query = select(name_keys.c.clan).where(key >= start, key < start + chr(sys.maxunicode))
    return set(connection.scalars(query.order_by(key).limit(_KEYS_READ)))


def _looks(name: str) -> set[str]:
    """Accents and punctuation do not tell two clans apart either."""
    return {_LOOKS + each for form in (name, search_key(name)) for each in skeletons(form)}
