"""Reign of Dragoness as the server sees it."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from wyrmhall.engine import Event, Game, Level, Move, Options, Preset, Random, Result, View
from wyrmhall.games.reign_of_dragoness import bot, rules, standing, views
from wyrmhall.games.reign_of_dragoness.encoding import ReignEncoding
from wyrmhall.games.reign_of_dragoness.shapes import SHAPES
from wyrmhall.games.reign_of_dragoness.state import State, census, redeal

_SEATS = (2, 3, 4, 5, 6, 7, 8)


class ReignOptions(Options, frozen=True):
    rounds: Annotated[
        int, Meta(title="Rounds", description="How many hands are dealt and scored.", ge=1, le=20)
    ] = 5


class ReignOfDragoness(Game[State]):
    id = "reign-of-dragoness"
    name = "Reign of Dragoness"
    summary = "Climb over your rivals with singles, sets and runs, and be first to empty your hand."
    seats = _SEATS
    shapes = SHAPES
    encoding_type = ReignEncoding
    options_type = ReignOptions
    presets = (
        Preset("Standard", _SEATS, minutes=15),
        Preset("One round", _SEATS, minutes=3, options={"rounds": 1}),
    )
    clock = (20_000, 120_000)
    standing_questions = standing.QUESTIONS
    search_budget = 10
    """How many moves the hard bot weighs. With 1 it plays as `normal`."""

    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        return rules.setup(seats, options["rounds"], random)

    def to_move(self, state: State) -> Sequence[int]:
        return [] if state.over else [state.turn]

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        return rules.legal_moves(state, seat)

    def apply(self, state: State, seat: int, move: Move, random: Random) -> Sequence[Event]:
        return rules.apply(state, seat, move, random)

    def public_view(self, state: State) -> View:
        return views.board(state)

    def private_view(self, state: State, seat: int) -> View:
        return views.private(state, seat)

    def scores(self, state: State) -> Sequence[int]:
        return state.points

    def result(self, state: State) -> Result | None:
        return rules.result(state)

    def redeal(self, state: State, viewer: int | None, random: Random) -> State:
        return redeal(state, viewer, random)

    def census(self, state: State) -> Counter[Hashable]:
        return census(state)

    def copy(self, state: State) -> State:
        return state.copy()

    def think(self, state: State, seat: int, level: Level, random: Random) -> Move:
        if level == "hard":
            return bot.weighed_move(state, self.search_budget)
        return bot.sensible_move(state)
