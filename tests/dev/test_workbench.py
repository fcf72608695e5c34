"""A workbench with its real worker process, on a game whose files the test edits."""

from pathlib import Path

import pytest

from tests.support.workbench import edit, new_game
from wyrmhall.dev.messages import AskBot, Deal, Play, Seek, Setup
from wyrmhall.dev.sources import find_source, is_of_the_game
from wyrmhall.dev.workbench import Refused, Workbench
from wyrmhall.engine import UnknownGame

pytestmark = pytest.mark.slow


@pytest.fixture
async def bench(tmp_path):
    """Three moves into a game."""
    bench = Workbench(find_source(str(new_game(tmp_path))), "0")
    await bench.reload()
    for step in range(3):
        await bench.obey(AskBot(step, "normal", [0, 1]))
    yield bench
    bench.close()


def file(bench, name):
    return bench.source.root / "chests" / name


async def test_a_fault_is_placed_and_the_next_save_brings_the_position_back(bench):
    before = bench.status.scene
    line = edit(file(bench, "rules.py"), "def is_over(state: State)", "def is_over(state State)")
    await bench.reload(["rules.py"])
    fault = bench.status.fault
    assert (fault.file, fault.line, bench.status.stale) == ("chests/rules.py", line, True)
    assert "SyntaxError" in fault.message
    with pytest.raises(Refused, match="does not load"):
        await bench.obey(Seek(0))

    edit(file(bench, "rules.py"), "(state State)", "(state: State)")
    await bench.reload(["rules.py"])
    assert (bench.status.scene, bench.status.fault) == (before, None)
    assert bench.status.news == "Reloaded rules.py, and kept the position."


async def test_moves_that_no_longer_play_are_named_and_kept(bench):
    before = bench.status.scene
    edit(file(bench, "rules.py"), "state.turn = winner", "state.turn = 1 - winner")
    await bench.reload(["rules.py"])
    assert bench.status.news == "Reloaded rules.py. The replay stopped at move 3 of 3."
    assert bench.status.fault.message.startswith("Move 3 is no longer legal")
    assert (bench.status.scene.step, len(bench.status.script.moves)) == (2, 3)

    edit(file(bench, "rules.py"), "1 - winner", "winner")
    await bench.reload(["rules.py"])
    assert bench.status.scene == before


async def test_a_refused_command_changes_nothing(bench):
    before = bench.status
    [seat] = before.scene.to_move
    for command, why in [
        (Deal("1", Setup(2, {"rounds": 99})), "rounds .3 to 8"),
        (Play(2, seat, before.scene.moves[seat][0]), "position has changed"),
        (Play(3, seat, {"action": "play", "card": 0}), "not among the moves"),
        (Play(3, 9, {}), "not among the moves"),
    ]:
        with pytest.raises(Refused, match=why):
            await bench.obey(command)
    assert bench.status is before


async def test_the_workbench_outlives_rules_that_kill_their_process(bench):
    edit(file(bench, "bot.py"), "    hand, chest =", "    __import__('os')._exit(1)\n    _ =")
    await bench.reload(["bot.py"])
    await bench.obey(AskBot(3, "normal", [0, 1]))
    assert "died" in bench.status.fault.message
    await bench.obey(Seek(1))
    assert (bench.status.fault, bench.status.scene.step) == (None, 1)


async def test_a_fault_in_a_library_is_placed_in_the_game(bench):
    library = bench.source.root / "env/site-packages"
    library.mkdir(parents=True)
    (library / "dice.py").write_text("1 / 0")
    using = f"import sys; sys.path.append({str(library)!r}); import dice\nDECK = "
    line = edit(file(bench, "rules.py"), "DECK = ", using)
    await bench.reload(["rules.py"])
    assert (bench.status.fault.file, bench.status.fault.line) == ("chests/rules.py", line)


async def test_an_endless_loop_is_stopped_and_placed(tmp_path):
    bench = Workbench(find_source(str(new_game(tmp_path))), "0", patience=1)
    line = edit(file(bench, "rules.py"), "DECK = ", "while True: _ = 1\nDECK = ")
    await bench.reload()
    bench.close()
    assert "took too long" in bench.status.fault.message
    assert bench.status.fault.line == line


def test_a_game_is_found_by_its_folder_or_its_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    new_game(tmp_path)
    (tmp_path / "dragonheart").mkdir()
    assert find_source("chests/").entry_point().value == "chests:ChestsGame"
    assert find_source("dragonheart").load().id == "dragonheart"
    with pytest.raises(UnknownGame, match=r"no such folder.*dragonheart"):
        find_source("chest")
    edit(tmp_path / "chests/pyproject.toml", '"wyrmhall.games"', '"other"')
    with pytest.raises(UnknownGame, match="names no game"):
        find_source("chests").load()


def test_only_the_games_own_files_cause_a_reload():
    counted = ["pyproject.toml", "a/rules.py", "a/cards.json", "src/a/web/table.js"]
    others = ["dev.log", "nohup.out", ".venv/x.py", "tests/test_a.py", "a/__pycache__/b", "a/4913"]
    assert [name for name in counted + others if is_of_the_game(Path(name))] == counted


@pytest.mark.parametrize("inside", [".", "chests/web"])
def test_a_game_is_found_from_inside_its_package(tmp_path, monkeypatch, inside):
    root = new_game(tmp_path).resolve()
    monkeypatch.chdir(root / inside)
    assert find_source(".").root == find_source("chests").root == root
    with pytest.raises(UnknownGame, match="there is no game 'chest'"):
        find_source("chest")


def test_a_project_that_only_shares_an_installed_games_name_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dragonheart").mkdir()
    (tmp_path / "dragonheart/pyproject.toml").write_text('[project]\nname = "my-bot"\n')
    assert find_source("dragonheart").load().id == "dragonheart"
