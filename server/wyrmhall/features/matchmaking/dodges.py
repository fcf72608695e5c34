"""Ready checks that a player left or did not answer, and what those cost them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import BigInteger, Column, Connection, Table, Text, delete, select, true

from wyrmhall.clock import MINUTE_MS, Clock
from wyrmhall.features.matchmaking.tickets import Ticket
from wyrmhall.settings import Settings
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store, chunks
from wyrmhall.tables.listings import SEATS_WITH_TABLES
from wyrmhall.tables.schema import journal, seats, tables
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.entries import Created, Readied, decode_entry
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

APART_MS = MINUTE_MS
"""How long a dodger is not matched with those whom they kept waiting."""
FIRST_WAIT_MS, LONGEST_WAIT_MS = 30_000, 30 * MINUTE_MS
REMEMBERED_MS = DAY_MS
MAX_UNANSWERED = 2
"""Otherwise one user could keep many waiting at once, before their first dodge is counted."""
_HELD_MS = 5_000
"""A ready check that ends this late had stood still for a player whom a fault of ours cut off."""

dodges = Table(
    "dodges",
    metadata,
    user_column(primary_key=True),
    Column("table_id", Text, primary_key=True),
    user_column("opponent", primary_key=True, index=True, exported=False),
    Column("dodged_at", BigInteger, nullable=False, index=True),
)


def wait_ms(count: int) -> int:
    """After so many dodges in a day. The first is free, and then the wait doubles with each."""
    return 0 if count < 2 else min(FIRST_WAIT_MS << (count - 2), LONGEST_WAIT_MS)


@dataclass(slots=True)
class Penalty:
    waits_until: int = 0
    apart_until: dict[str, int] = field(default_factory=dict)
    """For each opponent whom the user has dodged."""


class Dodges:
    def __init__(self, settings: Settings, clock: Clock, store: Store) -> None:
        self._settings = settings
        self._clock = clock
        self._store = store

    async def record(
        self, table: str, dodgers: Collection[str], opponents: Collection[str], *, left: bool
    ) -> None:
        """It is safe to repeat. `left` says that the dodger resigned, and did not just miss it."""

        def job(connection: Connection) -> None:
            began_at, ended_at = _first_and_last_time(connection, table)
            if not left and ended_at - began_at >= self._settings.ready_check_ms + _HELD_MS:
                return
            existing = set(lock_users(connection, users.c.id.in_([*dodgers, *opponents])))
            rows = [
                {"user_id": user, "table_id": table, "opponent": opponent, "dodged_at": ended_at}
                for user in existing.intersection(dodgers)
                for opponent in existing.intersection(opponents)
            ]
            if rows:
                connection.execute(self._store.insert(dodges).on_conflict_do_nothing(), rows)

        if not self._settings.no_rate_limits:
            await self._store.write(job)

    def penalties(self, connection: Connection, ids: Sequence[str]) -> dict[str, Penalty]:
        found = {user: Penalty() for user in ids}
        if self._settings.no_rate_limits:
            return found
        times: defaultdict[str, dict[str, int]] = defaultdict(dict)
        recent = select(dodges).where(dodges.c.dodged_at > self._clock.now() - REMEMBERED_MS)
        for some in chunks(ids):
            for row in connection.execute(recent.where(dodges.c.user_id.in_(some))).all():
                times[row.user_id][row.table_id] = row.dodged_at
                apart = found[row.user_id].apart_until
                apart[row.opponent] = max(apart.get(row.opponent, 0), row.dodged_at + APART_MS)
        for user, by_table in times.items():
            if wait := wait_ms(len(by_table)):
                found[user].waits_until = max(by_table.values()) + wait
        return found

    async def wait_left(self, ids: Sequence[str]) -> int:
        """For how many more milliseconds any of the users is matched with nobody."""
        found = await self._store.read(lambda connection: self.penalties(connection, ids))
        return max(0, *(each.waits_until - self._clock.now() for each in found.values()))

    async def require_few_unanswered(self, ticket: Ticket) -> None:
        for user in () if self._settings.no_rate_limits else ticket.users:
            if await self._store.read(partial(_unanswered, user=user["id"])) < MAX_UNANSWERED:
                continue
            if user is ticket.user:
                raise Refusal("rate_limited", "other players are waiting for you to be ready")
            raise Refusal(
                "rate_limited", f"other players are waiting for {user['name']} to be ready"
            )

    async def forget_old(self) -> None:
        old = dodges.c.dodged_at < self._clock.now() - REMEMBERED_MS
        await self._store.execute(delete(dodges).where(old))


def _first_and_last_time(connection: Connection, table: str) -> tuple[int, int]:
    query = select(journal.c.entry).join(tables, tables.c.number == journal.c.table_number)
    entries = connection.scalars(query.where(tables.c.id == table).order_by(journal.c.seq)).all()
    return decode_entry(entries[0]).at, decode_entry(entries[-1]).at


def _unanswered(connection: Connection, user: str) -> int:
    """At how many of the queue's tables the user has yet to be ready."""
    own = seats.c.user_id == user, seats.c.active == true(), tables.c.status == "waiting"
    waiting = select(tables.c.number, seats.c.seat).select_from(SEATS_WITH_TABLES).where(*own)
    count = 0
    for number, seat in connection.execute(waiting).all():
        query = select(journal.c.entry).where(journal.c.table_number == number)
        first = decode_entry(connection.execute(query.where(journal.c.seq == 1)).scalar_one())
        if isinstance(first, Created) and first.queued:
            entries = map(decode_entry, connection.scalars(query).all())
            count += not any(isinstance(each, Readied) and each.seat == seat for each in entries)
    return count
