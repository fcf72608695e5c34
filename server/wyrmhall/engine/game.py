"""The interface between a game's rules and the server."""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, TypeVar

import msgspec

from wyrmhall.engine.encoding import Encoding
from wyrmhall.engine.randomness import Random

State = TypeVar("State")

Move = Mapping[str, Any]
Event = Mapping[str, Any]
View = Mapping[str, Any]
Loadout = Mapping[str, Any]
Level = Literal["easy", "normal", "hard"]


class SetupError(ValueError):
    """The seat count or options are invalid for the game. The message says what is allowed."""


class Options(msgspec.Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    """The base of a game's options. Give every field a default, a title and a description."""


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended. In a shared win or a draw, all the tied seats are winners."""

    winners: Sequence[int]
    reason: str
    ranks: Sequence[int] | None = None
    """Each seat's place, from 1; tied seats share one. The default is winners first, then score."""


@dataclass(frozen=True, slots=True)
class Shapes:
    """The `TypedDict`s of what a game sends, from which its JSON Schema is generated."""

    board: type
    private: type
    moves: Sequence[type]
    events: Sequence[type]


@dataclass(frozen=True, slots=True)
class Preset:
    """A named setup that players can pick. The contract check tests every preset."""

    name: str
    seats: Sequence[int]
    minutes: int
    """Roughly how long a game lasts, at the smallest of these seat counts."""
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class StandingAnswer(Generic[State]):
    """An answer that a player can leave for later decisions.

    Its functions get a state that has been redealt for a spectator, so it cannot give a hand away.
    """

    id: str
    text: str
    move: Callable[[State, int], Move | None]
    """The move for a seat that is asked, or `None` to ask the player. It must fit any deal."""
    ends: Callable[[State, int, Event], bool] | None = None
    """Whether an event ends the seat's answer. The state may be later than the event."""


@dataclass(frozen=True, slots=True)
class StandingQuestion(Generic[State]):
    """A kind of decision. A seat may leave one of its answers, and is otherwise asked."""

    id: str
    text: str
    answers: Sequence[StandingAnswer[State]]


class Game(ABC, Generic[State]):
    """A game's rules. They are deterministic, do no I/O, and keep all mutable data in `State`.

    A state must be picklable and comparable with `==`; a dataclass will do.

    Views, moves and events hold only string-keyed dicts, lists, strings, booleans and integers.
    Views and events may also hold tuples. None of them may change after it is returned, so they
    must share nothing mutable with the state. A view may reuse an unchanged part of an earlier
    view, which makes it cheaper to diff.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    summary: ClassVar[str] = ""
    seats: ClassVar[Sequence[int]]
    shapes: ClassVar[Shapes]
    options_type: ClassVar[type[Options]] = Options
    presets: ClassVar[Sequence[Preset]] = ()
    clock: ClassVar[tuple[int, int]] = (30_000, 120_000)
    """The `turn_ms` and `bank_ms` for queued tables, and rated ones that need a clock."""
    standing_questions: ClassVar[Sequence[StandingQuestion[Any]]] = ()
    """What a player may answer ahead. If several answers give a move, the first is played."""
    level_options: ClassVar[Mapping[str, Any]] = {}
    """The options under which no loadout gives an edge, as rated and tournament tables need."""
    encoding_type: ClassVar[type[Encoding] | None] = None
    """Its actions and observations, which give it an environment in `wyrmhall.learn`."""
    web_folder: ClassVar[Path | None] = None
    """A folder in the game's package with its `table.js`, `cover.svg` and `rules.md`."""
    search_budget: int | None = None
    """How much the hard bot searches, in any unit. A busy server lowers it on a copy, down to 1."""
    version: ClassVar[int] = 1
    """Increase it when a change would make a stored match replay differently; see `at_version`."""

    @abstractmethod
    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        """Deal a new game. `options` has been through `resolve_options`."""

    @abstractmethod
    def to_move(self, state: State) -> Sequence[int]:
        """The seats that have a decision, in rising order. Empty only when the game is over."""

    @abstractmethod
    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        """Every legal move of a seat in `to_move`, without duplicates.

        The first is played when the seat's clock runs out, so it should be the most passive.
        """

    @abstractmethod
    def apply(self, state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
        """Apply a move from `legal_moves` to `state`, and return public `{kind, ...}` events."""

    @abstractmethod
    def public_view(self, state: State) -> View:
        """What everyone may see. Leave a key out instead of setting it to `None`."""

    @abstractmethod
    def private_view(self, state: State, seat: int) -> View:
        """What only this seat may see. Leave a key out instead of setting it to `None`."""

    @abstractmethod
    def scores(self, state: State) -> Sequence[int]:
        """Each seat's current score. Clients see it only once the match has ended."""

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """The outcome, or `None` while the game runs."""

    @abstractmethod
    def redeal(self, state: State, viewer: int | None, random: Random) -> State:
        """Copy the state, reshuffling whatever `viewer` cannot know even with a perfect memory.

        A `viewer` of `None` is a spectator. The copy must not depend on the true order of the
        hidden things, so sort them before shuffling.
        """

    @abstractmethod
    def census(self, state: State) -> Counter[Hashable]:
        """Count every component, wherever it lies. No move or redeal may change the count."""

    def setup_with(
        self,
        seats: int,
        options: Mapping[str, Any],
        loadouts: Sequence[Loadout | None],
        random: Random,
    ) -> State:
        """Deal a new game from what each seat brings, which is `None` if it brings nothing."""
        return self.setup(seats, options, random)

    def sample_loadout(self, random: Random) -> Loadout | None:
        """Any loadout that a seat might bring, for the contract check."""
        return None

    def anonymous_loadout(self, loadout: Loadout) -> Loadout:
        """The loadout without what its user wrote, such as names. It must play the same."""
        return loadout

    def copy(self, state: State) -> State:
        """An independent copy. Override it if a bot searches: this one is slow."""
        return copy.deepcopy(state)

    def undoable(self, state: State, seat: int, move: Move) -> bool:
        """Whether `move`, about to be played, can be undone: it must reveal nothing hidden.

        Whatever this returns, a move that used the random stream or ended the turn cannot be
        undone.
        """
        return False

    def ends_turn(self, state: State, seat: int, move: Move) -> bool:
        """Whether `move`, about to be played, ends the seat's turn even if it is asked again.

        Otherwise a turn, with its time on the clock, lasts for as long as the seat is in `to_move`.
        Such a move must not be `undoable`.
        """
        return False

    def teams(self, seats: int, options: Mapping[str, Any]) -> Sequence[Sequence[int]]:
        """The seats that win or lose together."""
        return [[seat] for seat in range(seats)]

    def first_mover(self, state: State) -> int:
        """The seat with the first turn of a game just dealt. By default, the first to decide."""
        return self.to_move(state)[0]

    def knocked_out(self, state: State) -> Collection[int]:
        """The seats that are out of the game. They keep their place even if their players leave."""
        return ()

    def places_so_far(self, state: State) -> Sequence[int]:
        """Each seat's place, from 1, if the game had to stop now. By default, high scores lead."""
        scores = self.scores(state)
        return [1 + sum(other > own for other in scores) for own in scores]

    def think(self, state: State, seat: int, level: Level, random: Random) -> Move:
        """The move of a `normal` or `hard` bot, from a state already redealt for its seat."""
        return random.choice(self.legal_moves(state, seat))

    def complete_options(self, seats: int, options: dict[str, Any]) -> None:
        """Fill in defaults that depend on the seat count, or raise `SetupError`."""

    def at_version(self, version: int) -> "Game[State] | None":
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
