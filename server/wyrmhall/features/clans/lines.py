"""Stores and reads a clan's chat. Each method runs in its caller's transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, false, insert, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.clans.lookups import members_of, require_role
from wyrmhall.features.clans.namesakes import told_apart
from wyrmhall.features.clans.news import News
from wyrmhall.features.clans.schema import lines
from wyrmhall.users.clans import clans
from wyrmhall.users.directory import current_users, users
from wyrmhall.users.locks import lock_users
from wyrmhall.users.mutes import hidden_from
from wyrmhall.users.repeats import REPEAT_MS, refuse_repeat
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.clans import ClanChatPage, ClanChatStored, ClanLineDeleted, ClanSaid

LINES_KEPT = 2000
KEPT_MS = 90 * DAY_MS
PAGE_LINES = 100
_EXPIRED_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Draft:
    clan: str
    author: str
    text: str
    key: str | None

    @property
    def by_author(self) -> ColumnElement[bool]:
        return (lines.c.user_id == self.author) & (lines.c.clan == self.clan)


@dataclass(frozen=True, slots=True)
class Lines:
    clock: Clock
    news: News
    limited: bool = True
    """Whether someone who repeats themselves is refused."""

    def add(self, connection: Connection, draft: Draft) -> ClanChatStored:
        clan, now = draft.clan, self.clock.now()
        if not lock_users(connection, users.c.id == draft.author):
            raise Refusal("unauthorized", "your account has been deleted")
        # This locks the clan, so ids follow commits, and a removal comes wholly before or after.
        advance = update(clans).where(clans.c.id == clan).values(last_line=clans.c.last_line + 1)
        line_id = connection.scalar(advance.returning(clans.c.last_line)) or 0
        require_role(connection, clan, draft.author, "member")
        if (row := find_line(connection, draft)) is None:
            if self.limited:
                recent = draft.by_author, lines.c.said_at > now - REPEAT_MS
                refuse_repeat(draft.text, connection.scalars(select(lines.c.text).where(*recent)))
            new = insert(lines).values(
                clan=clan,
                id=line_id,
                user_id=draft.author,
                text=draft.text,
                said_at=now,
                key=draft.key,
                deleted=False,
            )
            row = connection.execute(new.returning(lines)).one()
            surplus = lines.c.clan == clan, lines.c.id <= line_id - LINES_KEPT
            connection.execute(delete(lines).where(*surplus))
        return self.tell(connection, row)

    def tell(self, connection: Connection, row: Row[Any]) -> ClanChatStored:
        said = [] if row.deleted else as_said(connection, row.clan, [row])
        if not said:
            return {}
        self.news.to_members(connection, row.clan, said[0], author=row.user_id)
        return {"line": said[0]}

    def page(
        self, connection: Connection, clan: str, reader: str, before: int | None
    ) -> ClanChatPage:
        require_role(connection, clan, reader, "member")
        hidden = hidden_from(connection, [reader])[reader]
        query = select(lines).where(
            lines.c.clan == clan, lines.c.deleted == false(), lines.c.user_id.not_in(hidden)
        )
        if before is not None:
            query = query.where(lines.c.id < before)
        rows = connection.execute(query.order_by(lines.c.id.desc()).limit(PAGE_LINES + 1)).all()
        page = ClanChatPage(lines=as_said(connection, clan, rows[:PAGE_LINES][::-1]))
        if len(rows) > PAGE_LINES:
            page["next"] = rows[PAGE_LINES - 1].id
        return page

    def delete_as(self, connection: Connection, clan: str, by: str, line: int) -> None:
        own = author_of(connection, clan, line) in (by, None)
        require_role(connection, clan, by, "member" if own else "officer")
        self.delete(connection, clan, line)

    def delete(self, connection: Connection, clan: str, line: int) -> bool:
        """Returns whether the line was still shown."""
        shown = lines.c.clan == clan, lines.c.id == line, lines.c.deleted == false()
        if not connection.execute(update(lines).where(*shown).values(deleted=True)).rowcount:
            return False
        push = ClanLineDeleted(type="clan_chat_deleted", clan=clan, line=line)
        self.news.to_members(connection, clan, push)
        return True

    def expire_some(self, connection: Connection) -> bool:
        """Delete some lines that are past their age. Returns whether there were any."""
        old = select(lines.c.said_at).where(lines.c.said_at <= self.clock.now() - KEPT_MS)
        times = connection.scalars(old.order_by(lines.c.said_at).limit(_EXPIRED_AT_ONCE)).all()
        if times:
            connection.execute(delete(lines).where(lines.c.said_at <= times[-1]))
        return bool(times)


def find_line(connection: Connection, draft: Draft) -> Row[Any] | None:
    """The line that an earlier request with the draft's key stored."""
    query = select(lines).where(draft.by_author, lines.c.key == draft.key)
    return None if draft.key is None else connection.execute(query).first()


def author_of(connection: Connection, clan: str, line: int) -> str | None:
    query = select(lines.c.user_id).where(lines.c.clan == clan, lines.c.id == line)
    author: str | None = connection.scalar(query)
    return author


def as_said(connection: Connection, clan: str, rows: Sequence[Row[Any]]) -> list[ClanSaid]:
    """The lines under their authors' present names."""
    authors = current_users(connection, list({row.user_id for row in rows}))
    if any("registered" not in author for author in authors.values()):
        authors |= told_apart(members_of(connection, clan))
    return [
        ClanSaid(
            type="clan_chat",
            clan=clan,
            id=row.id,
            user=authors[row.user_id],
            text=row.text,
            time=row.said_at,
        )
        for row in rows
        # A node of 0.1.0 deletes an account without its lines.
        if row.user_id in authors
    ]
