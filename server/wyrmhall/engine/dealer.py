"""Asks bots for their moves in a `Playout`, and tells them what a server would."""

import asyncio
import inspect
import itertools
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from wyrmhall.engine.game import Level, Move, Result
from wyrmhall.engine.playout import Playout


@dataclass(frozen=True, slots=True)
class Turn:
    """The argument to a user's bot: its seat's view, in the same form as the SDK gives it."""

    seat: int
    public: dict[str, Any]
    private: dict[str, Any]
    moves: list[dict[str, Any]]
    imagine: Callable[[], Playout]
    """Returns a new game that looks the same to this seat, with the hidden cards reshuffled."""
    events: list[dict[str, Any]] = field(default_factory=list)
    """The game's events since this seat's last turn, and at its first all since the deal."""
    events_complete: bool = True
    """Always true here. On a server, some can be out of reach."""


Bot = Callable[[Turn], Move | Awaitable[Move]]


class Dealer:
    """A game with bots in some or all of its seats. `seed` fixes the bots' own chances."""

    def __init__(self, play: Playout, bots: Mapping[int, Level | Bot], seed: str) -> None:
        self.play = play
        self._bots, self._seed = bots, seed
        self._moves = 0
        self._unheard: dict[int, list[bytes]] = {seat: [] for seat in bots if callable(bots[seat])}

    def move(self, seat: int, move: Move) -> None:
        events = self.play.play(seat, move)
        self._moves += 1
        for waiting in self._unheard.values():
            waiting.extend(map(msgspec.json.encode, events))

    def play_bots(self) -> Result | None:
        """Play until the next seat has no bot. Returns the result if the game ends first."""
        while (seats := self.play.to_move) and seats[0] in self._bots:
            self.move(seats[0], self.ask(seats[0]))
        return self.play.result

    def ask(self, seat: int) -> Move:
        bot, chance = self._bots[seat], f"{self._seed} {self._moves}"
        if isinstance(bot, str):
            return self.play.suggest(seat, bot, seed=chance)
        move = bot(self._turn(seat, chance))
        return asyncio.run(_awaited(move)) if inspect.isawaitable(move) else move

    def _turn(self, seat: int, chance: str) -> Turn:
        play = self.play
        public = {
            "game": play.game.id,
            "options": play.options,
            "size": play.seats,
            "board": play.board,
            "to_move": play.to_move,
        }
        # The bot gets its own copy, with lists for tuples, just as it would from the wire.
        sent = msgspec.json.encode([public, play.private(seat), play.moves(seat)])
        public, private, moves = msgspec.json.decode(sent)
        events, self._unheard[seat] = self._unheard[seat], []
        calls = itertools.count()
        return Turn(
            seat,
            public,
            private,
            moves,
            imagine=lambda: play.redeal(seat, seed=f"{chance} {next(calls)}"),
            events=[msgspec.json.decode(event) for event in events],
        )


async def _awaited(move: Awaitable[Move]) -> Move:
    return await move
