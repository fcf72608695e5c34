"""Starts a tournament whose time has come, or calls it off for lack of players."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, update

from wyrmhall.clock import Clock
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.changes import Changes, add_note, set_ended, set_head
from wyrmhall.features.tournaments.loading import head_of, record_of
from wyrmhall.features.tournaments.organising.roster import RatingsIn
from wyrmhall.features.tournaments.organising.weekly import repeat_weekly
from wyrmhall.features.tournaments.records import Head, Note, Record
from wyrmhall.features.tournaments.running.draw import draw_up, lack_of_players
from wyrmhall.features.tournaments.running.news import News
from wyrmhall.features.tournaments.running.plan import GAME_GONE
from wyrmhall.features.tournaments.schema import entrants, players
from wyrmhall.store.prepared import Prepared
from wyrmhall.store.store import Store, chunks
from wyrmhall.users.blocks import any_block

_SET_ENTRANT = Prepared(
    update(entrants).where(
        entrants.c.tournament == bindparam("t"), entrants.c.number == bindparam("n")
    )
)
_SET_PLAYER = Prepared(
    update(players).where(
        players.c.tournament == bindparam("t"), players.c.user_id == bindparam("u")
    )
)


class _Draw(NamedTuple):
    before: Record
    after: Record
    lack: str | None
    rounds: int


def is_due(head: Head, now: int) -> bool:
    return head.status == "waiting" and head.starts_at is not None and head.starts_at <= now


@dataclass(frozen=True, slots=True)
class Starter:
    clock: Clock
    store: Store
    changes: Changes
    news: News
    ratings_in: RatingsIn
    offers: Callable[[str], bool]
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """A request and the step that follows it would otherwise both make the draw."""

    async def start(self, tournament: str) -> None:
        """It does nothing unless the start is due, so any node may call it at any time."""
        async with self._turn:
            # Drawn outside the transaction, which on SQLite holds up every table's moves.
            if draw := await self.store.read(partial(self._draw, tournament=tournament)):
                await self.store.write(partial(self._commit, draw=draw))

    def _draw(self, connection: Connection, tournament: str) -> _Draw | None:
        if not is_due(head_of(connection, tournament), self.clock.now()):
            return None
        record = record_of(connection, tournament)
        ratings: dict[str, int] = {}
        for users in chunks(list(record.entrant_of)):
            ratings |= self.ratings_in(connection, record.head.game, users)
        drawn = draw_up(record, ratings, partial(any_block, connection))
        lack = lack_of_players(drawn) if self.offers(record.head.game) else GAME_GONE
        return _Draw(record, drawn, lack, 0 if lack else formats.planned_rounds(drawn.field))

    def _commit(self, connection: Connection, draw: _Draw) -> None:
        head, now = self.changes.begin(connection, draw.before.head.id), self.clock.now()
        if not is_due(head, now):
            return
        if head.version != draw.before.head.version + 1:
            draw = self._draw(connection, head.id) or draw
        if self.offers(head.game):
            repeat_weekly(connection, self.changes, head, held=draw.lack is None)
        if draw.lack:
            set_ended(connection, head.id, "cancelled", now)
            add_note(connection, head.id, Note("ended", now, text=draw.lack))
            return
        _store_draw(connection, draw.before, draw.after)
        if head.terms.rules.format == "arena":
            timing = {"round": 1, "ends_at": now + head.terms.duration_ms}
        else:
            timing = {"next_round_at": now}
        set_head(
            connection,
            head.id,
            status="running",
            starts_at=now,
            planned_rounds=draw.rounds,
            **timing,
        )
        self.news.publish(connection, head.id, "started")


def _store_draw(connection: Connection, before: Record, drawn: Record) -> None:
    tournament = drawn.head.id
    rows = [
        {"t": tournament, "n": each.number}
        | {name: getattr(each, name) for name in ("state", "rating", "seed", "lineup")}
        for each in drawn.entrants.values()
    ]
    _SET_ENTRANT.run(connection, rows)
    if merged := before.entrants.keys() - drawn.entrants.keys():
        gone = entrants.c.tournament == tournament, entrants.c.number.in_(merged)
        connection.execute(delete(entrants).where(*gone))
        seats = [
            {"t": tournament, "u": user, "entrant": number, "position": position}
            for number, users in drawn.players.items()
            if users != before.players[number]
            for position, user in enumerate(users)
        ]
        _SET_PLAYER.run(connection, seats)
