"""Metrics, logs and probes, on a hall for a closed group."""

import json
import re
from pathlib import Path

import pytest

from tests.limits.kit import needs_proc
from tests.support.accounts import PASSWORD, fresh_name
from tests.support.metrics import metric, wait_for_metric
from tests.support.servers import Server
from tests.support.wire import play_out

ROOT = Path(__file__).parents[2]
CODE = "dragons only"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    settings = {"limits": True, "pass_code": CODE, "logins_per_hour": 20, "json_logs": True}
    with Server(tmp_path_factory.mktemp("hall"), **settings) as hall:
        yield hall


async def test_the_probes_answer(hall, http):
    for probe in ("healthz", "readyz"):
        response = await http.get(f"{hall.url}/{probe}")
        assert (response.status_code, response.json()) == (200, {"ok": True})
    assert metric(hall, "ready") == 1


async def test_the_metrics_count_a_queued_match(hall, dial):
    players = [await dial(hall, pass_code=CODE) for _ in range(2)]
    for player in players:
        await player.ask("queue", game="dragonheart", seats=2)
    table = (await players[0].push("matched"))["table"]
    for player in players:
        await player.view(table)
        await player.ask("ready", table=table)
    wait_for_metric(hall, "sockets", 2)
    assert metric(hall, "tables") == 1
    started = (await players[0].view(table, lambda view: view.status == "playing")).seq
    await players[0].refusal("move", table=table, n=999, move={})
    await play_out(players, table)

    moves = players[0].views[table].seq - started
    assert metric(hall, "moves_total") == metric(hall, "move_seconds_count") == moves
    assert metric(hall, "commit_seconds_count") >= moves
    assert metric(hall, "queue_wait_seconds_count") == 2
    assert metric(hall, "loop_lag_seconds_count") > 0
    refusals = [metric(hall, "refusals_total", code=c) for c in ("stale_prompt", "not_your_turn")]
    assert sum(refusals) == 1


@needs_proc
async def test_the_page_lists_every_metric_and_the_alerts_use_real_ones(hall, http):
    text = (await http.get(f"{hall.url}/metrics")).text
    alerts = (ROOT / "deploy" / "alerts.yaml").read_text()
    used = set(re.findall(r"\b(?:wyrmhall|process)_\w+", alerts))
    assert used and used <= set(re.findall(r"^\w+", text, re.MULTILINE))
    ours = {name for name in re.findall(r"# TYPE (wyrmhall_\w+)", text) if "_created" not in name}
    page = (ROOT / "docs" / "operations.md").read_text()
    assert set(re.findall(r"`(wyrmhall_\w+)`", page)) == ours


async def test_a_json_log_is_one_object_a_line_whatever_it_quotes(hall, http):
    token = (hall.data / "admin.token").read_text().strip()
    forged = '"}\n{"level": "error"}\x1b[2J'
    url, headers = f"{hall.url}/api/admin/announce", {"Authorization": f"Bearer {token}"}
    assert (await http.post(url, content=forged, headers=headers)).status_code == 400
    lines = [json.loads(line) for line in hall.log.splitlines()]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    assert lines[0]["message"] == f"Wyrmhall is ready at {hall.url}"
    assert [line["level"] for line in lines if forged in line["message"]] == ["info"]


async def test_a_plain_log_escapes_what_it_quotes(server, http):
    headers = {"Authorization": f"Bearer {(server.data / 'admin.token').read_text().strip()}"}
    await http.post(f"{server.url}/api/admin/announce", content="a\nb\x1b[2J", headers=headers)
    assert r"admin: announce a\nb\x1b[2J from" in server.log


async def test_only_a_newcomer_needs_the_pass_code_and_guesses_are_limited(hall, dial, http):
    assert (await http.get(f"{hall.url}/api/server")).json()["invite_only"] is True
    member, name = await dial(hall, pass_code=CODE), fresh_name()
    await member.ask("register", name=name, password=PASSWORD)
    await dial(hall, token=member.token)

    stranger = await dial(hall, hello=False)
    await stranger.ask("login", name=name, password=PASSWORD)
    assert "invite-only" in (await stranger.refusal("hello")).message
    assert (await stranger.refusal("lobby")).code == "unauthorized"
    codes = [(await stranger.refusal("hello", pass_code=f"é{n}")).code for n in range(21)]
    assert codes == ["forbidden"] * 20 + ["rate_limited"]
    assert (await stranger.refusal("hello", pass_code=CODE)).code == "rate_limited"
