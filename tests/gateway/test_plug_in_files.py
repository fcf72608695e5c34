"""The files that a plug-in brings for the browser, as a node serves them."""

import http.client
import json

import pytest

from tests.support.plugins import with_web_games
from tests.support.servers import Server
from wyrmhall.engine.web_files import read_web_files

FILES = {
    "table.js": "export const version = 1;",
    "cover.svg": "<svg/>",
    "art/red back.png": "a picture",
    "page.html": "<script></script>",
    "secret.py": "KEY = 1",
    ".hidden/notes.txt": "notes",
}


@pytest.fixture(scope="module")
def get(tmp_path_factory):
    """Asks a closed hall for a path just as it is written, with no token."""
    folder = tmp_path_factory.mktemp("site")
    env = with_web_games(folder, {"toy": FILES, "other": {"rules.md": "Rules"}})
    closed = {"closed_api": True, "pass_code": "open sesame"}
    with Server(tmp_path_factory.mktemp("hall"), env=env, **closed) as server:
        (folder / "toy/table.js").write_text("the next release's")

        def get(path):
            connection = http.client.HTTPConnection("127.0.0.1", server.port)
            connection.request("GET", path)
            response = connection.getresponse()
            response.text = response.read().decode()
            connection.close()
            return response

        yield get


@pytest.fixture(scope="module")
def brought(get):
    return {game["id"]: game.get("web") for game in json.loads(get("/api/games").text)["games"]}


def test_the_catalogue_says_what_each_game_brings(brought):
    assert brought["toy"]["files"] == ["table.js", "cover.svg"]
    assert brought["other"]["files"] == ["rules.md"]
    assert brought["dragonheart"] is None


def test_a_file_is_served_as_it_was_at_the_start_to_be_kept_for_ever(get, brought):
    script = get(brought["toy"]["base"] + "table.js")
    assert script.text == FILES["table.js"]
    assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert "immutable" in script.headers["Cache-Control"]
    assert get(brought["toy"]["base"] + "art/red%20back.png").headers["Content-Type"] == "image/png"


def test_under_another_releases_digest_it_is_not_to_be_kept(get):
    script = get("/plug-ins/toy/0123/table.js")
    assert (script.status, script.headers["Cache-Control"]) == (200, "no-store")


def test_a_picture_is_sandboxed(get, brought):
    assert "sandbox" in get(brought["toy"]["base"] + "cover.svg").headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path",
    [
        *(f"toy/0/{name}" for name in ("page.html", "secret.py", ".hidden/notes.txt", "art", "")),
        "toy/0/../other/rules.md",
        "toy/0/%2e%2e%2fother/rules.md",
        "dragonheart/0/table.js",
        "chess/0/table.js",
    ],
)
def test_nothing_else_is_served(get, path):
    assert get(f"/plug-ins/{path}").status == 404


def test_any_change_of_a_name_or_a_content_changes_the_digest(tmp_path):
    digests = set()
    for number, (name, text) in enumerate([("a.js", "1"), ("a.js", "2"), ("b.js", "1")] * 2):
        (folder := tmp_path / str(number)).mkdir()
        (folder / name).write_text(text)
        digests.add(read_web_files(folder).digest)
    assert len(digests) == 3
