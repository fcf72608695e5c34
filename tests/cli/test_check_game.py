import os
from pathlib import Path

import pytest

from tests.support.servers import wyrmhall


@pytest.fixture
def check_game(tmp_path):
    """Runs the command with one of the test games installed as `toy`."""
    info = tmp_path / "outside-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: outside\nVersion: 1\n")
    path = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])])

    def run(line, toy="Toy"):
        (info / "entry_points.txt").write_text(f"[wyrmhall.games]\ntoy = tests.engine.games:{toy}")
        return wyrmhall("check-game", *line.split(), env={"PYTHONPATH": path})

    return run


def test_a_sound_game_gets_a_line_for_each_setup(check_game):
    checked = check_game("toy --games 3")
    assert checked.returncode == 0
    assert checked.stdout.splitlines() == [
        "ok  Large, 2 seats: 24 moves",
        "ok  Defaults, 3 seats: 24 moves",
        "Toy keeps the contract: 6 games, 48 moves.",
    ]


def test_a_breach_fails_the_command_and_says_where(check_game):
    checked = check_game("toy --seed 9 --seats 3", toy="LosesACard")
    assert checked.returncode == 1
    assert "Toy breaks the contract: a move changed the census" in checked.stderr
    assert "seed 9, 3 seats" in checked.stderr


def test_an_exception_in_the_rules_comes_with_its_traceback(check_game):
    checked = check_game("toy", toy="ListsAnImpossibleMove")
    assert checked.returncode == 1
    assert 'state.hands[seat].remove(move["lay"])' in checked.stderr


@pytest.mark.parametrize(
    ("line", "complaint"),
    [("chess", "there is no game 'chess'"), ("toy --preset Tiny", "Large for 2, Defaults for 3")],
)
def test_an_unknown_game_or_setup_is_told_the_known_ones(check_game, line, complaint):
    refused = check_game(line)
    assert refused.returncode == 2
    assert complaint in refused.stderr
