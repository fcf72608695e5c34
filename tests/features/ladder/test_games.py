"""Bots on the ladder of whole nodes."""

import dataclasses

import pytest
from sqlalchemy import select

from tests.features.moderation.kit import register
from tests.support.accounts import PASSWORD
from tests.support.wire import mover, start_table
from wyrmhall.features.ladder.seating import BANK_MS, TURN_MS
from wyrmhall.features.ratings.rows import ratings
from wyrmhall.store.scheduler import scheduled

GAME = "dragonheart"


def configure(hall, **settings):
    hall.settings = dataclasses.replace(hall.settings, **settings)


@pytest.fixture(autouse=True)
def quiet_sockets(hall):
    configure(hall, ping_ms=2**40)


async def bots(hall, owners, each=1):
    made = []
    for number in range(owners):
        owner = await register(hall, f"Owner {number}")
        for letter in "abcd"[:each]:
            token = (await owner.ask("bot_token", name=f"Bot {number}{letter}"))["token"]
            made.append(await hall.dial(hall.nodes[number % len(hall.nodes)], token=token))
            made[-1].owner = owner
    return made


async def join(hall, *wires, game=GAME):
    """The table that each then has, or None."""
    for wire in wires:
        await wire.ask("ladder_join", game=game)
    await hall.tick(3)
    return [(await wire.ask("ladder_join", game=game)).get("table") for wire in wires]


async def begin(hall, *wires):
    (table,) = set(await join(hall, *wires))
    for wire in wires:
        assert wire.pushes("ladder_paired", table=table, game=GAME)
        await wire.ask("watch", table=table)
        await wire.ask("ready", table=table)
    for wire in wires:
        await wire.view(table, lambda view: view.status == "playing")
    return table


async def rungs(hall):
    await hall.settle()
    listed = (await hall.get(f"/api/ladders/{GAME}")).json()["rungs"]
    return {rung["user"]["name"]: rung for rung in listed}


async def records(hall):
    listed = (await rungs(hall)).items()
    return {name: (it["wins"], it["draws"], it["losses"], it["state"]) for name, it in listed}


