"""Applies to a copy of a journal the erasures that have yet to reach the stored one."""

from typing import Any

from sqlalchemy import Connection, select

from wyrmhall.engine import Game
from wyrmhall.features.privacy.erasure import NEXT_STEP, SECOND_LOOK
from wyrmhall.features.privacy.journals import ids_named_in, renamed
from wyrmhall.store.scheduler import scheduled
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.topics.privacy import DELETED_NAME

_BEING_ERASED = select(scheduled.c.key).where(scheduled.c.handler.in_([NEXT_STEP, SECOND_LOOK]))


def without_erased_names(
    connection: Connection, entries: list[bytes], game: Game[Any] | None
) -> list[bytes]:
    """An erasure's timer outlasts its last rewrite by a minute, so none slips between two reads."""
    named = sorted(ids_named_in(entries))
    erased = sorted(set(connection.scalars(_BEING_ERASED.where(scheduled.c.key.in_(named)))))
    now = current_users(connection, erased) if erased else {}
    for user in erased:
        name = now[user]["name"] if user in now else DELETED_NAME
        entries = [renamed(entry, user, name, game) for entry in entries]
    return entries
