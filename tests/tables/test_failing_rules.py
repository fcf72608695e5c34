import pytest

from tests.support.accounts import registered
from tests.support.metrics import metric
from tests.support.plugins import with_games
from tests.support.servers import Server, wyrmhall
from tests.support.wire import start_table

ADMIN = "0123456789abcdef"
GAMES = {"brittle": "tests.tables.games:Brittle"}

pytestmark = pytest.mark.expect_errors(
    "the rules of brittle", "a bot failed at table", "aborted table", r"table \w+ is suspended"
)


def do(action):
    return lambda moves: {"do": action}


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return with_games(tmp_path_factory.mktemp("games"), GAMES)


@pytest.fixture(scope="module")
def brittle(tmp_path_factory, env):
    with Server(tmp_path_factory.mktemp("brittle"), env=env, rated_turn_ms=1000) as server:
        yield server


async def test_a_rule_that_raises_costs_only_that_move(brittle, dial, http):
    first, second = players = [await dial(brittle), await dial(brittle)]
    table = await start_table(players, "brittle")
    before = first.views[table]

    refused = await first.refusal("move", table=table, n=1, move={"do": "boom"})

    await first.ask("watch", table=table)
    assert (refused.code, first.views[table]) == ("illegal_move", before)
    assert f"raised at table {table}" in brittle.log
    assert '"move":{"do":"boom"}' in brittle.log
    for player in [first, second] * 3:
        await player.move(table, do("count"))
    assert "boom" not in (await http.get(f"{brittle.url}/api/tables/{table}/replay")).text
    replayed = (await http.get(f"{brittle.url}/api/tables/{table}/frames")).json()["patches"][-1]
    assert replayed["public"]["board"] == second.views[table].public["board"]
    assert second.views[table].public["result"]["secret"] not in brittle.log


async def test_a_bot_whose_thinking_and_default_both_raise_finds_another_move(brittle, dial):
    player = await dial(brittle)
    table = (await player.ask("create", game="brittle", seats=2))["table"]
    await player.ask("add_bot", table=table, level="normal")

    assert (await player.play_out(table, do("count")))["reason"] == "counted"


async def test_a_table_that_cannot_go_on_is_aborted_unrated_and_counted(brittle, dial, http):
    players = [await registered(dial, brittle) for _ in range(2)]
    before = metric(brittle, "broken_tables_total")
    clock = {"turn_ms": 2000, "bank_ms": 0}
    table = await start_table(players, "brittle", rated=True, clock=clock)
    for player in players:
        await player.move(table, do("count"))

    await players[0].move(table, do("curse"))

    view = await players[0].view(table, lambda view: view.over)
    assert (view.status, view.public["result"]["reason"]) == ("aborted", "error")
    assert metric(brittle, "broken_tables_total") == before + 1
    profile = await http.get(f"{brittle.url}/api/users/{players[0].user['id']}")
    assert profile.json()["ratings"] == {}


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ({"BRITTLE_VERSION": "2"}, "this node lacks version 1 of the rules of brittle"),
        ({"BRITTLE_BROKEN": "1"}, "the rules of brittle no longer replay it"),
        ({"BRITTLE_POINTS": "10"}, "brittle has been edited, and still has version 1"),
    ],
)
async def test_a_match_waits_for_the_rules_that_it_began_with(
    start_server, env, dial, http, edit, reason
):
    server = start_server(env=env)
    players = [await dial(server), await dial(server)]
    table = await start_table(players, "brittle", clock={"turn_ms": 600_000, "bank_ms": 0})
    _, stored = await players[0].move(table, do("count"))
    finished, original = await start_table(players, "brittle"), server.env
    await players[0].move(finished, do("count"))
    await players[0].ask("resign", table=finished)

    async def restart(variables):
        server.kill()
        server.env = original | variables
        return await dial(server.start(), token=players[1].token)

    refused = await (await restart(edit)).refusal("watch", table=table)
    assert (refused.code, refused.message) == ("unavailable", f"this match is suspended: {reason}")
    assert f"table {table} is suspended on this node: {reason}" in server.log
    assert (await http.get(f"{server.url}/api/tables/{finished}/frames")).status_code == 503
    assert (await http.get(f"{server.url}/api/tables/{finished}/replay")).status_code == 200
    assert metric(server, "suspended_tables_total") >= 1

    player = await restart({})
    await player.ask("watch", table=table)
    assert player.views[table].events[-1] == {"kind": "counted"}
    assert (await player.move(table, do("count")))[1]["seq"] > stored["seq"]


async def test_a_match_that_was_ended_while_suspended_stays_ended(start_server, env, dial, http):
    server = start_server(env=env, admin_token=ADMIN)
    players = [await dial(server), await dial(server)]
    table = await start_table(players, "brittle")
    await players[0].move(table, do("count"))

    results = []
    for broken in ("1", "1", ""):
        server.kill()
        server.env["BRITTLE_BROKEN"] = broken
        player = await dial(server.start(), token=players[0].token)
        if not results:
            variables = {"WYRMHALL_ADMIN_TOKEN": ADMIN, "WYRMHALL_SERVER": server.url}
            assert wyrmhall("admin", "end", table, env=variables).returncode == 0
        await player.ask("watch", table=table)
        results.append(player.views[table].public["result"])
    assert results == [results[0]] * 3
    assert results[0]["reason"] == "error"
