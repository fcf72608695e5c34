"""DragonLance as the engine sees it."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from msgspec import Meta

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
    Shapes,
    View,
)
from wyrmhall.games.dragonlance import bot, hidden, moves, rules, standing, turns, views
from wyrmhall.games.dragonlance.components import CEILING, SEATING
from wyrmhall.games.dragonlance.encoding import DragonLanceEncoding
from wyrmhall.games.dragonlance.events import EVENTS
from wyrmhall.games.dragonlance.leaders import Method
from wyrmhall.games.dragonlance.shapes import MOVES, Board, Private
from wyrmhall.games.dragonlance.state import Play, State

_SEATS = (2, 3, 4, 5, 6)
_EVERYTHING = {"advanced": True, "terrain": True, "leaders": "dealt"}


class _FirstOptions(Options, frozen=True):
    advanced: Annotated[
        bool, Meta(title="Advanced game", description="Add leaders, flying citadels and items.")
    ] = False
    terrain: Annotated[
        bool, Meta(title="Terrain", description="Add forests, mountains and water.")
    ] = False
    hordes: Annotated[
        int,
        Meta(
            title="Hordes a player",
            description="Two need 2 or 3 seats, and three need 2 seats.",
            ge=1,
            le=3,
        ),
    ] = 1
    fast_start: Annotated[
        bool, Meta(title="Fast start", description="Dragons begin at altitude 4.")
    ] = False
    max_rounds: Annotated[
        int,
        Meta(
            title="Round limit",
            description="After it the Lancer's owner wins, or else whoever has most dragons.",
            ge=1,
            le=1000,
        ),
    ] = 100


class DragonLanceOptions(_FirstOptions, frozen=True):
    leaders: Annotated[
        Method,
        Meta(
            title="Leaders",
            description="In the advanced game they can be dealt, or chosen in reverse turn order. "
            "Each brings their own horde.",
        ),
    ] = "by-seat"


class DragonLance(Game[State]):
    id = "dragonlance"
    name = "DragonLance"
    summary = "Race your dragons to the tower, seize the lance and fight your way home with it."
    seats = _SEATS
    shapes = Shapes(Board, Private, MOVES, EVENTS)
    encoding_type = DragonLanceEncoding
    version = 2
    options_type: ClassVar[type[Options]] = DragonLanceOptions
    presets = (
        Preset("Basic", _SEATS, 25),
        Preset("Quick", _SEATS, 12, {"fast_start": True, "max_rounds": 12}),
        Preset("Advanced", _SEATS, 35, _EVERYTHING),
        Preset("Two hordes", (2, 3), 60, {**_EVERYTHING, "hordes": 2}),
        Preset("Three hordes", (2,), 80, {**_EVERYTHING, "hordes": 3}),
    )
    clock = (60_000, 240_000)
    standing_questions = standing.QUESTIONS
    search_budget: int = 16
    """How many stopping places, for each dragon and cost, the hard bot checks for replies."""

    def complete_options(self, seats: int, options: dict[str, Any]) -> None:
        if (options["hordes"], seats) not in SEATING:
            allowed = " or ".join(str(hordes) for hordes, count in SEATING if count == seats)
            raise SetupError(
                f"With {seats} seats, hordes must be {allowed}, not {options['hordes']}"
            )
        if options.get("leaders", "by-seat") != "by-seat" and not options["advanced"]:
            raise SetupError(f"Leaders can be {options['leaders']} only in the advanced game")

    def at_version(self, version: int) -> Game[State] | None:
        return _FirstRules() if version == 1 else super().at_version(version)

    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        return rules.setup(seats, options, random)

    def to_move(self, state: State) -> Sequence[int]:
        return (state.seat_asked(state.question),) if state.question else ()

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        question = state.question
        if not question or state.seat_asked(question) != seat:
            return ()
        return moves.legal_moves(state, question)

    def apply(self, state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
        play = Play(state, random)
        rules.apply(play, move)
        return play.events

    def public_view(self, state: State) -> View:
        return views.public_view(state)

    def private_view(self, state: State, seat: int) -> View:
        return views.private_view(state, seat)

    def scores(self, state: State) -> Sequence[int]:
        return state.dragon_counts()

    def result(self, state: State) -> Result | None:
        return state.result

    def first_mover(self, state: State) -> int:
        return state.empty_lairs[-1].seat if state.empty_lairs else super().first_mover(state)

    def knocked_out(self, state: State) -> Collection[int]:
        return [seat for seat, dragons in enumerate(state.dragon_counts()) if not dragons]

    def places_so_far(self, state: State) -> Sequence[int]:
        return self.ranks(state, turns.result_on_time(state))

    def redeal(self, state: State, viewer: int | None, random: Random) -> State:
        return hidden.redeal(state, viewer, random)

    def census(self, state: State) -> Counter[Hashable]:
        return hidden.census(state)

    def copy(self, state: State) -> State:
        return state.copy()

    def undoable(self, state: State, seat: int, move: Move) -> bool:
        match move["action"]:
            case "fly":
                above = state.dragons[move["dragon"]].altitude > CEILING
                return above or move["to"] not in state.citadels
            case "descend":
                return bool(move["altitude"])
            case action:
                return action in ("climb", "teleport", "appear")

    def think(self, state: State, seat: int, level: Level, random: Random) -> Move:
        foresight = self.search_budget if level == "hard" else 0
        return bot.choose(state, seat, self.legal_moves(state, seat), foresight)


class _FirstRules(DragonLance):
    """Version 1, in which the leaders always went by seat."""

    version = 1
    options_type = _FirstOptions
