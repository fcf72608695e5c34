"""`wyrmhall dev` as a process, and how it is kept apart from `serve`."""

import json
import socket
import subprocess
import sys

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.workbench import edit, new_game, running_dev

pytestmark = pytest.mark.slow
SEEK = {"type": "seek", "step": 0}


@pytest.fixture(scope="module")
def web_app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / ".dev").mkdir()
    (folder / ".dev/index.html").write_text("the workbench")
    (folder / "index.html").write_text("the app")
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return new_game(tmp_path_factory.mktemp("games"))


@pytest.fixture(scope="module")
def url(folder, web_app):
    with running_dev("chests", web_app, cwd=folder.parent) as address:
        yield address


def follow(url, **how):
    return connect(f"ws{url[4:]}/dev/status", proxy=None, **how)


def ask(url, path="/", body=None, **headers):
    method = "POST" if body else "GET"
    return httpx.request(method, url + path, json=body, headers=headers, trust_env=False)


def test_a_saved_table_is_served_and_nothing_is_stored(url, folder):
    files = set(folder.parent.rglob("*"))
    with follow(url) as statuses:
        first = json.loads(statuses.recv())
        edit(folder / "chests/web/table.js", '= "Gold"', '= "Coins"')
        second = json.loads(statuses.recv(timeout=60))
    assert second["edition"] != first["edition"] and "table.js" in second["news"]
    assert '"Coins"' in ask(url, second["game"]["web"]["base"] + "table.js").text
    assert set(folder.parent.rglob("*")) == files
    # Bytecode could hide a second save of the same size in the same second.
    assert not list(folder.rglob("*.pyc"))


def test_it_listens_on_loopback_alone(url):
    [listening] = [
        each.laddr
        for child in psutil.Process().children()
        if "dev" in child.cmdline()
        for each in child.net_connections()
        if each.status == psutil.CONN_LISTEN
    ]
    assert f"http://{listening.ip}:{listening.port}" == url and listening.ip == "127.0.0.1"


@pytest.mark.parametrize("origin", ["http://example.test", "http://127.0.0.1:1", "null"])
def test_another_sites_page_is_refused(url, origin):
    assert ask(url, "/dev/commands", SEEK, Origin=url).status_code == 200
    assert ask(url, "/dev/commands", SEEK, Origin=origin).status_code == 403
    with pytest.raises(InvalidStatus, match="403"), follow(url, origin=origin):
        pass


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test"])
def test_another_name_for_this_machine_is_refused(url, host):
    assert ask(url, Host="localhost:8100").text == "the workbench"
    assert ask(url, Host=host).status_code == 403
    assert ask(url, "/dev/commands", SEEK, Host=host, Origin=f"http://{host}").status_code == 403


def test_a_malformed_command_is_refused(url):
    assert "step" in ask(url, "/dev/commands", {**SEEK, "step": -1}).json()["refused"]
    assert ask(url, "/dev/commands", {"type": "deal", "seed": "x" * 70_000}).status_code == 413


def test_a_port_in_use_is_named(web_app):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = ["--port", str(taken.getsockname()[1]), "--web-app", web_app]
        command = [sys.executable, "-m", "wyrmhall", "dev", "dragonheart", *flags]
        done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "already in use" in done.stderr


def test_none_of_it_is_reached_through_serve(url, start_server, web_app, tmp_path):
    node = start_server(web_app=web_app).url
    for path in ("/.dev", "/.dev/", "/.dev/index.html", "/%2Edev/index.html", "/dev/status"):
        assert ask(node, path).text == "the app"
    assert ask(node, "/dev/commands", SEEK).status_code == 405
    with pytest.raises(InvalidStatus), follow(node):
        pass

    # A table that works on the workbench must work on a node.
    def policy(address):
        directives = ask(address).headers["Content-Security-Policy"].split("; ")
        return {each for each in directives if not each.startswith(("connect", "frame-anc"))}

    assert policy(url) == policy(node)
