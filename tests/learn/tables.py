"""The tables at which the environments are tested."""

from importlib.metadata import distribution

import pytest

from wyrmhall.engine import load_game

GAMES = sorted(distribution("wyrmhall").entry_points.select(group="wyrmhall.games").names)

_NO_PRESET = [
    ("dragonlance", 3, {"advanced": True, "leaders": "chosen", "hordes": 2}),
    ("dragon-arena", 2, {"strength": "true"}),
]

EVERY = [
    pytest.param(game, seats, dict(preset.options), id=f"{game}-{preset.name}-{seats}")
    for game in GAMES
    for preset in load_game(game).presets
    for seats in preset.seats
] + [pytest.param(*table, id=f"{table[0]}-no preset") for table in _NO_PRESET]

SHORT = [
    pytest.param(*table, id=table[0])
    for table in [
        ("dragon-arena", 2, {}),
        ("dragonheart", 2, {}),
        ("dragonlance", 2, {"advanced": True, "leaders": "chosen", "hordes": 2, "max_rounds": 2}),
        ("dragons-breath", 3, {}),
        ("hero-realms", 4, {"format": "hydra", "max_rounds": 4}),
        ("reign-of-dragoness", 7, {"rounds": 1}),
    ]
]
"""One table of each game, with as much in it as a short game allows."""
