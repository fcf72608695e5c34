"""Turns a seat's view into arrays, and numbered actions back into a move."""

import operator
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from wyrmhall.engine import Encoding, Game, Move, Observation, Playout, SeatView, load_game

Arrays = dict[str, NDArray[Any]]
"""An `observation` and its `action_mask`."""

Spelling = tuple[int, ...]
"""The actions that make one move."""


class EncodingError(Exception):
    """A game has no encoding, or the encoding breaks its rules or does not fit the table."""


class IllegalAction(ValueError):
    """The action is not one that the mask allows."""


def seat_view(play: Playout, seat: int) -> SeatView:
    return SeatView(seat, play.board, play.private(seat), play.moves(seat))


def _without_numpy(options: Mapping[str, Any]) -> dict[str, Any]:
    """A sweep over `np.arange` gives NumPy's numbers, which a game's options would refuse."""
    return {name: it.item() if isinstance(it, np.generic) else it for name, it in options.items()}


class Codec:
    """The fixed actions and observation of one game, seat count and options."""

    def __init__(
        self,
        game: str | Game[Any],
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        encoding: type[Encoding] | None = None,
    ) -> None:
        game = load_game(game) if isinstance(game, str) else game
        if seats is None:
            seats = 2 if 2 in game.seats else min(game.seats)
        sample = Playout(game, operator.index(seats), _without_numpy(options or {}))
        self.game, self.seats, self.options = sample.game, sample.seats, sample.options
        encoding = encoding or self.game.encoding_type
        if encoding is None:
            raise EncodingError(
                f"{self.game.name} has no encoding: set its `encoding_type`, or pass `encoding=`"
            )
        self.encoding = encoding(self.seats, self.options)
        self.actions = tuple(self.encoding.actions())
        """Each action's name, by its number."""
        self._numbers = {name: number for number, name in enumerate(self.actions)}
        if repeated := [name for name, count in Counter(self.actions).items() if count > 1]:
            raise self._broken(f"lists the action {repeated[0]!r} twice")

        self._parts = self._write(seat_view(sample, 0)).parts
        self.size = 0
        """The length of an observation."""
        places: dict[str, list[int]] = defaultdict(list)
        chosen = [("chosen", len(self.actions))] if self.encoding.splits_moves else []
        for name, length in self._parts + chosen:
            places[name] += range(self.size, self.size + length)
            self.size += length
        self.parts: dict[str, list[int]] = dict(places)
        """Where the parts of each name lie in an observation."""

    def numbers(self, view: SeatView) -> NDArray[np.float32]:
        """The observation, before any action of a move is chosen."""
        written = self._write(view)
        if written.parts != self._parts:
            pairs = zip([*self._parts, "nothing"], [*written.parts, "nothing"], strict=False)
            before, now = next(pair for pair in pairs if pair[0] != pair[1])
            raise self._broken(f"wrote {now} where it first wrote {before}")
        numbers = np.zeros(self.size, np.float32)
        numbers[: len(written.values)] = written.values
        return numbers

    def spellings(self, view: SeatView) -> dict[Spelling, Move]:
        """Every legal move, by its actions."""
        spelt = sorted(((self._spell(view, move), move) for move in view.moves), key=lambda s: s[0])
        for (first, one), (second, other) in pairwise(spelt):
            if second[: len(first)] == first:
                raise self._broken(f"cannot tell {one} from {other}")
        return dict(spelt)

    def _spell(self, view: SeatView, move: Move) -> Spelling:
        names = self.encoding.spell(view, move)
        if isinstance(names, str) or not names:
            raise self._broken(f"spells {move} as {names!r}, and not as a list of actions")
        if len(names) > 1 and not self.encoding.splits_moves:
            raise self._broken(f"spells {move} as several actions, but lacks `splits_moves`")
        try:
            return tuple(self._numbers[name] for name in names)
        except KeyError as error:
            raise self._broken(f"spells {move} with {error}, which it does not list") from None

    def _write(self, view: SeatView) -> Observation:
        self.encoding.observe(view, written := Observation())
        return written

    def _broken(self, fault: str) -> EncodingError:
        return EncodingError(f"{type(self.encoding).__name__} {fault}")


class Decision:
    """One seat's choice of a move, an action at a time."""

    def __init__(self, codec: Codec, view: SeatView) -> None:
        self.codec, self.view = codec, view
        self._open = codec.spellings(view)
        self._chosen: Spelling = ()

    def observe(self) -> Arrays:
        codec = self.codec
        numbers = codec.numbers(self.view)
        for action in self._chosen:
            numbers[codec.size - len(codec.actions) + action] = 1
        mask = np.zeros(len(codec.actions), np.int8)
        mask[self._allowed()] = 1
        return {"observation": numbers, "action_mask": mask}

    def take(self, action: SupportsIndex | None) -> Move | None:
        """Take an action. Returns the move once it is the only one left."""
        number = self._checked(action)
        step = len(self._chosen)
        self._open = {key: move for key, move in self._open.items() if key[step] == number}
        if len(self._open) == 1:
            return next(iter(self._open.values()))
        self._chosen += (number,)
        while len(forced := self._allowed()) == 1:
            self._chosen += (forced[0],)
        return None

    def towards(self, move: Move) -> int:
        """The next action on the way to a move, as when imitating a bot."""
        for spelling, candidate in self._open.items():
            if candidate == move:
                return spelling[len(self._chosen)]
        raise IllegalAction(f"no action leads to {move!r} from here")

    def _allowed(self) -> list[int]:
        return sorted({spelling[len(self._chosen)] for spelling in self._open})

    def _checked(self, action: Any) -> int:
        allowed, names = self._allowed(), self.codec.actions
        try:
            number = operator.index(action)
        except TypeError:
            raise IllegalAction(f"an action is an integer, not {action!r}") from None
        if number not in allowed:
            name = f" ({names[number]})" if 0 <= number < len(names) else ""
            raise IllegalAction(f"action {number}{name} is not legal; the mask allows {allowed}")
        return number
