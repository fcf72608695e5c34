"""A plug-in that fails to load is reported with the file and line to mend."""

import json
import sys
from importlib.metadata import EntryPoint

import pytest

from tests.support.plugins import ROOT, with_games
from tests.support.servers import Server, wyrmhall
from wyrmhall.engine import web_files
from wyrmhall.engine.registry import GROUP, BrokenGame, load_entry_point
from wyrmhall_client import connect
from wyrmhall_client.errors import NotFound

REPLAY = ROOT / "tests/compatibility/0.1.0/replay.json"
START = """\
import json
from pathlib import Path
from tests.engine.games import Toy
from wyrmhall.engine import Game, Options, Preset
"""
GAME = "class Broken(Toy):\n    name = 'Broken'\n"
FAULTS = {
    "syntax": ("def f(:  # here", "SyntaxError: invalid syntax"),
    "import": ("import no_such_library  # here", "No module named 'no_such_library'"),
    "library": ("json.loads('{')  # here", "JSONDecodeError"),
    "exit": ("raise SystemExit('no')  # here", "SystemExit: no"),
    "constructor": (GAME + "    def __init__(self):\n        1 / 0  # here", "ZeroDivisionError"),
    "abstract": ("class Broken(Game):  # here\n    id = 'toy'", "abstract"),
    "no game": ("class Broken:  # here\n    pass", "must be a Game"),
    "id": (GAME + "    id = 'toi'  # here", "`id` must be 'toy', the name of its entry point"),
    "seats": (GAME + "    seats = (2)  # here", "`seats` must be the seat counts"),
    "clock": (GAME + "    clock = 30_000  # here", "`clock` must be (turn_ms, bank_ms)"),
    "one preset": (GAME + "    presets = Preset('A', (2,), 1)  # here", "a tuple of Presets"),
    "preset's seats": (
        GAME + "    presets = [Preset('Big', (9,), 1)]  # here",
        "'Big': Broken takes 2, 3 seats, not 9",
    ),
    "preset's options": (
        GAME + "    presets = [Preset('Odd', (2,), 1, {'gaol': 1})]  # here",
        "'Odd': Object contains unknown field `gaol`",
    ),
    "options": (
        "class Own(Options):\n    a: complex = 0\n" + GAME + "    options_type = Own  # here",
        "`options_type` has no schema",
    ),
    "teams": (GAME + "    def teams(self, *_):\n        return [][0]  # here", "IndexError"),
    "no folder": (
        GAME + "    web_folder = Path(__file__).parent / 'web'  # here",
        "there is no folder",
    ),
    "method": (GAME + "    def knocked_out(self, state, seat):  # here\n        pass", "missing 1"),
    "relative folder": (GAME + "    web_folder = 'web'  # here", "must be an absolute Path"),
}


def write(folder, source):
    """Returns the `path:line` that is marked as the fault's."""
    file, text = folder / "broken_game.py", START + source
    file.write_text(text)
    return f"{file}:{text[: text.find('# here')].count(chr(10)) + 1}"


@pytest.fixture
def failure(tmp_path, monkeypatch):
    def load():
        monkeypatch.syspath_prepend(tmp_path)
        with pytest.raises(BrokenGame) as raised:
            load_entry_point(EntryPoint("toy", "broken_game:Broken", GROUP), strict=True)
        return str(raised.value)

    yield load
    sys.modules.pop("broken_game", None)


@pytest.mark.parametrize(("source", "complaint"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named_with_its_line(tmp_path, failure, source, complaint):
    where = write(tmp_path, source)
    message = failure()
    assert message.startswith(f"the game 'toy' failed to load: {where}: ")
    assert complaint in message


def test_a_class_that_is_not_there_is_blamed_on_the_entry_point(tmp_path, failure):
    write(tmp_path, "")
    assert 'its entry point, toy = "broken_game:Broken": AttributeError' in failure()


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_BYTES"])
def test_a_folder_may_be_only_so_large(tmp_path, failure, monkeypatch, limit):
    monkeypatch.setattr(web_files, limit, 1)
    write(tmp_path, GAME + "    web_folder = Path(__file__).parent")
    for name in ("table.js", "table.css"):
        (tmp_path / name).write_text("/**/")
    assert "has 2 files of 8 bytes, and may have" in failure()


@pytest.fixture
def broken(tmp_path):
    """The variables under which the game is installed, and where its fault is."""
    env = with_games(tmp_path / "site", {"toy": "broken_game:Broken"})
    return env, write(tmp_path / "site", FAULTS["syntax"][0])


@pytest.mark.parametrize("command", ["check-game toy", "arena toy easy easy"])
def test_a_command_says_where(broken, command):
    env, where = broken
    refused = wyrmhall(*command.split(), env=env)
    assert refused.returncode == 2
    assert f"Error: the game 'toy' failed to load: {where}: SyntaxError" in refused.stderr


def test_a_replay_of_the_game_says_where(broken):
    env, where = broken
    replay = json.loads(REPLAY.read_text())
    replay["entries"][0]["game"] = "toy"
    refused = wyrmhall("verify", "-", input=json.dumps(replay), env=env)
    assert refused.returncode == 1
    assert f"failed to load: {where}: SyntaxError" in refused.stderr


@pytest.mark.expect_errors("the game .toy. failed to load")
async def test_a_node_tells_its_operator_once_and_no_client(broken, tmp_path):
    env, where = broken
    with Server(tmp_path, env=env) as server:
        async with connect(server.url, name="Ada") as ada:
            with pytest.raises(NotFound, match="there is no game 'toy'") as refused:
                await ada.create("toy", 2)
            table = await ada.create("dragonheart", 2)
            await table.add_bot("normal")
            await table.play(lambda turn: turn.moves[0])
    assert "broken_game" not in str(refused.value)
    assert server.log.count(f"{where}: SyntaxError") == 1
