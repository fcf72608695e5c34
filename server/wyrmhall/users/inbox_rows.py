"""The rows of inboxes, how many of each kind are kept, and how a row reads."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Row,
    Table,
    Text,
    column,
    false,
    select,
    table,
)

from wyrmhall.engine.registry import installed_games
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.users.clans import clans
from wyrmhall.users.directory import public_user
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.inbox import Item, ItemKind

TURNS: frozenset[ItemKind] = frozenset(["your_turn", "time_warning"])
OF_GAMES: frozenset[ItemKind] = TURNS | {
    "matched",
    "game_over",
    "tournament_game",
    "tournament_news",
}
"""A block leaves these alone, as it does the game."""
INVITATIONS: frozenset[ItemKind] = frozenset(
    ["challenge", "friend_request", "party_invite", "rematch", "reserved_seat"]
)

MOST: Mapping[ItemKind, int] = {
    **dict.fromkeys(get_args(ItemKind), 20),
    **dict.fromkeys(("challenge", "friend_request"), 50),
    **dict.fromkeys(TURNS, 100),
}
"""For one user. Each kind has its own limit, so that a flood of one pushes out no other."""
MAX_ITEMS = sum(MOST.values())

KEPT_MS = 30 * DAY_MS
TURN_KEPT_MS = 120 * DAY_MS
"""Longer than the longest turn, with its bank and holidays."""

_BLANK = re.compile(r"\{(game|user|clan|tournament)\}")

items = Table(
    "inbox_items",
    metadata,
    user_column(primary_key=True),
    Column("item_id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("read", Boolean, nullable=False),
    # A dismissed item keeps its row, so that adding it again does not bring it back.
    Column("dismissed", Boolean, nullable=False),
    Column("leaves_at", BigInteger, nullable=False, index=True),
    user_column("sender", index=True, nullable=True, exported=False),
    Column("table_id", Text, index=True),
    Column("game", Text),
    Column("expires_at", BigInteger),
    Column("challenge", Text),
    Column("party", Text),
    Column("tournament", Text),
    Column("clan", Text),
)

_tournaments = table("tournaments", column("id"), column("name"))
NAMES = [
    # Not joins, which PostgreSQL might make by reading every row.
    select(named.c.name).where(named.c.id == items.c[key]).scalar_subquery().label(f"{key}_name")
    for key, named in (("clan", clans), ("tournament", _tournaments))
]


def shown_at(now: int) -> ColumnElement[bool]:
    return (items.c.dismissed == false()) & (items.c.leaves_at > now)


def as_item(row: Row[Any]) -> Item:
    """The row has been joined with its sender's, and has the `NAMES`."""
    game = installed_games().get(row.game)
    names = {
        "game": game.name if game else row.game or "",
        "user": row.name or "Someone",
        "clan": row.clan_name or "a clan that has closed",
        "tournament": row.tournament_name or "",
    }
    item = Item(
        id=row.item_id,
        kind=row.kind,
        # In one pass, since a name may look like a blank.
        text=_BLANK.sub(lambda blank: names[blank[1]], row.words),
        created_at=row.created_at,
        read=row.read,
    )
    if row.id is not None:
        item["user"] = public_user(row)
    if row.table_id is not None:
        item["table"] = row.table_id
    for key in ("game", "expires_at", "challenge", "party", "tournament", "clan"):
        if (value := getattr(row, key)) is not None:
            item[key] = value
    return item
