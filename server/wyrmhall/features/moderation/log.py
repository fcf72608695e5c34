"""The log of who did what, when and why."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Index,
    Integer,
    Row,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from wyrmhall.clock import Clock
from wyrmhall.features.moderation.authority import Authority
from wyrmhall.features.moderation.lookups import UserOf, look_up, narrowed, read_page
from wyrmhall.features.moderation.order import Order
from wyrmhall.store.scheduler import Effect
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.users.directory import users
from wyrmhall.users.events import GuestCarried
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.moderation import LogEntry, LogPage

entries = Table(
    "moderation_log",
    metadata,
    Column("number", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("action", Text, nullable=False),
    # Null for the operator.
    Column("moderator", Text),
    # The user acted on. The entry outlives their account.
    Column("subject", Text),
    Column("table_id", Text),
    Column("report", BigInteger),
    Column("ends_at", BigInteger),
    Column("detail", Text),
    # Only of an entry with no subject. The others' are in `reasons`.
    Column("reason", Text),
    Column("clan", Text),
    Index("ix_moderation_log_subject", "subject", "number"),
)

# A reason may name its subject, so it goes with their account. It may also name a reporter, so
# the subject cannot download it.
reasons = Table(
    "moderation_reasons",
    metadata,
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    user_column(index=True, exported=False),
    Column("reason", Text, nullable=False),
)

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ModerationLog:
    store: Store
    clock: Clock

    def add(
        self, connection: Connection, order: Order, subject: str | None = None, **columns: Any
    ) -> int:
        """Log an order in the transaction that carries it out. Returns the entry's number."""
        row = insert(entries).values(
            created_at=self.clock.now(),
            action=order.action,
            moderator=order.by.moderator,
            subject=subject,
            reason=None if subject else order.reason,
            **columns,
        )
        number: int = connection.execute(row.returning(entries.c.number)).scalar_one()
        if subject and order.reason and lock_users(connection, users.c.id == subject):
            reason = insert(reasons).values(number=number, user_id=subject, reason=order.reason)
            connection.execute(reason)
        return number

    async def follow_guest(self, event: GuestCarried) -> Effect:
        """What was done to a guest is part of their heir's record."""
        theirs = update(entries).where(entries.c.subject == event.guest)
        return lambda connection: connection.execute(theirs.values(subject=event.heir)).close()

    @asynccontextmanager
    async def ahead(
        self, order: Order, subject: str | None = None, **columns: Any
    ) -> AsyncIterator[None]:
        """Log an order before a table or another feature carries it out, so no crash hides it."""
        try:
            number = await self.store.write(lambda c: self.add(c, order, subject, **columns))
        except Refusal as refusal:
            # The operator must be able to announce an outage, and to back up a full disk.
            if order.by.moderator:
                raise
            log.warning("not in the log: %s %r: %s", order.action, subject or order.target, refusal)
            number = None
        try:
            yield
        except Refusal as refusal:
            # After `unavailable` it may have been carried out all the same.
            if number is not None and refusal.code != "unavailable":
                await self.store.write(partial(_withdraw, number=number))
            raise

    async def has_table_entry(self, action: str, by: str, table: str) -> bool:
        # Few entries have no subject, and the index finds those.
        query = select(entries.c.number).where(
            entries.c.subject.is_(None),
            entries.c.table_id == table,
            entries.c.action == action,
            entries.c.moderator == by,
        )
        return bool(await self.store.fetch_column(query))

    async def page(self, reader: Authority, user: str | None, after: int | None) -> LogPage:
        query = select(entries, reasons.c.reason.label("own_reason")).outerjoin(
            reasons, reasons.c.number == entries.c.number
        )
        # A moderator is not shown what became of reports about them.
        query = query.where(entries.c.report.is_(None) | entries.c.subject.not_in(reader.own))
        if user is not None:
            query = narrowed(query, entries.c.subject, user)

        def job(connection: Connection) -> LogPage:
            rows, cursor = read_page(connection, query, entries.c.number, after)
            user_of = look_up(connection, [id for r in rows for id in (r.moderator, r.subject)])
            page = LogPage(entries=[_entry(row, user_of, reader) for row in rows])
            if cursor:
                page["next"] = cursor
            return page

        return await self.store.read(job)


def _withdraw(connection: Connection, number: int) -> None:
    for table in (reasons, entries):
        connection.execute(delete(table).where(table.c.number == number))


def _entry(row: Row[Any], user_of: UserOf, reader: Authority) -> LogEntry:
    hides_address = reader.moderator is not None and row.action.endswith("_address")
    fields = {
        "id": str(row.number),
        "time": row.created_at,
        "action": row.action,
        "moderator": row.moderator and user_of(row.moderator),
        "user": row.subject and user_of(row.subject),
        "table": row.table_id,
        "clan": row.clan,
        "report": row.report and str(row.report),
        "until": row.ends_at,
        "detail": None if hides_address else row.detail,
        "reason": row.own_reason or row.reason,
    }
    return cast(LogEntry, {name: value for name, value in fields.items() if value is not None})
