"""Opens the tables of games that have been paired."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, select, update

from wyrmhall.clock import Clock
from wyrmhall.features.tournaments.changes import lock
from wyrmhall.features.tournaments.loading import staff_of
from wyrmhall.features.tournaments.records import CASTER, Record, StoredGame
from wyrmhall.features.tournaments.running.notices import Notices, Seated
from wyrmhall.features.tournaments.running.outcomes import can_play
from wyrmhall.features.tournaments.running.rows import Outdated
from wyrmhall.features.tournaments.schema import entrants, games, players
from wyrmhall.match.answers import Setup
from wyrmhall.match.games import checked_options, find_game
from wyrmhall.match.origin import Origin
from wyrmhall.store.prepared import Prepared
from wyrmhall.store.store import Store
from wyrmhall.tables.opener import TableOpener
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import BotAdded, Joined

_TABLES_A_SECOND = 160
"""Tables open one at a time, so that other tables' moves go between them. If the store is too slow
for this pace, they open in batches."""
_SLACK, _LARGEST_BATCH = 16, 8
"""A batch has one more table for each `_SLACK` by which the opening is behind."""

_SET_TABLE = Prepared(
    update(games).where(
        games.c.tournament == bindparam("t"),
        games.c.round == bindparam("r"),
        games.c.board == bindparam("b"),
        games.c.number == bindparam("n"),
        games.c.table_id.is_(None),
        games.c.places.is_(None),
    )
)
_STILL_IN = select(players.c.user_id).where(
    players.c.tournament == bindparam("tournament"),
    players.c.user_id.in_(bindparam("users", expanding=True)),
    entrants.c.tournament == players.c.tournament,
    entrants.c.number == players.c.entrant,
    entrants.c.state == "active",
)


class _Cast(NamedTuple):
    casters: tuple[User, ...] = ()
    unasked: frozenset[str] = frozenset()
    """The players who have not agreed to them."""


def seats_of(record: Record, game: StoredGame) -> dict[str, int]:
    """The seat of each user who can play."""
    terms = record.head.terms
    teams: Sequence[Sequence[int]] = [[seat] for seat in range(len(game.sides))]
    if terms.team_size > 1:
        rules = find_game(record.head.game)
        teams = rules.teams(terms.seats, checked_options(rules, terms.seats, terms.options))
    return {
        user: seat
        for side, team in zip(game.sides, teams, strict=True)
        if can_play(record, side)
        for user, seat in zip(record.players[side], team, strict=True)
    }


@dataclass(frozen=True, slots=True)
class Opening:
    clock: Clock
    store: Store
    opener: TableOpener
    notices: Notices

    async def open(self, record: Record, waiting: Sequence[StoredGame]) -> list[StoredGame]:
        """Returns the games with their tables."""
        cast = await self.store.read(partial(_cast_of, tournament=record.head.id))
        opened: list[StoredGame] = []
        began = self.clock.monotonic()
        while (done := len(opened)) < len(waiting):
            behind = int((self.clock.monotonic() - began) * _TABLES_A_SECOND) - done
            batch = waiting[done : done + 1 + min(max(behind, 0) // _SLACK, _LARGEST_BATCH - 1)]
            openings = [self._open(record, game, cast) for game in batch]
            for outcome in await asyncio.gather(*openings, return_exceptions=True):
                if isinstance(outcome, BaseException):
                    raise outcome
                opened.append(outcome)
        return opened

    async def _open(self, record: Record, game: StoredGame, cast: _Cast) -> StoredGame:
        head, terms, seats = record.head, record.head.terms, seats_of(record, game)
        size = len(game.sides) * terms.team_size
        setup = Setup(
            game=head.game,
            seats=size,
            options=terms.options,
            clock=terms.clock,
            private=not head.listed,
            delay_ms=terms.delay_ms,
            rated=terms.rated,
            ready_check=not terms.clock.slow,
            no_holidays=terms.clock.slow,
            ready_ms=terms.no_show_ms,
            casters=cast.casters if cast.unasked.isdisjoint(seats) else (),
        )
        # The opener looks their names up.
        people = {seat: User(id=user, name="Someone") for user, seat in seats.items()}
        seating = [
            Joined(seat, people[seat]) if seat in people else BotAdded(seat, "easy")
            for seat in range(size)
        ]
        table = await self.opener.open(
            setup,
            Origin.in_tournament(head.id),
            seating,
            key=f"tournament {head.id} {game.round} {game.board} {game.number} {game.attempts}",
            also=partial(self._store_table, record, game, seats),
        )
        self.notices.seated(Seated(head.id, table.id, seats, live=not terms.clock.slow))
        return replace(game, table_id=table.id)

    def _store_table(
        self,
        record: Record,
        game: StoredGame,
        seats: Mapping[str, int],
        connection: Connection,
        table: str,
    ) -> None:
        head, due_at = record.head, game.due_at
        if head.terms.needs_check_in:
            # A game that begins as its window closes is played out.
            due_at = max(due_at, self.clock.now() + head.terms.round_ms)
        row = {"t": head.id, "r": game.round, "b": game.board, "n": game.number}
        values = {"table_id": table, "attempts": game.attempts + 1, "due_at": due_at}
        if lock(connection, head.id) != "running" or not _SET_TABLE.run(connection, [row | values]):
            raise Outdated
        # A large round takes seconds to open, in which a player may withdraw or be replaced.
        staying = connection.scalars(_STILL_IN, {"tournament": head.id, "users": list(seats)})
        if set(staying) != set(seats):
            raise Outdated
        if head.terms.needs_check_in:
            seated = players.c.tournament == head.id, players.c.user_id.in_(seats)
            connection.execute(update(players).where(*seated).values(checked_in_at=None))


def _cast_of(connection: Connection, tournament: str) -> _Cast:
    if not (ids := staff_of(connection, tournament, CASTER)):
        return _Cast()
    unasked = select(players.c.user_id).where(players.c.tournament == tournament, players.c.unasked)
    casters = current_users(connection, ids).values()
    return _Cast(tuple(casters), frozenset(connection.scalars(unasked)))
