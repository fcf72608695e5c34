"""Re-exports the HTTP bodies from `topics`, so that imports written for 0.1.0 keep working."""

from wyrmhall_protocol import topics
from wyrmhall_protocol.messages import Problem, Route
from wyrmhall_protocol.topics.lobby import GameInfo, GamePreset, Games, Tables
from wyrmhall_protocol.topics.operations import Health
from wyrmhall_protocol.topics.profiles import History, PlayedMatch, Profile
from wyrmhall_protocol.topics.ratings import Leaderboard, Rating, Standing
from wyrmhall_protocol.topics.replays import Frames, Replay

ROUTES = tuple(route for route in topics.ROUTES if route.method == "GET" and route.access != "site")
"""The routes that a user can fetch, as all were in 0.1.0. `topics.ROUTES` has the others too."""

__all__ = [
    "ROUTES",
    "Frames",
    "GameInfo",
    "GamePreset",
    "Games",
    "Health",
    "History",
    "Leaderboard",
    "PlayedMatch",
    "Problem",
    "Profile",
    "Rating",
    "Replay",
    "Route",
    "Standing",
    "Tables",
]
