"""One seeded game under test, and how a failure in it is reported."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from wyrmhall.engine.game import Game, Move
from wyrmhall.engine.playout import Playout


class ContractError(Exception):
    """The game breaks the contract. The message says how, and how to reproduce it."""


class Breach(Exception):
    """What a check raises; `Case.blame` adds where it happened."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Breach(otherwise)


@dataclass(slots=True)
class Case:
    game: Game[Any]
    seats: int
    options: Mapping[str, Any]
    seed: int
    played: int = 0
    """How many moves led to the position being looked at."""
    move: tuple[int, Move] | None = None
    """The seat and move that were last played or tried."""

    def deal(self) -> Playout:
        self.played, self.move = 0, None
        return Playout(self.game, self.seats, self.options, seed=self.seed)

    @contextmanager
    def blame(self, style: str = "random play") -> Iterator[None]:
        try:
            yield
        except Breach as breach:
            raise ContractError(f"{breach}\n{self._place(style)}") from None
        except Exception as error:
            raise ContractError(f"the game raised {error!r}\n{self._place(style)}") from error

    def _place(self, style: str) -> str:
        place = (
            f"{self.game.id}, seed {self.seed}, {self.seats} seats, "
            f"options {json.dumps(dict(self.options))}, after {self.played} moves of {style}"
        )
        if self.move is None:
            return place
        return f"{place}; the move was {self.move[1]!r} by seat {self.move[0]}"
