"""Finds people by the start of their name, at a cost that does not grow with the store."""

import re
import sys
from collections.abc import Iterator

from sqlalchemy import Column, ColumnElement, Connection, select

from wyrmhall.text import clean_line
from wyrmhall.users.blocks import blockers_among, blocks_made_by
from wyrmhall.users.directory import Account, owners_of, users
from wyrmhall.users.names import search_key, spelling
from wyrmhall_protocol.documents import User

MAX_FOUND = 20
_ROWS_READ = 2 * MAX_FOUND
"""From each index, since some may be banned or blocked."""
_DEFAULT_NAME = re.compile("guest([0-9a-f]{4})")


def find_people(connection: Connection, asker: str, text: str) -> list[User]:
    """Whole names come before longer ones, and then a name's owner before guests."""
    name = clean_line(text, "name")
    key = search_key(name)
    accounts = _candidates(connection, name, key)
    found = {each.user["id"]: each.user for each in accounts if not each.banned}
    hidden = {asker, *blockers_among(connection, asker, found)}
    hidden.update(blocked for _, blocked in blocks_made_by(connection, [asker]))

    def rank(user: User) -> tuple[bool, bool, bool]:
        whole, exact = search_key(user["name"]) == key, spelling(user["name"]) == spelling(name)
        return not whole, "registered" not in user, not exact

    return sorted((user for id, user in found.items() if id not in hidden), key=rank)[:MAX_FOUND]


def _candidates(connection: Connection, name: str, key: str) -> Iterator[Account]:
    def starting(column: Column[str], start: str, *also: ColumnElement[bool]) -> Iterator[Account]:
        last = "g" if column is users.c.id else chr(sys.maxunicode)
        query = select(users).where(column >= start, column < start + last, *also)
        return map(Account.of, connection.execute(query.order_by(column).limit(_ROWS_READ)))

    # This also finds an owner whose key a node has yet to fill in.
    yield from owners_of(connection, [name])[name]
    # Owners by themselves, however many guests' names start the same way.
    yield from starting(users.c.search_key, key, users.c.owned_name.is_not(None))
    yield from starting(users.c.search_key, key)
    # A guest who chose no name has no key, and is called after the start of their id.
    if default := _DEFAULT_NAME.fullmatch(key):
        guests = starting(users.c.id, default[1])
        yield from (each for each in guests if search_key(each.user["name"]) == key)
