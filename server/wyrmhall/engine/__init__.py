"""What the author of a game or a bot imports."""

from wyrmhall.engine.bots import LEVELS, choose_move
from wyrmhall.engine.game import (
    Event,
    Game,
    Level,
    Move,
    Options,
    Preset,
    Result,
    SetupError,
    Shapes,
    View,
)
from wyrmhall.engine.randomness import FastRandom, Random
from wyrmhall.engine.registry import UnknownGame, installed_games, load_game

__all__ = [
    "LEVELS",
    "Event",
    "FastRandom",
    "Game",
    "Level",
    "Move",
    "Options",
    "Preset",
    "Random",
    "Result",
    "SetupError",
    "Shapes",
    "UnknownGame",
    "View",
    "choose_move",
    "installed_games",
    "load_game",
]
