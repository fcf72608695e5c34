import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
import typer
from typer.testing import CliRunner

from tests.support.workbench import new_game as written
from wyrmhall.cli.new_game import new_game
from wyrmhall.dev.names import LONGEST, Names, names_from
from wyrmhall.dev.scaffold import files_of


def command(name):
    app = typer.Typer()
    app.command()(new_game)
    return CliRunner().invoke(app, [str(name)])


def run(folder, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", *arguments], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("typed", ["my-game", "my_game", "My Game", "MyGame", " my  game "])
def test_the_usual_spellings_give_the_same_names(typed):
    assert names_from(typed) == Names("My Game", "my-game", "my_game", "MyGame")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Liar's Dice", Names("Liar's Dice", "liars-dice", "liars_dice", "LiarsDiceGame")),
        ("café", Names("Café", "cafe", "cafe", "CafeGame")),
        ("7 Seas", Names("7 Seas", "7-seas", "game_7_seas", "The7SeasGame")),
        ("pass", Names("Pass", "pass", "pass_game", "PassGame")),
        ("random", Names("Random", "random", "random_game", "RandomGame")),
        ("rich", Names("Rich", "rich", "rich_game", "RichGame")),
        ("wyrmhall", Names("Wyrmhall", "wyrmhall", "wyrmhall_game", "WyrmhallGame")),
        ("tests", Names("Tests", "tests", "tests_game", "TestsGame")),
        ("game", Names("Game", "game", "game", "TheGame")),
        ('The "Big" \\ One', Names("The Big One", "the-big-one", "the_big_one", "TheBigOneGame")),
    ],
)
def test_an_awkward_name_gives_a_package_that_hides_no_other(typed, expected):
    assert names_from(typed) == expected
    for path, text in files_of(expected).items():
        assert "{{" not in text
        if path.suffix == ".py":
            compile(text, path, "exec")
        if path.suffix == ".toml":
            assert list(tomllib.loads(text)["project"]["entry-points"]["wyrmhall.games"]) == [
                expected.id
            ]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Hero Realms", "'hero-realms' is installed"),
        ("龍", "needs a letter from a to z"),
        ("", "needs a letter from a to z"),
        ("x" * (LONGEST + 1), f"at most {LONGEST}"),
    ],
)
def test_a_name_that_cannot_serve_is_refused(typed, why, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = command(typed)
    assert done.exit_code == 2 and why in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_path_is_named_by_its_last_part(tmp_path):
    done = command(f"{tmp_path}/games/My Game/")
    assert f"wyrmhall dev '{tmp_path}/games/My Game'" in done.stdout
    assert (tmp_path / "games/My Game/my_game/web/table.js").is_file()


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for taken in (tmp_path, tmp_path / "README.md"):
        assert command(taken).exit_code == 2
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_fresh_repository_can_be_filled(tmp_path, monkeypatch):
    (tmp_path / "coins/.git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "coins")
    (tmp_path / "coins/.gitignore").write_text("mine")
    assert command(".").exit_code == 0
    assert (tmp_path / "coins/coins/rules.py").is_file()
    assert (tmp_path / "coins/.gitignore").read_text() == "mine"


@pytest.mark.slow
def test_the_new_game_keeps_the_contract_with_no_installing(tmp_path):
    run(tmp_path, "wyrmhall", "new-game", "My Game")
    assert "My Game keeps the contract" in run(tmp_path, "wyrmhall", "check-game", "My Game")


@pytest.mark.parametrize("name", ["a", "w" * LONGEST])
def test_ruff_accepts_the_shortest_and_the_longest_name(tmp_path, name):
    folder = written(tmp_path, name)
    run(folder, "ruff", "check")
    run(folder, "ruff", "format", "--check")


@pytest.mark.long
def test_the_commands_of_its_readme_work(tmp_path):
    folder = written(tmp_path)
    run(folder, "pytest")
    run(folder, "mypy")
    assert "normal" in run(folder, "wyrmhall", "arena", ".", "normal", "easy", "--jobs", "2")
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    run(folder, "pip", "wheel", *offline, "-w", "dist", ".")
    [wheel] = (folder / "dist").iterdir()
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    parts = ("table.js", "table.css", "cover.svg", "rules.md")
    assert {f"chests/web/{part}" for part in parts} <= names

    run(tmp_path, "pip", "install", *offline, "--target", "site", wheel)
    check = [sys.executable, "-m", "wyrmhall", "check-game", "chests"]
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(check, cwd=folder / "dist", env=env, check=True)
