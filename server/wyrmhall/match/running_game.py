"""A game in progress: its state, its random stream, and the moves that can be taken back."""

import copy
import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wyrmhall.engine import Event, Game, Loadout, Move, Random

MAX_DEALS = 64


@dataclass(frozen=True, slots=True)
class Deal:
    """All that a game is dealt from, but for its seed. Each seat has a loadout, or `None`."""

    game: Game[Any]
    options: Mapping[str, Any]
    loadouts: Sequence[Loadout | None]

    def state(self, random: Random) -> Any:
        return self.game.setup_with(len(self.loadouts), self.options, self.loadouts, random)

    def seed_opened_by(self, openers: Collection[int], seed: bytes) -> bytes:
        """Hash the seed until it deals one of these seats the first move, if the game ever does.

        Games draw their first player by lot, and a tournament shares the first move out by seat.
        """
        tried = seed
        for _ in range(MAX_DEALS):
            if self.game.first_mover(self.state(Random(tried))) in openers:
                return tried
            tried = hashlib.sha256(tried).digest()
        return seed


class RunningGame:
    __slots__ = (
        "_base",
        "_deal",
        "_legal",
        "_moves",
        "_random",
        "_seed",
        "_undo_depth",
        "game",
        "state",
        "to_move",
    )

    def __init__(self, deal: Deal, seed: bytes) -> None:
        self.game = deal.game
        self._deal, self._seed = deal, seed
        self._base: tuple[Any, Random] | None = None
        """The position from which `_moves` are played, or `None` for the deal."""
        self._moves: list[tuple[int, Move]] = []
        self._undo_depth = 0
        self._legal: dict[int, Sequence[Move]] = {}
        self.to_move: Sequence[int] = ()
        self._rewind()

    def legal_moves(self, seat: int) -> Sequence[Move]:
        moves = self._legal.get(seat)
        if moves is None:
            moves = self._legal[seat] = self.game.legal_moves(self.state, seat)
            if not moves:
                raise ValueError(f"seat {seat} is to move and has no legal move")
        return moves

    def move(self, seat: int, move: Move, *, by_hand: bool) -> Sequence[Event]:
        game, state, drawn = self.game, self.state, self._random.drawn
        undoable = by_hand and game.undoable(state, seat, move)
        events = game.apply(state, seat, move, self._random)
        self.to_move = tuple(game.to_move(state))
        self._legal = {}
        if undoable and self._random.drawn == drawn and seat in self.to_move:
            self._undo_depth = self._undo_depth + 1 if self.can_undo(seat) else 1
        else:
            self._undo_depth = 0
        self._moves.append((seat, move))
        return events

    @property
    def last_seat(self) -> int | None:
        return self._moves[-1][0] if self._moves else None

    def can_undo(self, seat: int) -> bool:
        return self._undo_depth > 0 and self.last_seat == seat

    def undo(self) -> None:
        """Replay all but the last move. Keeping a copy of each state would slow every move."""
        settled = len(self._moves) - self._undo_depth
        self._rewind()
        self._replay(self._moves[:settled])
        self._base = (self.game.copy(self.state), copy.copy(self._random))
        self._moves = self._moves[settled:-1]
        self._undo_depth -= 1
        self._replay(self._moves)

    def _rewind(self) -> None:
        if self._base is None:
            self._random = Random(self._seed)
            self.state = self._deal.state(self._random)
        else:
            self.state, self._random = self.game.copy(self._base[0]), copy.copy(self._base[1])
        self._replay(())

    def _replay(self, moves: Sequence[tuple[int, Move]]) -> None:
        for seat, move in moves:
            self.game.apply(self.state, seat, move, self._random)
        self.to_move = tuple(self.game.to_move(self.state))
        self._legal = {}
