"""What the command says of itself."""

import tomllib
from pathlib import Path

import pytest

from tests.support.servers import wyrmhall

ROOT = Path(__file__).parents[2]


def test_it_tells_its_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    done = wyrmhall("--version")
    assert (done.returncode, done.stdout) == (0, f"wyrmhall {version}\n")


@pytest.mark.parametrize(
    ("command", "switch"),
    [("", "--version"), ("serve", "--lan"), ("check-game", "--bots"), ("admin ban-user", "--lift")],
)
def test_a_switch_is_shown_with_no_value(command, switch):
    shown = wyrmhall(*command.split(), "--help").stdout
    assert switch in shown and "bool" not in shown.lower()


def test_a_node_without_the_app_says_so_as_it_starts(start_server, tmp_path):
    assert "without its browser app" in start_server(web_app=tmp_path / "none").log
    (tmp_path / "index.html").write_text("<!doctype html>")
    assert "browser app" not in start_server(web_app=tmp_path).log
