import pytest

from tests.support.accounts import PASSWORD, fresh_name, registered
from tests.support.rated import make_moves
from tests.support.wire import play_out, start_table


async def test_a_rated_match_moves_both_ratings_once(nodes, dial, http):
    winner, loser = [await registered(dial, node) for node in nodes]
    casual = await start_table([winner, loser])
    table = await start_table([winner, loser], rated=True)
    await make_moves([winner, loser], table)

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
    assert "next" not in second
    (unrated,) = second["matches"]
    assert (unrated["table"]["id"], set(unrated)) == (casual, {"table", "seat", "ended_at"})
    order = [row["user"] for row in (await get("leaderboards/dragonheart?limit=100"))["players"]]
    assert order.index(winner.user) < order.index(loser.user)


@pytest.mark.parametrize("request_type", ["hint", "pause", "add_bot", "hand_over"])
async def test_a_rated_table_has_no_help(server, dial, request_type):
    host, guest = await registered(dial, server), await dial(server)
    table = (await host.ask("create", game="dragonheart", seats=2, rated=True))["table"]
    fields = {"seat": 1} if request_type == "hand_over" else {}

    assert "rated" in (await host.refusal(request_type, table=table, **fields)).message
    assert "registered" in (await guest.refusal("join", table=table)).message


async def people(hall, count):
    wires = [await hall.dial() for _ in range(count)]
    for wire in wires:
        await wire.ask("register", name=fresh_name(), password=PASSWORD)
    return wires


async def bot_of(hall, owner):
    token = (await owner.ask("bot_token", name=fresh_name()))["token"]
    return await hall.dial(token=token)


async def last_match(hall, player):
    """What the player's last match did: the rating change, or the reason for none."""
    await hall.settle()
    match = (await hall.get(f"/api/users/{player.user['id']}/history")).json()["matches"][0]
    return match.get("rating_change", match.get("unrated"))


async def test_a_game_counts_once_whoever_resigns_has_made_three_moves(hall):
    pair = await people(hall, 2)
    for moves, expected in [(0, "too_short"), (2, "too_short"), (3, 158)]:
        table = await start_table(pair, rated=True)
        await make_moves(pair, table, moves)
        await pair[1].ask("resign", table=table)
        assert await last_match(hall, pair[0]) == expected


async def test_a_matchs_rating_changes_are_public_once_its_delay_has_passed(hall):
    pair = await people(hall, 2)

    async def rated(table):
        await hall.settle()
        return (await hall.get(f"/api/tables/{table}/ratings")).json()["seats"]

    table = await start_table(pair, rated=True, delay_ms=30_000)
    await make_moves(pair, table)
    await pair[1].ask("resign", table=table)
    assert await rated(table) == []
    await hall.advance(30_000)
    shown = [(s["seat"], s["rating_change"], s["rating"]["rating"]) for s in await rated(table)]
    assert shown == [(0, 158, 1658), (1, -158, 1342)]

    table = await start_table(pair, rated=True)
    await pair[1].ask("resign", table=table)
    assert [seat["unrated"] for seat in await rated(table)] == ["too_short"] * 2
    assert (await hall.get("/api/tables/nowhere/ratings")).status_code == 404


async def test_in_hydra_a_resignation_gives_the_losing_teammate_nothing(hall):
    players = await people(hall, 4)
    table = await start_table(players, "hero-realms", rated=True, options={"format": "hydra"})
    await make_moves(players, table)
    losers, winners = players[0].views[table].public["teams"]

    for seat in losers:
        await players[seat].ask("resign", table=table)

    changes = [await last_match(hall, players[seat]) for seat in (*losers, *winners)]
    assert changes == [-118, -118, 118, 118]


async def test_bots_are_not_rated_against_their_owner_and_have_their_own_leaderboard(hall):
    owner, stranger = await people(hall, 2)
    bot = await bot_of(hall, owner)

    await play_out([owner, bot], await start_table([owner, bot], rated=True))
    assert await last_match(hall, owner) == await last_match(hall, bot) == "same_owner"
    await play_out([stranger, bot], await start_table([stranger, bot], rated=True))
    await hall.settle()

    async def leaders(query):
        board = (await hall.get(f"/api/leaderboards/dragonheart{query}")).json()
        return [row["user"]["id"] for row in board["players"]]

    assert await leaders("") == await leaders("?bots=false") == [stranger.user["id"]]
    assert await leaders("?bots=true") == [bot.user["id"]]
    refused = await hall.get("/api/leaderboards/dragonheart?bots=maybe")
    assert (refused.status_code, "`bots`" in refused.json()["message"]) == (400, True)
