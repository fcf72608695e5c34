"""What each release stored opens whole in this one. Every later release keeps this test."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.servers import Server
from tests.support.wire import play_out
from wyrmhall.match.verify import read_replay, verify

RELEASES = ["0.1.0"]


@pytest.fixture(params=RELEASES)
def release(request):
    return Path(__file__).parent / request.param


def test_its_replay_file_verifies(release):
    result = json.loads((release / "facts.json").read_text())["finished"]["result"]
    assert verify(read_replay((release / "replay.json").read_bytes())).result == result


async def test_its_store_logs_in_finishes_a_match_and_replays_another(
    release, tmp_path, dial, http
):
    facts = json.loads((release / "facts.json").read_text())
    finished, running = facts["finished"], facts["running"]
    server = Server(tmp_path)
    server.data.mkdir()
    shutil.copy(release / "wyrmhall.sqlite", server.data)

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
