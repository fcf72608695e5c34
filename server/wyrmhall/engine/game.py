"""The interface between a game's rules and the server."""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, Self, TypeVar

import msgspec

from wyrmhall.engine.randomness import Random

State = TypeVar("State")

Move = Mapping[str, Any]
Event = Mapping[str, Any]
View = Mapping[str, Any]
Level = Literal["easy", "normal", "hard"]


class SetupError(ValueError):
    """The game has no such seat count or options. The message names what is allowed."""


class Options(msgspec.Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    """The base of a game's options. Give every field a default, a title and a description."""


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended. Sharers of a win or a draw are all winners."""

    winners: Sequence[int]
    reason: str
    ranks: Sequence[int] | None = None
    """Each seat's place from 1, ties sharing one. By default: the winners, then by score."""


@dataclass(frozen=True, slots=True)
class Shapes:
    """The `TypedDict`s of what a game sends, from which its JSON Schema is generated."""

    board: type
    private: type
    moves: Sequence[type]
    events: Sequence[type]


@dataclass(frozen=True, slots=True)
class Preset:
    """A way to set the game up. The contract is checked for each, and players are offered them."""

    name: str
    seats: Sequence[int]
    minutes: int
    """About how long people take at the smallest of these seat counts."""
    options: Mapping[str, Any] = field(default_factory=dict)


class Game(ABC, Generic[State]):
    """A game's rules: deterministic, without I/O, and with all that changes kept in `State`.

    A state can be pickled and compared with `==`; a dataclass will do. Views, moves and events
    hold only string-keyed dicts, lists, strings, booleans and integers, and are never changed
    once returned, so they share nothing mutable with the state. A view may reuse an unchanged
    part of an earlier one, which makes its diff cheaper. Views and events may hold tuples.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str] = ""
    seats: ClassVar[Sequence[int]]
    shapes: ClassVar[Shapes]
    options_type: ClassVar[type[Options]] = Options
    presets: ClassVar[Sequence[Preset]] = ()
    clock: ClassVar[tuple[int, int]] = (30_000, 120_000)
    """The `turn_ms` and `bank_ms` that suit the game, used at queued tables."""
    version: ClassVar[int] = 1
    """Raise it when a change would replay a stored match differently; see `at_version`."""

    @abstractmethod
    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        """Deal a new game. `options` has been through `resolve_options`."""

    @abstractmethod
    def to_move(self, state: State) -> Sequence[int]:
        """The seats that have a decision, in rising order. Empty only when the game is over."""

    @abstractmethod
    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        """Every move of a seat that is to move, without repeats. The most passive comes first."""

    @abstractmethod
    def apply(self, state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
        """Play a listed move, changing `state`, and return public `{kind, ...}` events."""

    @abstractmethod
    def public_view(self, state: State) -> View:
        """What everyone may see. It holds no `None`: what is absent is left out."""

    @abstractmethod
    def private_view(self, state: State, seat: int) -> View:
        """What only this seat may see. It holds no `None` either."""

    @abstractmethod
    def scores(self, state: State) -> Sequence[int]:
        """Each seat's score as things stand. It is shown only once the match has ended."""

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """The outcome, or `None` while the game runs."""

    @abstractmethod
    def redeal(self, state: State, viewer: int | None, random: Random) -> State:
        """A copy with all reshuffled that `viewer` cannot know, even with a perfect memory.

        `None` is a spectator. The copy must not depend on how the hidden things lay, so sort
        them before shuffling.
        """

    @abstractmethod
    def census(self, state: State) -> Counter[Hashable]:
        """Count every component, wherever it lies. No move or redeal may change the count."""

    def copy(self, state: State) -> State:
        """An independent copy. Override it if a bot searches: this one is slow."""
        return copy.deepcopy(state)

    def undoable(self, state: State, seat: int, move: Move) -> bool:
        """Whether `move`, about to be played, stays within the turn and reveals nothing.

        The table also refuses to undo a move that used the random stream or handed on the turn.
        """
        return False

    def teams(self, seats: int, options: Mapping[str, Any]) -> Sequence[Sequence[int]]:
        """The seats that win or lose together."""
        return [[seat] for seat in range(seats)]

    def think(self, state: State, seat: int, level: Level, random: Random) -> Move:
        """The move of a `normal` or `hard` bot, from a state already redealt for its seat."""
        return random.choice(self.legal_moves(state, seat))

    def complete_options(self, seats: int, options: dict[str, Any]) -> None:
        """Fill in defaults that depend on the seat count, or raise `SetupError`."""

    def at_version(self, version: int) -> Self | None:
        """The rules as they were at `version`, for matches stored under it."""
        return self if version == self.version else None

    def resolve_options(self, seats: int, given: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Check a seat count and options, and return the options with every default filled in."""
        if seats not in self.seats:
            allowed = ", ".join(map(str, self.seats))
            raise SetupError(f"{self.name} takes {allowed} seats, not {seats}")
        present = {key: value for key, value in (given or {}).items() if value is not None}
        try:
            checked = msgspec.convert(present, self.options_type)
        except msgspec.ValidationError as error:
            raise SetupError(f"{error}. {self._allowed_options()}") from None
        options: dict[str, Any] = msgspec.to_builtins(checked)
        self.complete_options(seats, options)
        return options

    def options_schema(self) -> dict[str, Any]:
        _, components = msgspec.json.schema_components([self.options_type])
        schema: dict[str, Any] = components[self.options_type.__name__]
        schema.pop("description", None)
        return schema

    def _allowed_options(self) -> str:
        def allowed(schema: Mapping[str, Any]) -> str:
            if "enum" in schema:
                return " or ".join(map(str, schema["enum"]))
            if "minimum" in schema and "maximum" in schema:
                return f"{schema['minimum']} to {schema['maximum']}"
            return str(schema.get("type", "any"))

        fields = self.options_schema()["properties"]
        listed = ", ".join(f"{name} ({allowed(schema)})" for name, schema in fields.items())
        return f"The options of {self.name} are: {listed or 'none'}"

    def ranks(self, state: State, result: Result) -> list[int]:
        """Each seat's place in a finished game."""
        if result.ranks is not None:
            return list(result.ranks)
        merit = [
            (1, 0) if seat in result.winners else (0, score)
            for seat, score in enumerate(self.scores(state))
        ]
        return [1 + sum(other > own for other in merit) for own in merit]
