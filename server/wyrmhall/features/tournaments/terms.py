"""What an organiser chose for a tournament. It is stored, so fields may only be added."""

from typing import Any

from msgspec import Struct

from wyrmhall.features.tournaments.model import Rules
from wyrmhall_protocol.fields import Clock
from wyrmhall_protocol.topics.tournaments import MAX_PLAYERS, Admitted


class Terms(Struct, frozen=True, kw_only=True):
    rules: Rules
    seats: int
    options: dict[str, Any]
    clock: Clock
    team_size: int = 1
    """With more than one, an entrant is a fixed team and every table has all the `seats`."""
    rated: bool = False
    break_ms: int = 30_000
    no_show_ms: int = 60_000
    round_ms: int = 3_600_000
    """The longest that a round, or a game of an arena or of a series, may last."""
    duration_ms: int = 0
    """How long an arena pairs."""
    window_days: int = 0
    """How long the players have for each round, in a league or a clan match that has windows."""
    delay_ms: int = 0
    admits: Admitted = "all"
    max_players: int = MAX_PLAYERS
    members_only: bool = False
    min_rating: int | None = None
    max_rating: int | None = None
    time_zone: str = "UTC"
    """A weekly tournament keeps its hour in this zone."""
    first_at: int | None = None
    """The start that the organiser set. Starting early leaves it, so the weekly hour is kept."""
    week: int = 0
    """How many weeks after `first_at` this one is due."""
    idle_weeks: int = 0
    """How many weeks in a row before this one had too few players."""
    challenger: str | None = None
    """The clan that offered it, if it is a challenge. Accepting one gives it a start."""

    @property
    def needs_check_in(self) -> bool:
        """Whether the players choose when to play a live game."""
        return bool(self.window_days) and not self.clock.slow
