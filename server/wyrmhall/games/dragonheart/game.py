"""Dragonheart as the server sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from wyrmhall.engine import Game, Level, Move, Preset, Random
from wyrmhall.games.dragonheart import bot, moves, rules, views
from wyrmhall.games.dragonheart.encoding import DragonheartEncoding
from wyrmhall.games.dragonheart.shapes import SHAPES
from wyrmhall.games.dragonheart.state import State, census, redeal


class Dragonheart(Game[State]):
    id = "dragonheart"
    name = "Dragonheart"
    summary = "A quick duel of cards: whatever you lay down is bait for your opponent."
    seats = (2,)
    shapes = SHAPES
    encoding_type = DragonheartEncoding
    presets = (Preset("Standard", seats=(2,), minutes=15),)
    clock = (20_000, 120_000)
    search_budget = 10
    """How many plays the hard bot weighs. With 1 it plays as `normal`."""

    def setup(self, seats: int, options: Mapping[str, Any], random: Random) -> State:
        return rules.setup(random)

    def to_move(self, state: State) -> Sequence[int]:
        return [] if state.over else [state.turn]

    def copy(self, state: State) -> State:
        return state.copy()

    def places_so_far(self, state: State) -> Sequence[int]:
        green, red = (
            (score, state.dragon == seat) for seat, score in enumerate(rules.scores(state))
        )
        return [1 + (red > green), 1 + (green > red)]

    def think(self, state: State, seat: int, level: Level, random: Random) -> Move:
        if level == "hard":
            return bot.weighed_play(state, seat, self.search_budget, random)
        return bot.sensible_play(state, seat)

    # Bound directly, which saves a call each on the server's hot path.
    legal_moves = staticmethod(moves.legal_moves)
    apply = staticmethod(rules.take_turn)  # type: ignore[assignment]
    public_view = staticmethod(views.board)
    private_view = staticmethod(views.private)
    scores = staticmethod(rules.scores)
    result = staticmethod(rules.result)
    redeal = staticmethod(redeal)
    census = staticmethod(census)
