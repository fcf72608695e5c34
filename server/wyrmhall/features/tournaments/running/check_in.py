"""Lets the players of a live game with a window of days say that they are here."""

from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, select, update

from wyrmhall.clock import HOUR_MS, MINUTE_MS, Clock
from wyrmhall.features.tournaments.changes import Changes, as_json, set_game
from wyrmhall.features.tournaments.loading import head_of, unplayed_game
from wyrmhall.features.tournaments.records import Head, StoredGame
from wyrmhall.features.tournaments.running.plan import CHECK_IN_MS
from wyrmhall.features.tournaments.running.rows import users_of
from wyrmhall.features.tournaments.schema import players
from wyrmhall.gateway.socket.session import Session
from wyrmhall.store.store import Store
from wyrmhall.users.inbox import Inbox, NewItem
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.tournaments import TournamentCheckIn


def checked_in(connection: Connection, tournament: str) -> dict[str, int]:
    """When each player last checked in."""
    own = players.c.tournament == tournament, players.c.checked_in_at.is_not(None)
    query = select(*players.c["user_id", "checked_in_at"]).where(*own)
    return {row.user_id: row.checked_in_at for row in connection.execute(query)}


@dataclass(frozen=True, slots=True)
class CheckIn:
    clock: Clock
    store: Store
    changes: Changes
    inbox: Inbox

    async def handle(self, session: Session, request: TournamentCheckIn) -> None:
        await self.store.write(partial(self._check_in, request.tournament, session.me["id"]))

    def _check_in(self, tournament: str, user: str, connection: Connection) -> None:
        now = self.clock.now()
        # Looked at first without the lock, so that repeats cause no steps and no pushes.
        if _awaited(connection, head_of(connection, tournament), user, now) is None:
            return
        head = self.changes.begin(connection, tournament)
        if (awaited := _awaited(connection, head, user, now)) is None:
            return
        entrant, game = awaited
        own = players.c.tournament == tournament, players.c.user_id == user
        connection.execute(update(players).where(*own).values(checked_in_at=now))
        present = as_json(sorted({*game.present, entrant}))
        set_game(connection, tournament, game, present=present)
        item = NewItem(
            # The hour in its id limits how often one player can alert the others.
            id=f"tournament_game:{tournament}:{user}:{now // HOUR_MS}",
            kind="tournament_game",
            words="{user} is here for your game in “{tournament}”. Check in to play it now.",
            sender=user,
            game=head.game,
            tournament=tournament,
            expires_at=now + CHECK_IN_MS,
        )
        times = checked_in(connection, tournament)
        for other in users_of(connection, tournament, game.sides):
            if now - times.get(other, 0) >= CHECK_IN_MS:
                self.inbox.add(connection, other, item)


def _awaited(
    connection: Connection, head: Head, user: str, now: int
) -> tuple[int, StoredGame] | None:
    """The user's entrant and game, unless it has a table or they have only just checked in."""
    own = players.c.tournament == head.id, players.c.user_id == user
    player = connection.execute(select(players).where(*own)).first()
    game = unplayed_game(connection, head, player.entrant) if player else None
    if player is None or game is None:
        raise Refusal("forbidden", "you have no game to check in for in this tournament")
    is_repeat = game.table_id is not None or now - (player.checked_in_at or 0) < MINUTE_MS
    return None if is_repeat else (player.entrant, game)
