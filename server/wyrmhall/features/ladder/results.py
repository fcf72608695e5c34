"""Counts a ladder game's result, once."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.ladder.pairing import REMEMBERED
from wyrmhall.features.ladder.rows import Bout, Side, recent_of, row_of
from wyrmhall.features.ladder.scale import Strength, marks
from wyrmhall.features.ladder.schema import bouts, climbers, rungs
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.listings import decode_listing
from wyrmhall.tables.schema import tables
from wyrmhall.users.directory import users
from wyrmhall.users.locks import lock_users

_COLUMN = {1.0: rungs.c.wins, 0.5: rungs.c.draws, 0.0: rungs.c.losses}


def points(sides: Sequence[Side], closed: TableClosed, winners: Sequence[int]) -> dict[int, float]:
    """By seat. One that is left out has no result, as when its opponent never came."""
    players = {player.seat: player for player in closed.players}
    accounts = [seat for seat, side in enumerate(sides) if side.user]
    if closed.reason == "not_ready":
        # Whoever leaves ends the table at once, so the other may have had no time to be ready.
        came = {seat for seat, each in players.items() if each.ready or closed.empty_seats}
        return {seat: 0.0 for seat in accounts if seat not in came}
    # What a stand-in has won for a leaver is not theirs.
    left = {seat for seat, player in players.items() if player.resigned}
    if not closed.finished:
        return dict.fromkeys(left, 0.0)
    if left:
        return {seat: float(seat not in left) for seat in accounts}
    return {seat: float(seat in winners) if len(winners) == 1 else 0.5 for seat in accounts}


@dataclass(frozen=True, slots=True)
class Results:
    clock: Clock
    pause_ms: int

    def count(self, connection: Connection, table: str, closed: TableClosed | None) -> None:
        """Removing the bout's row decides who counts it. With no `closed`, nobody is rated."""
        found = connection.execute(select(bouts).where(bouts.c.table_id == table)).first()
        if found is None:
            return
        bout = Bout.of(found)
        ids = [side.user for side in bout.sides if side.user]
        lock_users(connection, users.c.id.in_(ids))
        if not connection.execute(delete(bouts).where(bouts.c.table_id == table)).rowcount:
            return
        connection.execute(
            delete(climbers).where(climbers.c.user_id.in_(ids), climbers.c.table_id == table)
        )
        listing = select(tables.c.listing).where(tables.c.id == table)
        winners = decode_listing(connection.execute(listing).scalar_one())["result"]["winners"]
        self._rate(connection, bout, points(bout.sides, closed, winners) if closed else {})

    def _rate(self, connection: Connection, bout: Bout, scored: dict[int, float]) -> None:
        ids = [side.user for side in bout.sides if side.user]
        query = select(rungs).where(rungs.c.user_id.in_(ids), rungs.c.game == bout.game)
        before = {row.user_id: row for row in connection.execute(query)}

        def strength(side: Side) -> Strength:
            if side.level is not None:
                return Strength(marks(bout.game)[side.level], 0)
            row = before.get(side.user)
            # An account that has been deleted counts as a newcomer.
            return Strength(row.rating, row.deviation) if row else Strength()

        for seat, side in enumerate(bout.sides):
            if side.user is None or side.user not in before:
                continue
            other = bout.sides[1 - seat]
            change = update(rungs).where(row_of(rungs, side.user, bout.game))
            recent = [*recent_of(before[side.user]), other.remembered_as][-REMEMBERED:]
            change = change.values(
                recent=",".join(recent), rested_at=self.clock.now() + self.pause_ms
            )
            if seat in scored:
                column, after = (
                    _COLUMN[scored[seat]],
                    strength(side).after(strength(other), scored[seat]),
                )
                change = change.values(
                    {column.name: column + 1, "last_table": bout.table, **after._asdict()}
                )
            connection.execute(change)
