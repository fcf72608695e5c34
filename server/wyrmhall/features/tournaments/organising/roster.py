"""One tournament's entrants and players, within a transaction that has locked it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from wyrmhall.features.tournaments.changes import set_game
from wyrmhall.features.tournaments.loading import as_game
from wyrmhall.features.tournaments.records import Head, StoredEntrant
from wyrmhall.features.tournaments.schema import entrants, games, players

RatingsIn = Callable[[Connection, str, Sequence[str]], Mapping[str, int]]
"""Each of these users' rating in a game, which is a newcomer's if they have none."""


class Place(NamedTuple):
    """A user's row. It has no entrant if they were taken out and may not come back."""

    entrant: StoredEntrant | None
    position: int


def players_of(connection: Connection, tournament: str, *which: ColumnElement[bool]) -> list[str]:
    """The users who have an entrant, in the order of their seats."""
    entered = players.c.tournament == tournament, players.c.entrant.is_not(None)
    query = select(players.c.user_id).where(*entered, *which).order_by(players.c.position)
    return list(connection.scalars(query))


def has_entered(connection: Connection, tournament: str, user: str) -> bool:
    own = players.c.tournament == tournament, players.c.user_id == user
    return connection.execute(select(players.c.position).where(*own)).first() is not None


@dataclass(frozen=True, slots=True)
class Roster:
    connection: Connection
    head: Head
    now: int
    ratings_in: RatingsIn

    @property
    def started(self) -> bool:
        return self.head.status != "waiting"

    def place_of(self, user: str) -> Place | None:
        query = select(*players.c["entrant", "position"]).where(*self._player(user))
        if (row := self.connection.execute(query).first()) is None:
            return None
        found = self.entrants(entrants.c.number == row.entrant) if row.entrant else []
        return Place(next(iter(found), None), row.position)

    def entrants(self, *which: ColumnElement[bool]) -> list[StoredEntrant]:
        query = select(entrants).where(entrants.c.tournament == self.head.id, *which)
        rows = self.connection.execute(query.order_by(entrants.c.number))
        return [msgspec.convert(row, StoredEntrant, from_attributes=True) for row in rows]

    def members(self, entrant: StoredEntrant) -> list[str]:
        """The first is the team's captain."""
        return players_of(self.connection, self.head.id, players.c.entrant == entrant.number)

    def headcount(self) -> int:
        entered = select(func.count(players.c.entrant)).where(players.c.tournament == self.head.id)
        return self.connection.execute(entered).scalar_one()

    def rating_of(self, *users: str) -> int:
        return sum(self.ratings_in(self.connection, self.head.game, users).values()) // len(users)

    def add_entrant(self, team: str | None, clan: str | None) -> StoredEntrant:
        """It is incomplete until `add_player` has filled it."""
        number = self._after_last(entrants.c.number)
        new = StoredEntrant(number, 0, "incomplete", clan=clan, team=team, joined_at=self.now)
        row = msgspec.structs.asdict(new)
        self.connection.execute(insert(entrants).values(tournament=self.head.id, **row))
        return new

    def add_player(self, entrant: StoredEntrant, user: str, position: int | None = None) -> None:
        self._keep_who_played(entrant)
        if position is None:
            theirs = players.c.tournament == self.head.id, players.c.entrant == entrant.number
            last = self.connection.scalar(select(func.max(players.c.position)).where(*theirs))
            position = 0 if last is None else last + 1
        row = {"user_id": user, "entrant": entrant.number, "position": position}
        self.connection.execute(insert(players).values(tournament=self.head.id, **row))
        members = self.members(entrant)
        changes: dict[str, Any] = {} if entrant.seed else {"rating": self.rating_of(*members)}
        if len(members) == self.head.terms.team_size:
            changes["state"] = "active"
            if self.started and not entrant.seed:
                changes["seed"] = self._after_last(entrants.c.seed)
                changes["first_round"] = self._next_round()
        self.change(entrant, **changes)

    def set_unasked(self, user: str, *, unasked: bool) -> None:
        self.connection.execute(update(players).where(*self._player(user)).values(unasked=unasked))

    def forget_player(self, user: str) -> None:
        self.connection.execute(delete(players).where(*self._player(user)))

    def bar_player(self, user: str) -> None:
        if (place := self.place_of(user)) and place.entrant:
            self._keep_who_played(place.entrant)
        self.connection.execute(update(players).where(*self._player(user)).values(entrant=None))

    def note_vacancy(self, entrant: StoredEntrant) -> None:
        """Call it when an entrant has lost a player. One that has been seeded stays on record."""
        members = self.members(entrant)
        if not members and not entrant.seed:
            self.connection.execute(delete(entrants).where(*self._entrant(entrant)))
        elif not entrant.seed:
            self.change(entrant, state="incomplete", lineup=0, rating=self.rating_of(*members))
        elif entrant.state not in ("removed", "out"):
            self.change(entrant, state="incomplete" if members else "withdrawn")

    def change(self, entrant: StoredEntrant, **values: Any) -> None:
        if values:
            self.connection.execute(update(entrants).where(*self._entrant(entrant)).values(values))

    def _keep_who_played(self, entrant: StoredEntrant) -> None:
        """Its games so far stay under the names of the players that it has now."""
        if not entrant.seed:
            return
        members = self.members(entrant)
        begun = games.c.table_id.is_not(None) | games.c.places.is_not(None)
        rows = self.connection.execute(
            select(games).where(games.c.tournament == self.head.id, begun)
        )
        for game in map(as_game, rows.all()):
            if entrant.number in game.sides:
                played_by = msgspec.json.encode({entrant.number: members} | game.former_players())
                set_game(self.connection, self.head.id, game, played_by=played_by.decode())

    def _next_round(self) -> int:
        return 1 if self.head.terms.rules.format == "arena" else self.head.round + 1

    def _after_last(self, column: ColumnElement[int]) -> int:
        last = select(func.max(column)).where(entrants.c.tournament == self.head.id)
        return (self.connection.scalar(last) or 0) + 1

    def _player(self, user: str) -> tuple[ColumnElement[bool], ...]:
        return players.c.tournament == self.head.id, players.c.user_id == user

    def _entrant(self, entrant: StoredEntrant) -> tuple[ColumnElement[bool], ...]:
        return entrants.c.tournament == self.head.id, entrants.c.number == entrant.number
