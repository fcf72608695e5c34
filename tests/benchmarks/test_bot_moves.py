import shutil
from pathlib import Path

from tests.benchmarks.bot_moves import baseline_game, match_costs
from wyrmhall import games
from wyrmhall.engine import load_game
from wyrmhall.games import dragonheart


def test_the_baseline_is_the_other_checkouts_game_on_the_same_positions(tmp_path):
    copy = tmp_path / "server/wyrmhall/games/dragonheart"
    shutil.copytree(Path(dragonheart.__file__).parent, copy)
    with (copy / "game.py").open("a") as source:
        source.write("Dragonheart.search_budget = 1\n")
    versions = {
        "baseline": baseline_game(tmp_path, "dragonheart"),
        "ours": load_game("dragonheart"),
    }
    assert versions["baseline"].search_budget == 1 < versions["ours"].search_budget
    assert games.dragonheart is dragonheart
    costs = match_costs(versions, seats=2, options={}, seed=0)
    assert len(costs["baseline"]) == len(costs["ours"]) > 10
