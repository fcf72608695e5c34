"""Plug-in games whose results say nothing of skill, or are malformed."""

import pytest

from tests.support.accounts import PASSWORD, fresh_name
from tests.support.local_games import installed
from tests.support.odd_games import Cooperative, Plain, Scripted
from tests.support.wire import play_out, start_table
from wyrmhall.match.catalogue import describe_game


@pytest.fixture(scope="module", autouse=True)
def games(tmp_path_factory):
    with installed(tmp_path_factory.mktemp("games"), Plain, Cooperative, Scripted):
        yield


@pytest.fixture
async def players(hall):
    players = [await hall.dial(), await hall.dial()]
    for player in players:
        await player.ask("register", name=fresh_name(), password=PASSWORD)
    return players


async def closed_and_rated(hall, player, table):
    """Whether a table, which must have closed, changed the player's rating."""
    await hall.tick(2)
    assert (await hall.get(f"/api/tables/{table}")).json()["status"] == "finished"
    assert table not in (await hall.dial(token=player.token)).welcome["tables"]
    return bool((await hall.get(f"/api/users/{player.user['id']}")).json()["ratings"])


@pytest.mark.parametrize(
    ("ending", "rated"),
    [
        ({"winners": [0]}, True),
        ({"winners": []}, True),
        ({"winners": [0, 1]}, True),
        ({"winners": [0], "ranks": "[1]"}, False),
        ({"winners": [0], "ranks": "[]"}, False),
        ({"winners": [0, 1], "teams": [[0, 1]]}, False),
        ({"winners": [0], "teams": [[0]]}, False),
        ({"winners": [0], "ranks": "[1, 1.5]"}, False),
        ({"winners": [0], "ranks": "[1, null]"}, False),
    ],
    ids=str,
)
async def test_any_ending_closes_its_table(hall, players, ending, rated):
    table = await start_table(players, "scripted", rated=True, options=ending)
    await play_out(players, table)
    assert await closed_and_rated(hall, players[0], table) == rated


async def test_a_stored_rated_table_of_one_team_rates_nobody_who_resigns(
    hall, players, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(Cooperative, "teams", Plain.teams)
        table = await start_table(players, "cooperative", rated=True)

    await players[0].ask("resign", table=table)

    assert not await closed_and_rated(hall, players[0], table)


async def test_a_game_of_one_team_is_casual_by_create_queue_and_rematch(hall, players, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Cooperative, "teams", Plain.teams)
        stored = await start_table(players, "cooperative", rated=True)
    await play_out(players, stored)
    created = await start_table(players, "cooperative", rated=True)
    rematch = (await players[0].ask("rematch", table=stored))["table"]
    for player in players:
        await player.ask("queue", game="cooperative", seats=2)
    await hall.tick()
    queued = (await players[0].push("matched"))["table"]
    alone = await start_table(players[:1], "plain", rated=True)

    for table in (stored, created, rematch, queued, alone):
        assert ("rated" in (await hall.journal(table))[0]) == (table == stored)


def test_the_catalogue_says_which_games_have_no_opponents():
    assert describe_game(Cooperative())["cooperative"]
    assert "cooperative" not in describe_game(Plain())
