"""A tournament as it is stored. Its rows' columns have the same names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct, json

from wyrmhall.features.tournaments.model import Entrant, Field, Game
from wyrmhall.features.tournaments.terms import Terms
from wyrmhall_protocol.topics.tournaments import NoteKind, TournamentStatus

ORGANISER, CASTER = "organiser", "caster"


class Head(Struct, frozen=True):
    """The tournament's own row."""

    id: str
    key: str | None
    name: str
    description: str
    game: str
    terms: Terms
    clan: str | None
    code: str | None
    listed: bool
    weekly: bool
    next: str | None
    status: TournamentStatus
    version: int
    created_at: int
    starts_at: int | None
    paused_at: int | None
    ended_at: int | None
    round: int
    planned_rounds: int | None
    ends_at: int | None
    next_round_at: int | None
    excused_until: int

    @property
    def outages_from(self) -> int | None:
        """Since when outages are yet to be made up for, or `None` if its time stands still."""
        runs = self.status in ("waiting", "running")
        return max(self.created_at, self.excused_until) if runs else None

    def takes_entries(self, now: int) -> bool:
        """Late entry lasts until halfway, in the formats that have no fixed draw."""
        if self.status not in ("running", "paused"):
            return self.status == "waiting"
        if self.terms.rules.format == "arena":
            left = (self.ends_at or 0) - (self.paused_at or now)
            return 2 * left >= self.terms.duration_ms
        return self.terms.rules.format == "swiss" and 2 * self.round <= (self.planned_rounds or 0)


class StoredEntrant(Entrant, frozen=True):
    team: str | None = None
    joined_at: int = 0


class StoredGame(Game, frozen=True):
    present: tuple[int, ...] = ()
    table_id: str | None = None
    attempts: int = 0
    corrected: bool = False
    paired_at: int = 0
    ended_at: int | None = None
    due_at: int = 0
    announced: bool = False
    played_by: str | None = None
    times: str | None = None

    def suggested_times(self) -> dict[int, int]:
        return json.decode(self.times, type=dict[int, int]) if self.times else {}

    def former_players(self) -> dict[int, list[str]]:
        """The users of those of its entrants whose players have changed since."""
        return json.decode(self.played_by, type=dict[int, list[str]]) if self.played_by else {}


class Note(Struct, frozen=True, omit_defaults=True):
    """What an organiser did. It has users' ids, whose names are looked up when it is shown."""

    kind: NoteKind
    time: int
    by: str | None = None
    text: str | None = None
    users: tuple[str, ...] = ()
    game: tuple[int, int, int] | None = None
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()
    by_player: bool = False


@dataclass(frozen=True)
class Record:
    head: Head
    entrants: Mapping[int, StoredEntrant]
    players: Mapping[int, Sequence[str]]
    """Each entrant's users, in the order of their seats. A deleted user is missing."""
    games: Sequence[StoredGame]

    @cached_property
    def field(self) -> Field:
        return Field(self.head.terms.rules, tuple(self.entrants.values()), tuple(self.games))

    @cached_property
    def unfinished(self) -> Sequence[StoredGame]:
        return [game for game in self.games if game.places is None]

    @cached_property
    def entrant_of(self) -> Mapping[str, int]:
        return {user: number for number, users in self.players.items() for user in users}
