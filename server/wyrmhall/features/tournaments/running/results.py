"""Stores a game's result, and what follows from it for those who did not come."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, exists, select

from wyrmhall.clock import Clock
from wyrmhall.features.tournaments.changes import Changes, as_json, is_game, lock, set_game
from wyrmhall.features.tournaments.loading import as_game, head_of
from wyrmhall.features.tournaments.model import ABSENT
from wyrmhall.features.tournaments.records import Head, StoredGame
from wyrmhall.features.tournaments.running import outcomes
from wyrmhall.features.tournaments.running.notices import Notices
from wyrmhall.features.tournaments.running.outcomes import Places
from wyrmhall.features.tournaments.running.rows import Outdated, set_states, users_of
from wyrmhall.features.tournaments.schema import games
from wyrmhall.store.scheduler import Effect
from wyrmhall.tables.events import TableClosed
from wyrmhall.users.directory import current_users
from wyrmhall.users.inbox import Inbox

MAX_ATTEMPTS = 5
"""How many tables a game with a window may have. The last one's ready check decides it."""
MISSES_ALLOWED = 1
"""How many windows a player may miss and stay in."""


def is_of_a_tournament(closed: TableClosed) -> bool:
    return closed.origin.tournament is not None


@dataclass(frozen=True, slots=True)
class Results:
    clock: Clock
    changes: Changes
    inbox: Inbox
    notices: Notices

    async def on_closed(self, closed: TableClosed) -> Effect:
        return partial(self._take, closed=closed)

    def forfeit(
        self, connection: Connection, head: Head, results: Sequence[tuple[StoredGame, Places]]
    ) -> None:
        """Decide games that no table will decide."""
        if lock(connection, head.id) != "running":
            raise Outdated
        for game, places in results:
            row = connection.execute(select(games).where(is_game(head.id, game))).one()
            if as_game(row) != game:
                raise Outdated
            self._store(connection, head, game, places)

    def _take(self, connection: Connection, closed: TableClosed) -> None:
        tournament = closed.origin.tournament or ""
        lock(connection, tournament)
        row = connection.execute(select(games).where(games.c.table_id == closed.table)).first()
        self.inbox.remove_at(connection, closed.table, "tournament_game")
        if row is None or row.places is not None:
            return
        head, game = head_of(connection, tournament), as_game(row)
        if head.status == "cancelled" and not closed.finished:
            set_game(connection, tournament, game, ended_at=self.clock.now())
            return
        places = outcomes.at_table(closed, len(game.sides), head.terms.team_size)
        failed_to_meet = head.terms.needs_check_in and closed.reason == "not_ready"
        if failed_to_meet and game.attempts < MAX_ATTEMPTS:
            self._wait_again(connection, head, game, places)
        else:
            self._store(connection, head, game, places, [each.user for each in closed.players])
        if head.status == "running" and _needs_a_step(connection, head):
            self.changes.wake(connection, tournament)

    def _wait_again(
        self, connection: Connection, head: Head, game: StoredGame, places: Places
    ) -> None:
        """Whoever checked in and then was not ready no longer counts as having come."""
        present = as_json(side for side, at in zip(game.sides, places, strict=True) if at != ABSENT)
        unseated = {"table_id": None, "announced": False, "due_at": head.ends_at}
        set_game(connection, head.id, game, present=present, **unseated)
        self.notices.changed_after(connection, users_of(connection, head.id, game.sides))

    def _store(
        self,
        connection: Connection,
        head: Head,
        game: StoredGame,
        places: Places,
        seated: Sequence[str] | None = None,
    ) -> None:
        set_game(connection, head.id, game, places=as_json(places), ended_at=self.clock.now())
        if seated is not None and ABSENT not in places:
            self.notices.changed_after(connection, seated)
            return
        entrant_of = users_of(connection, head.id, game.sides)
        self.notices.changed_after(connection, entrant_of)
        absent = {side for side, place in zip(game.sides, places, strict=True) if place == ABSENT}
        if seated is not None:
            # A substitute is not withdrawn for the absence of the player whom they replaced.
            were_seated = {user["id"] for user in current_users(connection, seated).values()}
            absent -= {entrant for user, entrant in entrant_of.items() if user not in were_seated}
        if head.terms.window_days:
            absent = _repeated_misses(connection, head.id, absent)
        # In a knockout they have lost the series, and the next step marks them as out.
        if head.terms.rules.format != "knockout":
            set_states(connection, head.id, absent, "active", "no_show")


def _needs_a_step(connection: Connection, head: Head) -> bool:
    """Most rounds need one only after their last result, which saves reading the field often."""
    if head.terms.rules.format in ("arena", "knockout") or head.terms.needs_check_in:
        return True
    current = games.c.tournament == head.id, games.c.round == head.round
    return not connection.scalar(select(exists().where(*current, games.c.places.is_(None))))


def _repeated_misses(connection: Connection, tournament: str, absent: Collection[int]) -> set[int]:
    if not absent:
        return set()
    decided = select(games).where(games.c.tournament == tournament, games.c.places.is_not(None))
    misses = [
        side
        for game in map(as_game, connection.execute(decided))
        for side, place in zip(game.sides, game.places or (), strict=True)
        if place == ABSENT
    ]
    return {entrant for entrant in absent if misses.count(entrant) > MISSES_ALLOWED}
