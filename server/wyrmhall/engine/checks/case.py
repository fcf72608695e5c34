"""One seeded game under test, and how a failure in it is reported."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from wyrmhall.engine.game import Game, Loadout, Move
from wyrmhall.engine.playout import Playout, Seed
from wyrmhall.engine.randomness import Random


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
        return self.deal_from(self.seed)

    def deal_from(self, seed: Seed) -> Playout:
        """The seats bring the same loadouts, whatever this seed is."""
        return Playout(self.game, self.seats, self.options, seed=seed, loadouts=self.loadouts())

    def loadouts(self) -> list[Loadout | None]:
        """Fresh copies, as a journal gives them back."""
        random = Random(f"loadouts {self.seed}")
        samples = [self.game.sample_loadout(random) for _ in range(self.seats)]
        stored: list[Loadout | None] = json.loads(json.dumps(samples, sort_keys=True))
        return stored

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
