"""Voids matches, and gives back what they changed.

A refund clears the seat's rating change while its user is locked, so it happens once.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Row,
    Table,
    false,
    select,
    true,
    update,
)

from wyrmhall.clock import Clock
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.store.schema import metadata, user_column
from wyrmhall.store.store import Store
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.orders import no_such_table
from wyrmhall.tables.schema import seats, tables
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.limits import MAX_INTEGER

VOIDED: Final = "voided"
MATCHES_PER_COMMIT = 25
RESUME_AFTER_MS = 60_000

# The users whose wins are void, up to a time. A table with a delay may be rated after that time.
voided_users = Table(
    "voided_users",
    metadata,
    user_column(primary_key=True),
    Column("voided_at", BigInteger, nullable=False),
    # Whether refunds may still be owed.
    Column("refunding", Boolean, nullable=False, index=True),
)

_SEATED = seats.c.seat.is_not(None)
_COUNTS = seats.c.unrated.is_(None)
"""At a finished rated table: the seat has been rated, or is about to be."""


def is_void(connection: Connection, number: int, closed: TableClosed) -> bool:
    """Whether a match was voided before it could be rated."""
    marked = select(seats).where(seats.c.table_number == number, seats.c.unrated == VOIDED)
    winners = [player.user for player in closed.players if player.rank == 1]
    cheats = select(voided_users).where(
        voided_users.c.user_id.in_(winners), voided_users.c.voided_at >= closed.ended_at
    )
    return bool(connection.scalar(select(marked.exists() | cheats.exists())))


@dataclass(frozen=True, slots=True)
class Voiding:
    store: Store
    clock: Clock
    ratings: RatingRows

    async def void_match(self, table: str) -> int:
        def job(connection: Connection) -> int:
            found = connection.execute(select(tables).where(tables.c.id == table)).first()
            if found is None:
                raise no_such_table(table)
            if "rated" not in decode_listing(found.listing) or found.status == "aborted":
                raise _not_rated(table)
            if found.status != "finished":
                raise Refusal("bad_request", f"the match at table {table!r} has not finished")
            _lock_players(connection, [found.number])
            own = select(seats.c.unrated).where(seats.c.table_number == found.number, _SEATED)
            if {None, VOIDED}.isdisjoint(connection.scalars(own).all()):
                raise _not_rated(table)
            return self._void(connection, found.game, [found.number])

        return await self.store.write(job)

    async def void_results_of(self, user: str) -> int:
        now = self.clock.now()
        values = {"voided_at": now, "refunding": True}
        row = self.store.insert(voided_users).values(user_id=user, **values)

        def job(connection: Connection) -> None:
            if not lock_users(connection, users.c.id == user):
                raise Refusal("not_found", f"there is no user {user!r}")
            connection.execute(row.on_conflict_do_update(index_elements=["user_id"], set_=values))

        await self.store.write(job)
        return await self._void_wins(user, now)

    async def resume(self) -> None:
        """Finish the refunds that a crash or a failure has cut short."""
        stalled = select(voided_users).where(
            voided_users.c.refunding == true(),
            voided_users.c.voided_at <= self.clock.now() - RESUME_AFTER_MS,
        )
        for row in await self.store.fetch_rows(stalled):
            await self._void_wins(row.user_id, row.voided_at)

    async def _void_wins(self, user: str, until: int) -> int:
        voided, below = 0, MAX_INTEGER
        while matches := await self._matches_of(user, below):
            below = matches[-1].number
            if wins := [each for each in matches if _profited(each, until)]:
                voided += await self.store.write(partial(self._void_all, matches=wins))
        own = (voided_users.c.user_id == user, voided_users.c.voided_at == until)
        await self.store.execute(update(voided_users).where(*own).values(refunding=False))
        return voided

    async def _matches_of(self, user: str, below: int) -> Sequence[Row[Any]]:
        batch = (
            select(seats)
            .where(seats.c.user_id == user, seats.c.active == false(), seats.c.table_number < below)
            .order_by(seats.c.table_number.desc())
            .limit(MATCHES_PER_COMMIT)
            .subquery()
        )
        return await self.store.fetch_rows(
            select(batch, *tables.c["number", "game", "listing"])
            .join_from(batch, tables, tables.c.number == batch.c.table_number)
            .order_by(batch.c.table_number.desc())
        )

    def _void_all(self, connection: Connection, matches: Sequence[Row[Any]]) -> int:
        """Returns how many of them still counted."""
        numbers = [match.number for match in matches]
        _lock_players(connection, numbers)
        counting = select(seats.c.table_number).where(
            seats.c.table_number.in_(numbers), _SEATED, _COUNTS
        )
        left = set(connection.scalars(counting))
        for game in {match.game for match in matches}:
            of_game = left & {match.number for match in matches if match.game == game}
            self._void(connection, game, of_game)
        return len(left)

    def _void(self, connection: Connection, game: str, numbers: Collection[int]) -> int:
        """Returns how many players were refunded."""
        at_tables = (seats.c.table_number.in_(numbers), _SEATED)
        changed = select(seats).where(*at_tables, seats.c.rating_change.is_not(None))
        owed = connection.execute(changed).all()
        skills = self.ratings.read(connection, game, [seat.user_id for seat in owed])
        for seat in owed:
            # Release 0.1.0 did not store the change of sigma.
            changes = (seat.rating_change, seat.sigma_change or 0)
            skills[seat.user_id] = skills[seat.user_id].without(*changes)
        for user, skill in skills.items():
            self.ratings.write(connection, game, user, skill)
        cleared = {"unrated": VOIDED, "rating_change": None, "sigma_change": None}
        connection.execute(update(seats).where(*at_tables).values(cleared))
        return len(skills)


def _profited(match: Row[Any], until: int) -> bool:
    """A win that gained nothing counts too, since it may have cost the loser."""
    if match.unrated == VOIDED or (match.ended_at or 0) > until:
        return False
    if match.rating_change:
        return bool(match.rating_change > 0)
    listing = decode_listing(match.listing)
    return "rated" in listing and "result" in listing and match.seat in listing["result"]["winners"]


def _lock_players(connection: Connection, numbers: Sequence[int]) -> None:
    players = select(seats.c.user_id).where(seats.c.table_number.in_(numbers))
    lock_users(connection, users.c.id.in_(connection.scalars(players).all()))


def _not_rated(table: str) -> Refusal:
    return Refusal("bad_request", f"the match at table {table!r} was not rated")
