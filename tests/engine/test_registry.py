import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from wyrmhall.engine import UnknownGame, load_game

POINTS = """
[wyrmhall.games]
toy = tests.engine.games:Toy
misnamed = tests.engine.games:Toy
missing = no_such_module:Game
stranger = builtins:dict
"""


def test_an_unknown_id_is_told_the_known_ones():
    with pytest.raises(UnknownGame, match=r"no game 'chess'; the games are .*dragonheart"):
        load_game("chess")


def test_a_game_is_made_once():
    assert load_game("dragonheart") is load_game("dragonheart")


def test_another_package_adds_games_and_a_broken_one_costs_only_itself(tmp_path):
    info = tmp_path / "outside-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: outside\nVersion: 1\n")
    (info / "entry_points.txt").write_text(POINTS)
    code = "import json, wyrmhall.engine as e; print(json.dumps(list(e.installed_games())))"
    path = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])])
    listed = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        check=True,
    )
    games = set(json.loads(listed.stdout))
    assert {"toy", "dragonheart"} <= games
    assert not {"misnamed", "missing", "stranger"} & games
    assert 'missing = "no_such_module:Game": ModuleNotFoundError' in listed.stderr
    assert "`id` must be 'misnamed', the name of its entry point, not 'toy'" in listed.stderr
    assert "builtins:dict must be a Game" in listed.stderr
