"""What a format needs to know of a tournament. None of it knows a user or a table."""

from msgspec import Struct

from wyrmhall_protocol.topics.tournaments import EntrantState, Format

ABSENT = 0
"""The place of a side that lost by not coming."""


class Rules(Struct, frozen=True):
    format: Format
    sizes: tuple[int, ...]
    """How many sides a table may have, the preferred number first."""
    rounds: int | None = None
    """As the organiser asked. Without it, the format chooses from the number of entrants."""
    best_of: int = 1
    clans: tuple[str, ...] = ()
    """The clans of a battle."""
    best_scores: int = 0
    """How many of a clan's scores count in an arena."""
    boards: int = 0
    """The length of a line-up in a clan match."""


class Entrant(Struct, frozen=True):
    """A player, or a fixed team."""

    number: int
    rating: int
    state: EntrantState = "active"
    seed: int = 0
    """From 1, by rating at the start, and then by order of arrival. Before the start it is 0."""
    first_round: int = 1
    """The first round for which they could be paired."""
    clan: str | None = None
    lineup: int = 0
    """Their board in a clan match, from 1, or 0 if they are not in the line-up."""


class Game(Struct, frozen=True):
    """One game. With a single side it is a bye."""

    round: int
    board: int
    number: int
    """Its place in a knockout's series, and otherwise 1."""
    sides: tuple[int, ...]
    """Entrants' numbers, in the order of the table's teams, or of its seats if it has none."""
    places: tuple[int, ...] | None = None
    """Each side's place from 1, or `ABSENT`. It is `None` until the game has a result."""

    @property
    def key(self) -> tuple[int, int, int]:
        return self.round, self.board, self.number


class Field(Struct, frozen=True):
    """A tournament so far. Its games are in the order of their keys."""

    rules: Rules
    entrants: tuple[Entrant, ...]
    games: tuple[Game, ...] = ()


class Line(Struct, frozen=True):
    """An entrant in the standings."""

    entrant: int
    rank: int
    points: float
    tiebreaks: tuple[float, ...] = ()
    played: int = 0
    wins: int = 0
    out: bool = False
    """Whether a knockout has eliminated them."""


class ClanLine(Struct, frozen=True):
    clan: str
    rank: int
    points: float
    counted: tuple[int, ...] = ()
    """The entrants whose scores make up the points."""
