"""What a hard bot's move costs in CPU, beside the bot of the checkout that BASELINE names."""

import os
import statistics
import sys
import time
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from wyrmhall import games
from wyrmhall.engine import Random, choose_move, load_game

# The tables to measure: a game, its seats and its options.
TABLES = (
    ("dragonheart", 2, {}),
    ("reign-of-dragoness", 2, {"rounds": 2}),
    ("reign-of-dragoness", 4, {"rounds": 1}),
)


def baseline_game(checkout, game_id):
    """The game as the other checkout has it, with its own rules, state and bots.

    Only its engine is this checkout's.
    """
    folder = Path(checkout, "server/wyrmhall/games")
    if not folder.is_dir():
        sys.exit(f"BASELINE must be a checkout of Wyrmhall, but there is no {folder}")
    class_name = type(load_game(game_id)).__name__
    package = f"wyrmhall.games.{game_id.replace('-', '_')}"
    ours = [name for name in sys.modules if name.startswith(package)]
    with (
        patch.dict(sys.modules),
        patch.dict(vars(games), __path__=[str(folder)]),
    ):
        for name in ours:
            del sys.modules[name]
        return getattr(import_module(package), class_name)()


def match_costs(versions, seats, options, seed):
    """Each version's seconds for every choice in one match, which `normal` plays in all of them."""
    streams = {name: Random(seed) for name in versions}
    states = {name: game.setup(seats, options, streams[name]) for name, game in versions.items()}
    costs = {name: [] for name in versions}
    ours, position, chance = versions["ours"], states["ours"], Random(f"bots {seed}")
    while to_move := ours.to_move(position):
        seat = to_move[0]
        if len(ours.legal_moves(position, seat)) > 1:
            for name, game in versions.items():
                began = time.process_time()
                choose_move(game, states[name], seat, "hard", chance)
                costs[name].append(time.process_time() - began)
        move = choose_move(ours, position, seat, "normal", chance)
        for name, game in versions.items():
            game.apply(states[name], seat, move, streams[name])
    return costs


def bot_moves(matches=7):
    """The mean of the moves that are not forced. `percent_range` is over single matches."""
    figures = []
    for game_id, seats, options in TABLES:
        versions = {"ours": load_game(game_id)}
        if checkout := os.environ.get("BASELINE"):
            versions["baseline"] = baseline_game(checkout, game_id)
        played = [match_costs(versions, seats, options, seed) for seed in range(matches)]
        costs = {name: [cost for match in played for cost in match[name]] for name in versions}
        row = {"game": game_id, "seats": seats, "moves": len(costs["ours"])}
        row |= {f"{name}_ms": statistics.fmean(each) * 1000 for name, each in costs.items()}
        if checkout:
            percents = [100 * sum(match["ours"]) / sum(match["baseline"]) for match in played]
            row["percent"] = 100 * row["ours_ms"] / row["baseline_ms"]
            row["percent_range"] = [min(percents), max(percents)]
        figures.append(row)
    return figures