async def pass_time(hall, ms):
    for _ in range(ms // 2500 + 1):
        await hall.advance(2500)
    await hall.tick(4)


WON_AND_LOST = {"Bot 0a": (0, 0, 1, "away"), "Bot 1a": (1, 0, 0, "away")}


async def test_two_bots_on_two_nodes_play_and_the_result_counts_once(hall):
    for _ in range(2):
        await hall.start()
    pair = await bots(hall, 2)
    table = await begin(hall, *pair)
    assert {it["state"] for it in (await rungs(hall)).values()} == {"playing"}
    await pair[0].ask("resign", table=table)
    await hall.tick(6)
    assert await records(hall) == WON_AND_LOST
    winner, loser = ((it["rating"]["rating"], it["table"]) for it in (await rungs(hall)).values())
    assert winner[0] - 1500 == 1500 - loser[0] > 0
    assert winner[1] == table

    store = hall.nodes[0].store
    assert not await store.fetch_rows(select(ratings))
    assert not await store.fetch_rows(select(scheduled).where(scheduled.c.handler.like("ladder%")))


async def test_a_table_that_an_older_node_closes_counts_too(hall, monkeypatch):
    pair = await bots(hall, 2)
    table = await begin(hall, *pair)
    monkeypatch.setattr(hall.nodes[0].events, "publish", lambda connection, event: [])
    await pair[0].ask("resign", table=table)
    await hall.tick(6)
    assert await records(hall) == WON_AND_LOST
    assert (await hall.get(f"/api/tables/{table}/replay")).json()["version"] == 1


async def test_a_lone_bot_plays_the_house_rests_and_moves_no_mark(hall):
    (bot,) = await bots(hall, 1)
    marks = (await hall.get(f"/api/ladders/{GAME}")).json()["marks"]
    (table,) = await join(hall, bot)
    assert [it["level"] for it in await hall.journal(table) if "level" in it] == ["normal"]
    await bot.ask("resign", table=table)
    assert await join(hall, bot) == [None]
    assert await records(hall) == {"Bot 0a": (0, 0, 1, "waiting")}
    await pass_time(hall, hall.settings.ladder_pause_ms)
    assert await join(hall, bot) not in ([None], [table])
    assert (await hall.get(f"/api/ladders/{GAME}")).json()["marks"] == marks


async def test_a_bot_that_is_never_ready_loses_and_gives_nothing_away(hall):
    configure(hall, reconnect_ms=0)
    pair = await bots(hall, 2)
    (table,) = set(await join(hall, *pair))
    await pair[1].ask("watch", table=table)
    await pair[1].ask("ready", table=table)
    await pass_time(hall, hall.settings.ready_check_ms + 20_000)
    assert await records(hall) == {"Bot 0a": (0, 0, 1, "away")}
    assert len(pair[0].pushes("ladder_paired")) == 1


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_bot_that_drops_loses_unless_it_is_soon_back(comes_back, hall):
    configure(hall, absence_ms=10_000)
    pair = await bots(hall, 2)
    table = await begin(hall, *pair)
    await pair[0].close()
    await pass_time(hall, 2000)
    if comes_back:
        again = await hall.dial(token=pair[0].token)
        await again.ask("watch", table=(await again.ask("ladder_join", game=GAME))["table"])
    await pass_time(hall, 10_000)
    assert pair[1].views[table].over != comes_back
    assert comes_back or await records(hall) == WON_AND_LOST


@pytest.mark.slow
async def test_a_bot_that_stalls_loses(hall):
    pair = await bots(hall, 2)
    table = await begin(hall, *pair)
    for _ in range(3 * (3 * TURN_MS + BANK_MS) // 2500):
        if (view := pair[1].views[table]).over:
            break
        await pair[1].move(table) if view.prompt else await hall.advance(2500)
        await hall.settle()
    assert await records(hall) == WON_AND_LOST


async def test_a_wait_ends_with_its_socket_though_the_account_stays_online(hall):
    configure(hall, ladder_tables=1)
    first, second = await bots(hall, 1, each=2)
    await join(hall, first)
    other = await hall.dial(token=second.token)
    assert await join(hall, other) == [None]
    assert "Bot 0b" in await rungs(hall)
    await other.close()
    await hall.tick(2)
    assert "Bot 0b" not in await rungs(hall)


async def test_the_ladder_keeps_to_its_tables_and_an_owner_to_half(hall):
    for _ in range(2):
        await hall.start(ladder_tables=2)
    everyone = await bots(hall, 3, each=2)
    assert sum(map(bool, await join(hall, *everyone[:2]))) == 1
    games = ["hero-realms", "dragonlance", "dragon-arena", "dragons-breath"]
    others = [(await join(hall, b, game=g))[0] for b, g in zip(everyone[2:], games, strict=True)]
    assert list(map(bool, others)) == [True, False, False, False]


async def test_its_games_have_no_hints_or_pauses_and_yield_to_peoples(hall):
    pair = await bots(hall, 2)
    table = await begin(hall, *pair)
    for kind in ("hint", "pause"):
        refusal = await (await mover(pair, table)).refusal(kind, table=table)
        assert refusal.message == "a ladder's game has no hints or pauses"
    viewer = await hall.dial()
    await viewer.ask("lobby")
    await viewer.ask("tv", game=GAME)
    await hall.tick(4)
    assert viewer.pushes("lobby")[-1]["tables"] == []
    assert viewer.pushes("tv")[-1]["table"] == table
    theirs = await start_table([await hall.dial() for _ in range(2)])
    await pass_time(hall, 2 * hall.settings.tv_linger_ms)
    assert viewer.pushes("tv")[-1]["table"] == theirs


async def test_deleting_the_owner_in_mid_game_leaves_the_rival_a_win(hall):
    pair = await bots(hall, 2)
    await begin(hall, *pair)
    await pair[0].owner.send("delete_account", password=PASSWORD)
    await pass_time(hall, hall.settings.absence_ms)
    assert await records(hall) == {"Bot 1a": (1, 0, 0, "away")}


async def test_only_bot_accounts_join_and_only_while_it_is_on(hall):
    (bot,) = await bots(hall, 1)
    assert (await bot.owner.refusal("ladder_join", game=GAME)).code == "forbidden"
    assert (await bot.refusal("ladder_join", game="chess")).code == "not_found"
    await hall.stop(hall.nodes[0])
    await hall.start(no_ladder=True)
    bot = await hall.dial(token=bot.token)
    assert "ladder" not in bot.welcome["server"]["features"]
    assert "switched off" in (await bot.refusal("ladder_join", game=GAME)).message
    assert (await hall.get(f"/api/ladders/{GAME}")).json()["open"] is False


async def test_a_game_that_is_not_offered_has_a_closed_ladder(hall):
    configure(hall, games="hero-realms")
    (bot,) = await bots(hall, 1)
    await bot.refusal("ladder_join", game=GAME)
    assert (await hall.get(f"/api/ladders/{GAME}")).json()["open"] is False
