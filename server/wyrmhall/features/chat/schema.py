"""The rows in which chat is stored."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Row, Table, Text

from wyrmhall.ids import hashed
from wyrmhall.store.schema import metadata, user_column
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.topics.chat import Said

# A row for each table that has lines. Whoever adds or removes lines locks it first.
chats = Table(
    "chats",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("last_line", BigInteger, nullable=False),
)

lines = Table(
    "chat_lines",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("room", Text, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("team", Integer),
    user_column(),
    Column("text", Text, nullable=False),
    Column("said_at", BigInteger, nullable=False),
    Column("key", Text),
    # The `reader_mark` of each user to whom it was said. It is empty for spectators' lines.
    Column("readers", Text, nullable=False),
    Column("by_organiser", Boolean),
    Index("ix_chat_lines_user", "user_id", "table_id"),
)


def reader_mark(table: str, user: str) -> str:
    """Stands for a reader in another user's row, which outlives the reader's account."""
    return hashed(f"{table}:{user}")[:16]


def as_said(row: Row[Any], author: User) -> Said:
    said = Said(
        type="chat",
        table=row.table_id,
        room=row.room,
        user=author,
        text=row.text,
        time=row.said_at,
        id=row.id,
    )
    if row.team is not None:
        said["team"] = row.team
    if row.by_organiser:
        said["organiser"] = True
    return said
