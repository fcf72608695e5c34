"""Dragon's Breath as the server sees it."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from wyrmhall.engine import (
    Event,
    Game,
    Level,
    Move,
    Options,
    Preset,
    Random,
    Result,
    SetupError,
    View,
)
from wyrmhall.games.dragons_breath import bot, moves, rules, standing, views
from wyrmhall.games.dragons_breath.encoding import DragonsBreathEncoding
from wyrmhall.games.dragons_breath.shapes import SHAPES
from wyrmhall.games.dragons_breath.state import State, census, gaps, redeal

RoundsEach = Annotated[
    int,
    Meta(
        title="Rounds each",
        description="How often each player is the fire-breather. Two seats may choose 1 or 2, "
        "and get 2 by default; more seats play 1.",
        ge=1,
        le=2,
    ),
]


class DragonsBreathOptions(Options, frozen=True):
    rounds_each: RoundsEach | UnsetType = UNSET


class DragonsBreath(Game[State]):
    id = "dragons-breath"
    name = "Dragon's Breath: The Hatching"
    summary = "Melt the ice around the egg, and gather the falling stones for your amulets."
    seats = (2, 3, 4)
    version = 2
    shapes = SHAPES
    encoding_type = DragonsBreathEncoding
    options_type = DragonsBreathOptions
    presets = (
        Preset("Standard", seats=(2, 3, 4), minutes=10),
        Preset("Short", seats=(2,), minutes=5, options={"rounds_each": 1}),
    )
    clock = (20_000, 90_000)
    standing_questions = standing.QUESTIONS
    search_budget = 16
    """How many times the hard bot plays the round out for each choice."""

    def complete_options(self, seats: int, options: dict[str, Any]) -> None:
        most = 2 if seats == 2 else 1
        if options.setdefault("rounds_each", most) > most:
            raise SetupError(f"rounds_each must be 1 with {seats} seats; 2 needs two seats")

    def at_version(self, version: int) -> Game[State] | None:
        return _FirstRules() if version == 1 else super().at_version(version)

    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        return rules.setup(seats, options["rounds_each"], random, shifts_within=self.version > 1)

    def to_move(self, state: State) -> Sequence[int]:
        return [] if state.phase == "over" else [state.turn]

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        return moves.legal_moves(state, seat)

    def apply(self, state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
        return rules.apply(state, seat, move, random)

    def public_view(self, state: State) -> View:
        return views.board(state)

    def private_view(self, state: State, seat: int) -> View:
        return {}

    def scores(self, state: State) -> Sequence[int]:
        return [player.score for player in state.players]

    def result(self, state: State) -> Result | None:
        return rules.result(state)

    def redeal(self, state: State, viewer: int | None, random: Random) -> State:
        return redeal(state, random)

    def census(self, state: State) -> Counter[Hashable]:
        return census(state)

    def copy(self, state: State) -> State:
        return state.copy()

    def undoable(self, state: State, seat: int, move: Move) -> bool:
        """Only a shift can be undone, and not one that completes an amulet and reveals the next."""
        if "shift" not in move:
            return False
        if not state.deck or move["from_amulet"] == move["amulet"]:
            return True
        return len(gaps(rules.held(state, seat, move["amulet"]))) > 1

    def think(self, state: State, seat: int, level: Level, random: Random) -> Move:
        if level == "hard":
            return bot.searched_move(state, self.search_budget, random)
        return bot.sensible_move(state)


class _FirstRules(DragonsBreath):
    """Version 1, in which a stone could shift only to another amulet."""

    version = 1
