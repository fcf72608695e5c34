"""What the author of a game or a bot imports."""

from wyrmhall.engine.bots import LEVELS, choose_move
from wyrmhall.engine.encoding import Encoding, Observation, SeatView
from wyrmhall.engine.game import (
    Event,
    Game,
    Level,
    Loadout,
    Move,
    Options,
    Preset,
    Result,
    SetupError,
    Shapes,
    StandingAnswer,
    StandingQuestion,
    View,
)
from wyrmhall.engine.playout import IllegalMove, Playout
from wyrmhall.engine.randomness import FastRandom, Random
from wyrmhall.engine.registry import UnknownGame, installed_games, load_game
from wyrmhall.engine.schema import game_schema

__all__ = [
    "LEVELS",
    "Encoding",
    "Event",
    "FastRandom",
    "Game",
    "IllegalMove",
    "Level",
    "Loadout",
    "Move",
    "Observation",
    "Options",
    "Playout",
    "Preset",
    "Random",
    "Result",
    "SeatView",
    "SetupError",
    "Shapes",
    "StandingAnswer",
    "StandingQuestion",
    "UnknownGame",
    "View",
    "choose_move",
    "game_schema",
    "installed_games",
    "load_game",
]
