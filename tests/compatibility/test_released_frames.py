"""Today's server answers each release's Python SDK with every field that it got then."""

import json
from contextlib import AsyncExitStack
from pathlib import Path

import pytest

from tests.compatibility.playback import Playback
from tests.compatibility.shapes import differences
from tests.compatibility.tour import SETTINGS
from tests.support.rated import make_moves
from tests.support.servers import Server
from tests.support.wire import start_table


@pytest.fixture(scope="module", params=["0.1.0"])
def release(request):
    return Path(__file__).parent / request.param


@pytest.fixture(scope="module")
def todays_server(release, tmp_path_factory):
    with Server(tmp_path_factory.mktemp(release.name), **SETTINGS) as server:
        yield server


@pytest.fixture(params=["msgpack", "json"])
def encoding(request):
    return request.param


@pytest.fixture
def steps(release, encoding):
    lines = (release / f"frames-{encoding}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


async def rate_a_played_game(playback, server, dial):
    """Release 0.1.0 rated a game with no moves, which was wrong. A played one takes its place.

    It is private, so that it shows only in the ratings and in its players' own histories.
    """
    players = [await dial(server, token=playback.filled(f"<token-{n}>")) for n in (0, 2)]
    clock = {"turn_ms": 600_000, "bank_ms": 600_000}
    table = await start_table(players, rated=True, private=True, clock=clock)
    await make_moves(players, table)
    await players[1].ask("resign", table=table)
    for player in players:
        await player.close()


def expect_a_live_waiting_room(push):
    """Release 0.1.0 showed a delayed table as empty, though its host had sat down and was ready."""
    if push.get("seq") == 1 and "delay_ms" in push["public"]:
        push["seq"] = 3


async def test_its_requests_get_the_same_answers_and_pushes(steps, todays_server, http, dial):
    async with AsyncExitStack() as stack:
        playback = Playback(todays_server, http, stack)
        for line, step in enumerate(steps, 1):
            if step.get("body", {}).get("ratings"):
                await rate_a_played_game(playback, todays_server, dial)
            for match in step.get("body", {}).get("matches", ()):
                match["table"]["id"] = "<played-0>"
            expect_a_live_waiting_room(step.get("push", {}))
            assert await playback.play(step) == [], f"line {line}: {step!r:.200}"
        assert playback.finish() == []


def test_its_recording_has_every_request_that_it_knew(release, steps, encoding):
    modules = json.loads((release / "names.json").read_text())["modules"]
    kinds = modules["wyrmhall_protocol.requests"]
    tags = {kinds[name].get("tag") for name in kinds.keys() - {"Request", "AtTable"}} - {None}
    sockets = {step["on"] for step in steps if step.get("connect") == f"wyrmhall.v1.{encoding}"}
    accepted = [s for s in steps if s["on"] in sockets and s.get("reply", {}).get("type") == "ok"]
    assert {step["request"]["type"] for step in accepted} == tags


@pytest.mark.parametrize(
    ("change", "found"),
    [
        ({"time": 9, "added": 1, "bots": [{"name": "Cy", "added": 1}]}, []),
        ({"time": "1"}, [".time was 1, and is '1'"]),
        ({"time": True}, [".time was 1, and is True"]),
        ({"type": "error"}, [".type was 'ok', and is 'error'"]),
        ({"table": "other"}, [".table was '<table-1>', and is 'other'"]),
        ({"bots": [{"id": "b"}]}, [".bots[].name is gone"]),
        ({"bots": []}, [".bots[] is gone"]),
    ],
)
def test_a_message_may_only_gain_fields(change, found):
    recorded = {"type": "ok", "table": "<table-1>", "time": 1, "bots": [{"name": "Bo"}]}
    assert differences(recorded, recorded | {"table": "t"} | change, {"<table-1>": "t"}) == found
