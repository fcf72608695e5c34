"""The lobby lists what a user can really join or watch."""

import pytest

from tests.support.wire import start_table
from wyrmhall.features.lobby.lists import PRACTICE_SHOWN
from wyrmhall.tables.live import STALLED_MS

TABLE = {"game": "dragons-breath", "seats": 3}


@pytest.fixture
async def visitor(hall):
    await hall.start(ping_ms=10 * STALLED_MS, bot_pace_ms=10 * STALLED_MS)
    return await follower(hall)


async def follower(hall):
    wire = await hall.dial()
    await wire.ask("lobby")
    return wire


async def listed(hall, wire):
    await hall.tick(3)
    return {table["id"]: table for table in wire.pushes("lobby")[-1]["tables"]}


async def test_a_deserted_or_stalled_match_is_not_live_and_is_still_in_the_api(hall, visitor):
    players = [await hall.dial() for _ in range(4)]
    deserted, stalled = await start_table(players[:2]), await start_table(players[2:])
    for player in players[:2]:
        await player.close()
    assert list(await listed(hall, visitor)) == [stalled]

    await hall.advance(STALLED_MS)
    assert await listed(hall, visitor) == {}
    tables = (await hall.get("/api/tables")).json()["tables"]
    assert [table["id"] for table in tables] == [stalled, deserted]


async def test_a_few_games_against_bots_are_listed_while_there_is_no_other(hall, visitor):
    for _ in range(PRACTICE_SHOWN + 1):
        player = await hall.dial()
        table = (await player.ask("create", game="dragonheart", seats=2))["table"]
        await player.ask("add_bot", table=table)
    assert len(await listed(hall, visitor)) == PRACTICE_SHOWN

    contest = await start_table([await hall.dial(), await hall.dial()])
    assert list(await listed(hall, visitor)) == [contest]


async def test_a_delayed_end_shows_only_in_its_players_own_lists(hall, visitor):
    players = [await hall.dial(), await hall.dial()]
    table = await start_table(players, delay_ms=5000)
    await hall.run_for(5000)
    before = await listed(hall, visitor)
    assert (await players[0].ask("my_tables"))["tables"] == [before[table]]

    await players[1].ask("resign", table=table)
    assert (await players[0].ask("my_tables"))["tables"] == []
    for player in players:
        await player.close()
    assert await listed(hall, visitor) == before
    await hall.run_for(5000)
    assert await listed(hall, visitor) == {}


async def test_a_listing_says_who_is_still_expected(hall, visitor):
    host, invited = await hall.dial(), await hall.dial()
    table = (await host.ask("create", **TABLE, reserved={"2": invited.user["id"]}))["table"]

    async def reservations():
        listing = (await listed(hall, visitor))[table]
        return listing.get("reserved"), listing.get("invited")

    assert await reservations() == ([2], [invited.user["id"]])
    await invited.ask("join", table=table)
    assert await reservations() == ([2], None)
    await host.ask("kick", table=table, seat=2)
    assert await reservations() == (None, None)


@pytest.mark.parametrize("cause", ["blocks the host", "is blocked by a player", "was removed"])
async def test_a_table_is_not_offered_to_someone_whom_it_would_refuse(hall, visitor, cause):
    host, player, unwanted = await hall.dial(), await hall.dial(), await follower(hall)
    table = (await host.ask("create", **TABLE, sit=False))["table"]
    await player.ask("join", table=table)
    assert table in await listed(hall, unwanted)

    if cause == "was removed":
        seat = (await unwanted.ask("join", table=table))["seat"]
        await host.ask("kick", table=table, seat=seat)
    else:
        blocker, other = (unwanted, host) if cause == "blocks the host" else (player, unwanted)
        await blocker.ask("block", user=other.user["id"])

    assert (await unwanted.refusal("join", table=table)).code == "forbidden"
    assert await listed(hall, unwanted) == {}
    assert unwanted.user["id"] not in str((await listed(hall, visitor))[table])
