"""Users' inboxes. A feature adds or removes an item in the transaction that is its cause."""

from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Row,
    Table,
    Text,
    delete,
    select,
)

from wyrmhall.clock import Clock
from wyrmhall.engine.registry import installed_games
from wyrmhall.store.events import Events
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.users.directory import public_user, users
from wyrmhall_protocol.topics.inbox import Item, ItemKind

MAX_ITEMS = 100

items = Table(
    "inbox_items",
    metadata,
    user_column(primary_key=True),
    Column("item_id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("read", Boolean, nullable=False),
    user_column("sender", index=True, nullable=True, exported=False),
    Column("table_id", Text, index=True),
    Column("game", Text),
    Column("expires_at", BigInteger),
    Column("challenge", Text),
    Column("party", Text),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class NewItem:
    id: str
    """Made from its cause, so that adding it again does nothing."""
    kind: ItemKind
    words: str
    """A sentence that may also go to a lock screen or by mail, so it names no card.

    It holds no name either: `{user}` and `{game}` are filled in when it is read.
    """
    sender: str | None = None
    table: str | None = None
    game: str | None = None
    expires_at: int | None = None
    challenge: str | None = None
    party: str | None = None


class ItemAdded(Struct):
    """A stored event. The item may have gone again by the time that a handler looks for it."""

    user: str
    item: str
    kind: ItemKind


class ItemsGone(Struct):
    """A stored event."""

    user: str
    items: list[str]


@dataclass(frozen=True, slots=True)
class Inbox:
    clock: Clock
    store: Store
    events: Events

    def add(self, connection: Connection, user: str, item: NewItem) -> None:
        row = self.store.insert(items).values(
            user_id=user,
            item_id=item.id,
            kind=item.kind,
            words=item.words,
            created_at=self.clock.now(),
            read=False,
            sender=item.sender,
            table_id=item.table,
            game=item.game,
            expires_at=item.expires_at,
            challenge=item.challenge,
            party=item.party,
        )
        if connection.execute(row.on_conflict_do_nothing().returning(items.c.item_id)).first():
            self.events.emit(connection, ItemAdded(user, item.id, item.kind))

    def remove(self, connection: Connection, user: str, item: str) -> None:
        self._remove(connection, items.c.user_id == user, items.c.item_id == item)

    def remove_at(
        self, connection: Connection, table: str, *kinds: ItemKind, user: str | None = None
    ) -> None:
        """Remove a table's items of these kinds, from one inbox or from all."""
        own = [] if user is None else [items.c.user_id == user]
        self._remove(connection, items.c.table_id == table, items.c.kind.in_(kinds), *own)

    def _remove(self, connection: Connection, *which: ColumnElement[bool]) -> None:
        removal = delete(items).where(*which).returning(items.c.user_id, items.c.item_id)
        gone: dict[str, list[str]] = {}
        for user, item in connection.execute(removal).all():
            gone.setdefault(user, []).append(item)
        for user, ids in gone.items():
            self.events.emit(connection, ItemsGone(user, ids))

    async def of(self, user: str) -> list[Item]:
        """Newest first."""
        return await self._read(items.c.user_id == user)

    async def find(self, user: str, item: str) -> Item | None:
        found = await self._read(items.c.user_id == user, items.c.item_id == item)
        return found[0] if found else None

    async def _read(self, *which: ColumnElement[bool]) -> list[Item]:
        sender = users.c.id, users.c.name, users.c.owned_name, users.c.owner
        query = select(items, *sender).outerjoin_from(items, users, users.c.id == items.c.sender)
        newest = query.where(*which).order_by(items.c.created_at.desc()).limit(MAX_ITEMS)
        return [_item(row) for row in await self.store.fetch_rows(newest)]


def _item(row: Row[Any]) -> Item:
    game = installed_games().get(row.game)
    text = row.words.replace("{game}", game.name if game else row.game or "")
    item = Item(
        id=row.item_id,
        kind=row.kind,
        text=text.replace("{user}", row.name or ""),
        created_at=row.created_at,
        read=row.read,
    )
    if row.id is not None:
        item["user"] = public_user(row)
    if row.table_id is not None:
        item["table"] = row.table_id
    for key in ("game", "expires_at", "challenge", "party"):
        if (value := getattr(row, key)) is not None:
            item[key] = value
    return item
