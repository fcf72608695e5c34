import pytest

from tests.support.accounts import registered
from tests.support.wire import start_table
from wyrmhall.features.ratings.skill import NEWCOMER, Side, rate


def changes(sides, ranks):
    skills = {user: NEWCOMER for side in sides for user in side}
    after = rate(skills, [*map(Side, sides, ranks)])
    return {user: skill.rating - NEWCOMER.rating for user, skill in after.items()}


def test_a_better_place_gains_more():
    moved = changes([["a"], ["b"], ["c"], ["d"]], [2, 1, 4, 3])
    assert moved["b"] > moved["a"] > moved["d"] > moved["c"]


def test_teammates_move_together():
    moved = changes([["a", "b"], ["c", "d"]], [2, 1])
    assert moved["c"] == moved["d"] == -moved["a"] == -moved["b"] > 0


def test_equals_who_tie_stay_equal():
    assert changes([["a"], ["b"]], [1, 1]) == {"a": 0, "b": 0}


async def test_a_rated_match_moves_both_ratings_once(nodes, dial, http):
    winner, loser = [await registered(dial, node) for node in nodes]
    casual = await start_table([winner, loser])
    table = await start_table([winner, loser], rated=True)

    for each in (casual, table, table):
        await loser.ask("resign", table=each)

    async def get(path):
        return (await http.get(f"{nodes[0].url}/api/{path}")).json()

    won, lost = [
        (await get(f"users/{w.user['id']}"))["ratings"]["dragonheart"] for w in (winner, loser)
    ]
    assert won["rating"] > 1500 > lost["rating"]
    assert won["games"] == lost["games"] == 1
    first = await get(f"users/{winner.user['id']}/history?limit=1")
    second = await get(f"users/{winner.user['id']}/history?limit=1&after={first['next']}")
    assert first["matches"][0]["rating_change"] == won["rating"] - 1500
    assert second == {
        "matches": [{"table": second["matches"][0]["table"] | {"id": casual}, "seat": 0}]
    }
    order = [row["user"] for row in (await get("leaderboards/dragonheart?limit=100"))["players"]]
    assert order.index(winner.user) < order.index(loser.user)


@pytest.mark.parametrize("request_type", ["hint", "pause", "add_bot", "hand_over"])
async def test_a_rated_table_has_no_help(server, dial, request_type):
    host, guest = await registered(dial, server), await dial(server)
    table = (await host.ask("create", game="dragonheart", seats=2, rated=True))["table"]
    fields = {"seat": 1} if request_type == "hand_over" else {}

    assert "rated" in (await host.refusal(request_type, table=table, **fields)).message
    assert "registered" in (await guest.refusal("join", table=table)).message
