"""What each release stored opens whole in this one. Every later release keeps this test."""

import json
import shutil

import psycopg
import pytest

from tests.compatibility.make_fixture import folder_of
from tests.support.servers import Server
from tests.support.wire import play_out, start_table
from wyrmhall.match.verify import read_replay, verify

RELEASES = ["0.1.0"]


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.services)])
def store(request):
    return request.param


@pytest.fixture(params=RELEASES)
def release(request, store):
    return folder_of(request.param, store)


@pytest.fixture
def server(request, release, store, tmp_path):
    """Today's server, not yet started, on a copy of the release's store."""
    if store == "sqlite":
        server = Server(tmp_path)
        server.data.mkdir()
        shutil.copy(release / "wyrmhall.sqlite", server.data)
        return server
    url = request.getfixturevalue("postgres_server").new_url()
    with psycopg.connect(url) as connection:
        connection.execute((release / "wyrmhall.sql").read_text())
    return Server(tmp_path, database=url)


def test_its_replay_file_verifies(release):
    result = json.loads((release / "facts.json").read_text())["finished"]["result"]
    assert verify(read_replay((release / "replay.json").read_bytes())).result == result


async def test_its_store_logs_in_finishes_a_match_and_replays_another(release, server, dial, http):
    facts = json.loads((release / "facts.json").read_text())
    finished, running = facts["finished"], facts["running"]

    with server:
        players = []
        for name in facts["names"]:
            wire = await dial(server, hello=False)
            login = await wire.ask("login", name=name, password=facts["password"])
            players.append(await wire.hello(token=login["token"]))
            assert wire.welcome["tables"] == [running["table"]]
            await wire.ask("watch", table=running["table"])
        last_mover = players[running["seat"]]
        view = last_mover.views[running["table"]]
        assert (view.public["board"], view.private) == (facts["board"], facts["private"])
        assert await last_mover.ask("move", **running["request"]) == {"seq": running["seq"]}
        assert (await play_out(players, running["table"]))["winners"]

        replay = await http.get(f"{server.url}/api/tables/{finished['table']}/replay")
        assert verify(read_replay(replay.content)).result == finished["result"]
        profile = await http.get(f"{server.url}/api/users/{facts['names'][0]}")
        assert profile.json()["ratings"]["dragonheart"]["games"] == 1
        history = await http.get(f"{server.url}/api/users/{facts['names'][0]}/history")
        last, stored = history.json()["matches"]
        assert last["table"]["id"] == running["table"]
        assert stored["ended_at"] == replay.json()["entries"][-1]["at"]
        board = await http.get(f"{server.url}/api/leaderboards/dragonheart")
        assert len(board.json()["players"]) == 2
        # A new table must get a number that the stored ones do not have.
        assert await start_table(players) not in (finished["table"], running["table"])
        # Otherwise the stopping server waits for them to answer its close frames.
        for player in players:
            await player.close()
