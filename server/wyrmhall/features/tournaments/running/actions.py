"""What a step can decide to do."""

from collections.abc import Sequence
from dataclasses import dataclass

from wyrmhall.features.tournaments.model import Game
from wyrmhall.features.tournaments.records import StoredGame
from wyrmhall.features.tournaments.running.outcomes import Places


@dataclass(frozen=True, slots=True)
class Announce:
    games: Sequence[StoredGame]


@dataclass(frozen=True, slots=True)
class Forfeit:
    results: Sequence[tuple[StoredGame, Places]]


@dataclass(frozen=True, slots=True)
class OpenTables:
    games: Sequence[StoredGame]


@dataclass(frozen=True, slots=True)
class AddGames:
    """More games for the current round."""

    games: Sequence[Game]


@dataclass(frozen=True, slots=True)
class KnockOut:
    out: Sequence[int]
    back: Sequence[int]
    """Those whom a correction has put back in."""


@dataclass(frozen=True, slots=True)
class TakeBreak:
    until: int


@dataclass(frozen=True, slots=True)
class PairRound:
    number: int


@dataclass(frozen=True, slots=True)
class Finish:
    reason: str | None = None
    """Why it ends early, if it does."""


@dataclass(frozen=True, slots=True)
class CallOff:
    reason: str


@dataclass(frozen=True, slots=True)
class Sleep:
    until: int | None
    """With `None`, only a change wakes it."""


Action = (
    Announce | Forfeit | OpenTables | AddGames | KnockOut | TakeBreak | PairRound | Finish | CallOff
)
