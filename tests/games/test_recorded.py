from importlib.metadata import distribution

import pytest

from tests.games.recordings import HERE, folder_of, read, replay
from wyrmhall.engine import load_game

BUILT_IN = sorted(distribution("wyrmhall").entry_points.select(group="wyrmhall.games").names)
RECORDINGS = sorted(HERE.glob("*/recorded/*.jsonl"))


@pytest.mark.parametrize("game_id", BUILT_IN)
def test_a_built_in_game_has_recordings_of_its_current_rules(game_id):
    game = load_game(game_id)
    versions = {read(path)[0]["version"] for path in folder_of(game).glob("*.jsonl")}
    assert game.version in versions, f"run: python -m tests.games.recordings {game_id}"


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_a_recorded_match_replays_to_the_same_result(path):
    lines = read(path)
    assert replay(lines) == lines[-1]
