"""A game played in this process with no server, for writing bots and testing rules."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Self

from wyrmhall.engine.bots import choose_move
from wyrmhall.engine.game import Event, Game, Level, Loadout, Move, Result, SetupError, View
from wyrmhall.engine.randomness import Random
from wyrmhall.engine.registry import load_game
from wyrmhall_protocol.equality import position

Seed = bytes | str | int


class IllegalMove(ValueError):
    """The seat has no decision, or the move is not in its list."""


class Playout:
    """One game in progress. Its views, moves and events may be shared, so never change them."""

    def __init__(
        self,
        game: str | Game[Any],
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        *,
        seed: Seed = 0,
        loadouts: Sequence[Loadout | None] | None = None,
    ) -> None:
        self.game = load_game(game) if isinstance(game, str) else game
        self.seats = min(self.game.seats) if seats is None else seats
        self.options = self.game.resolve_options(self.seats, options)
        self.random = Random(seed)
        self.loadouts = [None] * self.seats if loadouts is None else loadouts
        if len(self.loadouts) != self.seats:
            raise SetupError(f"{self.seats} seats take as many loadouts, not {len(self.loadouts)}")
        self.state = self.game.setup_with(self.seats, self.options, self.loadouts, self.random)

    @property
    def to_move(self) -> Sequence[int]:
        """The seats that have a decision. Empty once the game is over."""
        return self.game.to_move(self.state)

    @property
    def board(self) -> View:
        return self.game.public_view(self.state)

    @property
    def scores(self) -> Sequence[int]:
        return self.game.scores(self.state)

    @property
    def result(self) -> Result | None:
        return self.game.result(self.state)

    def private(self, seat: int) -> View:
        return self.game.private_view(self.state, seat)

    def moves(self, seat: int) -> Sequence[Move]:
        """The seat's legal moves, the most passive first; none if it has no decision."""
        return self.game.legal_moves(self.state, seat) if seat in self.to_move else []

    def play(self, seat: int, move: Move) -> Sequence[Event]:
        moves = self._decision(seat)
        if (index := position(moves, move)) is None:
            raise IllegalMove(f"{move!r} is not among the moves of seat {seat}")
        return self.game.apply(self.state, seat, moves[index], self.random)

    def suggest(self, seat: int, level: Level, *, seed: Seed) -> Move:
        """What the built-in bot of that level would play."""
        self._decision(seat)
        return choose_move(self.game, self.state, seat, level, Random(f"bot {seed!r}"))

    def copy(self) -> Self:
        """An independent copy, whose future rolls and shuffles are the same."""
        return self._with(self.game.copy(self.state), copy.copy(self.random))

    def redeal(self, viewer: int | None, *, seed: Seed) -> Self:
        """A copy that looks the same to `viewer`, with hidden cards and future rolls redrawn."""
        random = Random(f"redeal {seed!r}")
        return self._with(self.game.redeal(self.state, viewer, random), random)

    def _decision(self, seat: int) -> Sequence[Move]:
        if moves := self.moves(seat):
            return moves
        raise IllegalMove(f"seat {seat} has no decision; to move: {list(self.to_move)}")

    def _with(self, state: Any, random: Random) -> Self:
        other = copy.copy(self)
        other.state, other.random = state, random
        return other
