"""Reads stored chat, with each author's current name."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, select

from wyrmhall.features.chat.namesakes import number_namesakes
from wyrmhall.features.chat.schema import as_said, lines, reader_mark
from wyrmhall.gateway.batcher import Batcher
from wyrmhall.store.store import Store, chunks
from wyrmhall.users.directory import public_user, users
from wyrmhall.users.mutes import hidden_from
from wyrmhall_protocol.topics.chat import ChatPage, Said

PAGE_LINES = 100


class _Query(NamedTuple):
    table: str
    player: str | None
    """Whose lines are wanted, or `None` for the spectators'."""
    before: int | None


class ChatReader:
    def __init__(self, store: Store) -> None:
        self._store = store
        # A crowd that arrives at one table shares a single read of its lines.
        self._batched: Batcher[tuple[str, _Query], ChatPage] = Batcher(
            lambda asked: store.read(lambda connection: _read_pages(connection, asked))
        )

    async def page(self, table: str, user: str, *, seated: bool, before: int | None) -> ChatPage:
        """What was said to a player, or among the spectators, without those whom the user hides."""
        return await self._batched((user, _Query(table, user if seated else None, before)))

    async def everything(self, table: str) -> list[Said]:
        query = _lines_where(lines.c.table_id == table)
        return await self._store.read(lambda connection: _fetch(connection, query))


def _read_pages(connection: Connection, asked: Sequence[tuple[str, _Query]]) -> list[ChatPage]:
    pages = {query: _read_page(connection, query) for query in {query for _, query in asked}}
    hidden = hidden_from(connection, {user for user, query in asked if pages[query]["lines"]})
    return [_without(pages[query], hidden[user]) for user, query in asked]


def _read_page(connection: Connection, query: _Query) -> ChatPage:
    wanted = [lines.c.table_id == query.table]
    if query.player is None:
        wanted.append(lines.c.room == "spectators")
    else:
        wanted.append(lines.c.room.in_(["players", "team"]))
        wanted.append(lines.c.readers.contains(reader_mark(query.table, query.player)))
    if query.before is not None:
        wanted.append(lines.c.id < query.before)
    page = ChatPage(lines=_fetch(connection, _lines_where(*wanted).limit(PAGE_LINES)))
    number_namesakes(connection, query.table, page["lines"])
    # Clients follow `next` by themselves, and a crowd of spectators should not.
    if query.player is not None and len(page["lines"]) == PAGE_LINES:
        page["next"] = page["lines"][0]["id"]
    return page


def _without(page: ChatPage, authors: set[str]) -> ChatPage:
    return page | {"lines": [line for line in page["lines"] if line["user"]["id"] not in authors]}


def _lines_where(*conditions: ColumnElement[bool]) -> Select[Any]:
    return select(lines).where(*conditions).order_by(lines.c.id.desc())


def _fetch(connection: Connection, newest_first: Select[Any]) -> list[Said]:
    """The lines, oldest first."""
    rows = connection.execute(newest_first).all()
    authors = {
        author.id: public_user(author)
        for ids in chunks(list({row.user_id for row in rows}))
        for author in connection.execute(select(users).where(users.c.id.in_(ids)))
    }
    # A node of 0.1.0 deletes an account without its lines.
    return [as_said(row, authors[row.user_id]) for row in reversed(rows) if row.user_id in authors]
