"""Users' inboxes. A feature adds or removes an item in the transaction that is its cause."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, delete, false, func, select, update

from wyrmhall.clock import Clock
from wyrmhall.store.events import Events
from wyrmhall.store.store import Store
from wyrmhall.users.blocks import any_block, blockers_among
from wyrmhall.users.directory import current_users, users
from wyrmhall.users.inbox_rows import (
    KEPT_MS,
    MAX_ITEMS,
    NAMES,
    OF_GAMES,
    TURN_KEPT_MS,
    TURNS,
    as_item,
    shown_at,
)
from wyrmhall.users.inbox_rows import items as items
from wyrmhall_protocol.topics.inbox import Item, ItemKind


@dataclass(frozen=True, slots=True, kw_only=True)
class NewItem:
    id: str
    """Made from its cause, so that adding it again does nothing. At most 128 characters."""
    kind: ItemKind
    words: str
    """A sentence that may also go to a lock screen or by mail, so it names no card.

    It holds no name: `{user}`, `{game}`, `{clan}` and `{tournament}` are filled in when read.
    """
    sender: str | None = None
    table: str | None = None
    game: str | None = None
    expires_at: int | None = None
    """When it leaves the inbox by itself."""
    challenge: str | None = None
    party: str | None = None
    tournament: str | None = None
    clan: str | None = None
    read: bool = False
    """An item that begins as read is listed, but alerts nobody."""


class ItemAdded(Struct):
    """A stored event. The item may have gone again by the time that a handler looks for it."""

    user: str
    item: str
    kind: ItemKind


class ItemsRead(Struct):
    """A stored event."""

    user: str
    items: list[str]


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
        """A former guest's item goes to their heir. Deletion or a block drops it."""
        known = current_users(connection, [user, item.sender or user])
        if user not in known:
            return
        owner = known[user]["id"]
        sender = known[item.sender]["id"] if item.sender in known else None
        if sender and _is_blocked(connection, owner, sender, item.kind):
            return
        now = self.clock.now()
        latest = select(func.max(items.c.created_at)).where(items.c.user_id == owner)
        kept_ms = TURN_KEPT_MS if item.kind in TURNS else KEPT_MS
        values = {
            "kind": item.kind,
            "words": item.words,
            # Items of one millisecond keep their order.
            "created_at": max(now, (connection.scalar(latest) or 0) + 1),
            "read": item.read,
            "dismissed": False,
            "leaves_at": item.expires_at or now + kept_ms,
            "sender": sender,
            "table_id": item.table,
            "game": item.game,
            "expires_at": item.expires_at,
            "challenge": item.challenge,
            "party": item.party,
            "tournament": item.tournament,
            "clan": item.clan,
        }
        row = self.store.insert(items).values(user_id=owner, item_id=item.id, **values)
        row = row.on_conflict_do_update(
            index_elements=["user_id", "item_id"], set_=values, where=items.c.leaves_at <= now
        )
        if connection.execute(row.returning(items.c.item_id)).first():
            self.events.emit(connection, ItemAdded(owner, item.id, item.kind))

    def remove(self, connection: Connection, user: str, item: str) -> None:
        self.remove_where(connection, items.c.user_id == user, items.c.item_id == item)

    def remove_at(
        self, connection: Connection, table: str, *kinds: ItemKind, user: str | None = None
    ) -> None:
        """Remove a table's items of these kinds, from one inbox or from all."""
        own = [] if user is None else [items.c.user_id == user]
        self.remove_where(connection, items.c.table_id == table, items.c.kind.in_(kinds), *own)

    def remove_where(self, connection: Connection, *which: ColumnElement[bool]) -> None:
        removal = delete(items).where(*which).returning(*items.c["user_id", "item_id", "dismissed"])
        gone: dict[str, list[str]] = {}
        for user, item, dismissed in connection.execute(removal).all():
            if not dismissed:
                gone.setdefault(user, []).append(item)
        for user, ids in gone.items():
            self.events.emit(connection, ItemsGone(user, ids))

    def mark_read(self, connection: Connection, user: str, ids: Collection[str]) -> None:
        if read := _set_flags(connection, user, ids, "read"):
            self.events.emit(connection, ItemsRead(user, read))

    def dismiss(self, connection: Connection, user: str, ids: Collection[str]) -> None:
        if gone := _set_flags(connection, user, ids, "dismissed", "read"):
            self.events.emit(connection, ItemsGone(user, gone))

    async def of(self, user: str, ids: Collection[str] | None = None) -> list[Item]:
        """All of a user's items, or those with these ids, newest first."""
        sender = users.c.id, users.c.name, users.c.owned_name, users.c.owner
        query = select(items, *sender, *NAMES)
        query = query.outerjoin_from(items, users, users.c.id == items.c.sender)
        query = query.where(items.c.user_id == user, shown_at(self.clock.now()))
        if ids is not None:
            query = query.where(items.c.item_id.in_(ids))
        newest = query.order_by(items.c.created_at.desc(), items.c.item_id).limit(MAX_ITEMS)
        return [as_item(row) for row in await self.store.fetch_rows(newest)]

    async def find(self, user: str, item: str) -> Item | None:
        return next(iter(await self.of(user, [item])), None)


def _is_blocked(connection: Connection, owner: str, sender: str, kind: ItemKind) -> bool:
    if kind == "challenge_ended":
        # A blocker's still comes, or a block could be told from a decline.
        return bool(blockers_among(connection, sender, [owner]))
    return kind not in OF_GAMES and any_block(connection, [owner], [sender])


def _set_flags(connection: Connection, user: str, ids: Collection[str], *flags: str) -> list[str]:
    """Returns the items that lacked the first flag."""
    own = items.c.user_id == user, items.c.item_id.in_(ids), items.c[flags[0]] == false()
    change = update(items).where(*own).values(dict.fromkeys(flags, True))
    return list(connection.scalars(change.returning(items.c.item_id)))
