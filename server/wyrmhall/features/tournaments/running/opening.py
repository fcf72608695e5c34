"""Opens the tables of games that have been paired."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, bindparam, update

from wyrmhall.clock import Clock
from wyrmhall.features.tournaments.changes import lock
from wyrmhall.features.tournaments.loading import staff_of
from wyrmhall.features.tournaments.records import CASTER, Record, StoredGame
from wyrmhall.features.tournaments.running.notices import Notices, Seated
from wyrmhall.features.tournaments.running.outcomes import can_play
from wyrmhall.features.tournaments.running.rows import Outdated
from wyrmhall.features.tournaments.schema import games, players
from wyrmhall.match.answers import Setup
from wyrmhall.match.games import checked_options, find_game
from wyrmhall.match.origin import Origin
from wyrmhall.store.prepared import Prepared
from wyrmhall.store.store import Store
from wyrmhall.tables.opener import TableOpener
from wyrmhall.users.directory import current_users
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.entries import BotAdded, Joined

_AT_ONCE = 2
"""Tables that share a commit. More would open a round sooner, and delay others' moves for it."""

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

    async def open(self, record: Record, waiting: Sequence[StoredGame]) -> None:
        casters = await self.store.read(partial(_casters, tournament=record.head.id))
        for start in range(0, len(waiting), _AT_ONCE):
            some = [self._open(record, game, casters) for game in waiting[start : start + _AT_ONCE]]
            for outcome in await asyncio.gather(*some, return_exceptions=True):
                if outcome is not None:
                    raise outcome

    async def _open(self, record: Record, game: StoredGame, casters: tuple[User, ...]) -> None:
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
            casters=casters,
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
        if head.terms.needs_check_in:
            seated = players.c.tournament == head.id, players.c.user_id.in_(seats)
            connection.execute(update(players).where(*seated).values(checked_in_at=None))


def _casters(connection: Connection, tournament: str) -> tuple[User, ...]:
    ids = staff_of(connection, tournament, CASTER)
    return tuple(current_users(connection, ids).values()) if ids else ()
