"""Stores lines of chat, within the bounds of a person and of a room."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, delete, insert, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.chat.expiry import KEPT_MS, ChatExpiry
from wyrmhall.features.chat.namesakes import number_namesakes
from wyrmhall.features.chat.rooms import Room
from wyrmhall.features.chat.schema import as_said, chats, lines, reader_mark
from wyrmhall.store.store import Store
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.repeats import REPEAT_MS, refuse_repeat
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.chat import Said

LINES_PER_PERSON = 300
"""In one room. More are refused, or a flood could erase what its author said before it."""
LINES_PER_ROOM = 8 * LINES_PER_PERSON
"""Past this the oldest line goes. It takes more than eight people to get there."""


@dataclass(frozen=True, slots=True)
class Draft:
    table: str
    author: User
    text: str
    key: str | None


@dataclass(frozen=True, slots=True)
class ChatWriter:
    store: Store
    clock: Clock
    expiry: ChatExpiry
    limited: bool
    """Whether the limits on one person apply. The bound of a room always does."""

    async def find(self, draft: Draft) -> Said | None:
        """The line that an earlier request with the draft's key stored."""
        if draft.key is None:
            return None
        return await self.store.read(lambda connection: _find(connection, draft))

    async def add(self, draft: Draft, room: Room) -> tuple[Said, bool]:
        """The stored line, and whether it is new."""
        now = self.clock.now()
        return await self.store.write(lambda connection: self._add(connection, draft, room, now))

    def _add(self, connection: Connection, draft: Draft, room: Room, now: int) -> tuple[Said, bool]:
        table, author = draft.table, draft.author["id"]
        if not lock_users(connection, users.c.id == author):
            raise Refusal("unauthorized", "your account has been deleted")
        if draft.key is not None and (earlier := _find(connection, draft)):
            return earlier, False
        line_id = self._next_id(connection, table, now)
        if self.limited:
            _refuse_repeat(connection, draft, now)
            _make_room_for_author(connection, draft, room, now)
        readers = sorted({reader_mark(table, user) for user in room.readers})
        row = insert(lines).values(
            table_id=table,
            room=room.name,
            id=line_id,
            team=room.team,
            user_id=author,
            text=draft.text,
            said_at=now,
            key=draft.key,
            readers=" ".join(readers),
            by_organiser=author in room.organisers or None,
        )
        stored = connection.execute(row.returning(lines)).one()
        _trim(connection, table, room)
        return _shown(connection, stored, draft), True

    def _next_id(self, connection: Connection, table: str, now: int) -> int:
        """Lock the table's chat, so that ids are in the order of their commits.

        An id follows the time. A plain count would show how much is said in the other rooms.
        """
        later = case((chats.c.last_line < now, now), else_=chats.c.last_line + 1)
        advance = update(chats).where(chats.c.table_id == table).values(last_line=later)
        begin = self.store.insert(chats).values(table_id=table, last_line=0)
        while (line_id := connection.scalar(advance.returning(chats.c.last_line))) is None:
            if connection.scalar(begin.on_conflict_do_nothing().returning(chats.c.table_id)):
                self.expiry.start(connection, table, now)
        return int(line_id)


def _find(connection: Connection, draft: Draft) -> Said | None:
    query = select(lines).where(*_by_author(draft), lines.c.key == draft.key)
    row = connection.execute(query).first()
    return None if row is None else _shown(connection, row, draft)


def _shown(connection: Connection, row: Row[Any], draft: Draft) -> Said:
    line = as_said(row, draft.author)
    number_namesakes(connection, draft.table, [line])
    return line


def _by_author(draft: Draft) -> tuple[ColumnElement[bool], ...]:
    return lines.c.user_id == draft.author["id"], lines.c.table_id == draft.table


def _refuse_repeat(connection: Connection, draft: Draft, now: int) -> None:
    recent = select(lines.c.text).where(*_by_author(draft), lines.c.said_at > now - REPEAT_MS)
    refuse_repeat(draft.text, connection.scalars(recent))


def _make_room_for_author(connection: Connection, draft: Draft, room: Room, now: int) -> None:
    """At their limit, the author's oldest line gives way if there has been time to report it."""
    own = select(lines.c.id, lines.c.said_at).where(*_by_author(draft), lines.c.room == room.name)
    kept = connection.execute(own).all()
    if len(kept) < LINES_PER_PERSON:
        return
    oldest = min(kept, key=lambda line: line.id)
    if oldest.said_at > now - KEPT_MS:
        limit = f"{LINES_PER_PERSON} lines in one chat in {KEPT_MS // DAY_MS} days"
        raise Refusal("rate_limited", f"the limit is {limit}")
    connection.execute(delete(lines).where(*_in_room(draft.table, room), lines.c.id == oldest.id))


def _trim(connection: Connection, table: str, room: Room) -> None:
    here = _in_room(table, room)
    newest_first = select(lines.c.id).where(*here).order_by(lines.c.id.desc())
    if (surplus := connection.scalar(newest_first.offset(LINES_PER_ROOM).limit(1))) is not None:
        connection.execute(delete(lines).where(*here, lines.c.id <= surplus))


def _in_room(table: str, room: Room) -> tuple[ColumnElement[bool], ...]:
    return lines.c.table_id == table, lines.c.room == room.name
