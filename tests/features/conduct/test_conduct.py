"""The requests with which one person could hold up or bother another, and where each stops."""

import asyncio

import pytest

from tests.support.addresses import dial_from
from tests.support.wire import mover, play_out, start_table
from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.features.conduct import feature as conduct

TABLE = {"game": "dragonheart", "seats": 2}
LARGE = {"game": "hero-realms", "seats": 4}


@pytest.fixture
async def host(hall):
    return await hall.dial(await hall.start(ping_ms=2 * HOUR_MS))


@pytest.fixture
async def pest(hall, host):
    return await hall.dial(await hall.start(ping_ms=2 * HOUR_MS))


async def create(wire, setup=LARGE, **fields):
    return (await wire.ask("create", **setup, **fields))["table"]


async def assert_limited(wire, type, **fields):
    assert (await wire.refusal(type, **fields)).code == "rate_limited"


async def test_joining_and_leaving_stops_for_a_while_and_only_at_that_table(hall, host, pest):
    table = await create(host)
    for _ in range(conduct.JOINS_IN_TEN_MINUTES):
        await pest.ask("join", table=table)
        await pest.ask("resign", table=table)
    await assert_limited(pest, "join", table=table)
    await pest.ask("join", table=await create(host))
    await hall.advance(10 * MINUTE_MS)
    await pest.ask("join", table=table)


async def test_changing_seats_stops_but_a_resent_join_and_leaving_never_do(host, pest):
    table = await create(host)
    for _ in range(20):
        assert (await pest.refusal("join", table=table, seat=0)).code == "table_full"
    for number in range(conduct.JOINS_IN_TEN_MINUTES):
        await pest.ask("join", table=table, seat=1 + number % 2, entropy="same")
    await assert_limited(pest, "join", table=table, seat=3)
    for _ in range(20):
        assert (await pest.ask("join", table=table))["seat"] == 2
    await pest.ask("resign", table=table)


async def test_nobody_squats_in_every_open_table_even_all_at_once(hall, host, pest):
    tables = [await create(host) for _ in range(conduct.MAX_OPEN_SEATS + 2)]
    sockets = [pest, await hall.dial(token=pest.token)] * len(tables)
    sent = [(w, await w.send("join", table=t)) for w, t in zip(sockets, tables, strict=False)]
    replies = [await wire.reply(each) for wire, each in sent]
    assert [each["code"] for each in replies if "code" in each] == ["rate_limited"] * 2

    invited = await host.ask("create", **LARGE, private=True)
    await pest.ask("join", table=invited["table"], invite=invited["invite"])
    await pest.ask("join", table=await create(host, reserved={"1": pest.user["id"]}))
    await pest.ask("join", table=await create(pest, sit=False))
    await pest.ask("resign", table=next(each["table"] for each in replies if "table" in each))
    await pest.ask("join", table=await create(host))


async def test_a_resent_request_does_not_wait_for_its_dead_nodes_locks(hall, host, pest):
    await pest.ask("block", user=(await hall.dial()).user["id"])
    joined, with_bot = await start_table([host, pest]), await create(pest, TABLE)
    await pest.ask("add_bot", table=with_bot, key="bot")
    for lock in (f"seating:{pest.user['id']}", f"joining:{joined}"):
        await hall.nodes[0].cluster.count(lock, HOUR_MS)

    assert (await pest.ask("join", table=joined))["seat"] == 1
    assert (await pest.ask("add_bot", table=with_bot, key="bot"))["seat"] == 1


async def test_nobody_spoils_every_open_table_by_joining_and_resigning(host, pest):
    for _ in range(conduct.OPEN_SEATS_PER_MINUTE):
        await pest.ask("resign", table=await start_table([host, pest]))
    await assert_limited(pest, "join", table=await create(host, TABLE))


async def test_only_a_program_that_finishes_its_games_may_join_faster(host, pest):
    for _ in range(conduct.OPEN_SEATS_PER_MINUTE):
        await host.ask("resign", table=await start_table([host, pest]))
    await play_out([host, pest], await start_table([host, pest]))
    for _ in range(conduct.MAX_OPEN_SEATS):
        await start_table([host, pest])
    await assert_limited(pest, "join", table=await create(host, TABLE))


async def test_whoever_never_gets_ready_can_be_removed_for_good(hall, host, pest):
    table = await create(host, TABLE, ready_check=True)
    await host.ask("kick", table=table, seat=(await pest.ask("join", table=table))["seat"])
    assert (await pest.refusal("join", table=table)).code == "forbidden"
    await (await hall.dial()).ask("join", table=table)


async def test_ready_and_bots_cannot_be_sent_over_and_over_in_company(host, pest):
    table = await create(host, ready_check=True)
    for _ in range(conduct.SETUP_CHANGES_PER_MINUTE + 1):
        await host.ask("kick", table=table, seat=(await host.ask("add_bot", table=table))["seat"])
    await pest.ask("join", table=table)
    await assert_limited(host, "add_bot", table=table)
    for number in range(conduct.SETUP_CHANGES_PER_MINUTE):
        await pest.ask("ready", table=table, entropy=str(number))
    await assert_limited(pest, "ready", table=table, entropy="more")
    await host.ask("ready", table=table)


async def test_a_reserved_seat_costs_its_user_nothing(hall):
    await hall.start(tables_per_user=1)
    stranger = await hall.dial()
    heard = len(stranger.received)
    for _ in range(3):
        await create(await hall.dial(), reserved={"1": stranger.user["id"]})
    await hall.tick()
    assert [push["item"]["kind"] for push in stranger.received[heard:]] == ["reserved_seat"] * 3
    assert (await hall.dial(token=stranger.token)).welcome["tables"] == []
    await create(stranger)


async def test_a_war_of_pauses_ends_with_the_game_going_on(hall, host, pest):
    table = await start_table([host, pest])
    for _ in range(conduct.PAUSES_PER_HOUR):
        await pest.ask("pause", table=table)
        await host.ask("pause", table=table, paused=False)
    await assert_limited(pest, "pause", table=table)
    await host.ask("pause", table=table)
    await pest.ask("pause", table=table, paused=False)
    await hall.advance(HOUR_MS)
    await pest.ask("pause", table=table)


async def test_against_bots_one_may_pause_at_will(host):
    table = await create(host, TABLE)
    await host.ask("add_bot", table=table, level="easy")
    for paused in (True, False) * (conduct.PAUSES_PER_HOUR + 1):
        await host.ask("pause", table=table, paused=paused)
    assert host.views[table].public.get("paused") is None


async def test_an_undo_loop_ends_and_the_move_stands(hall, monkeypatch):
    monkeypatch.setattr(conduct, "UNDOS_IN_TEN_MINUTES", 3)
    players = [await hall.dial() for _ in range(2)]
    table = await start_table(players, "hero-realms")
    player = await mover(players, table)
    for _ in range(3):
        await player.move(table, lambda moves: moves[1])
        undo = {"table": table, "n": player.views[table].prompt["n"]}
        stored = await player.ask("undo", **undo)
    await player.move(table, lambda moves: moves[1])
    await assert_limited(player, "undo", table=table, n=player.views[table].prompt["n"])
    assert await player.ask("undo", **undo) == stored
    await player.move(table)


async def test_flapping_presence_is_announced_once_a_tick_at_most(hall, host, pest):
    table = await create(host)
    await hall.tick(2)
    before = len(host.pushes("presence"))
    for request in ("watch", "unwatch") * 20 + ("watch",):
        await pest.ask(request, table=table)
    await hall.tick(2)
    assert [push["watching"] for push in host.pushes("presence")[before:]] == [1]


async def test_a_guest_changes_name_only_so_often(pest):
    for number in range(conduct.RENAMES_PER_HOUR):
        await pest.ask("rename", name=f"Wren the {number}th")
    await assert_limited(pest, "rename", name="Another")
    await pest.ask("rename", name=f"Wren the {number}th")


async def test_one_host_runs_only_so_many_games_of_bots_alone(host):
    for _ in range(conduct.MAX_BOT_ONLY_TABLES):
        table = await create(host, TABLE, sit=False)
        for _ in range(2):
            await host.ask("add_bot", table=table, level="easy")
    await assert_limited(host, "add_bot", table=await create(host, TABLE, sit=False))
    await host.ask("add_bot", table=await create(host, TABLE), level="easy")


@pytest.fixture
def jobs(monkeypatch):
    """The workers' jobs, as (table, future). None ends until the test says so."""
    asked = []

    def run(self, kind, game, table, *work):
        asked.append((table, asyncio.get_running_loop().create_future()))
        return asked[-1][1]

    monkeypatch.setattr("wyrmhall.bots.workers.Workers.run", run)
    return asked


async def test_one_networks_hints_wait_their_turn_and_delay_no_other(hall, jobs):
    async def ask_for_a_hint(address):
        players = [await dial_from(hall, address) for _ in range(2)]
        table = await start_table(players, "hero-realms")
        player = await mover(players, table)
        return table, player, await player.send("hint", table=table)

    crowd = [await ask_for_a_hint("192.0.2.1") for _ in range(4)]
    other = await ask_for_a_hint("192.0.2.2")
    await hall.settle()
    assert [table for table, _ in jobs] == [each[0] for each in (*crowd[:2], other)]
    for _, job in jobs:
        job.set_result({})
        await hall.settle()
    assert {(await wire.reply(each))["type"] for _, wire, each in crowd} == {"ok"}


async def test_one_networks_replays_wait_their_turn(hall, host, pest, jobs):
    table = await start_table([host, pest])
    await pest.ask("resign", table=table)
    pages = asyncio.gather(*(hall.get(f"/api/tables/{table}/frames") for _ in range(5)))
    await hall.settle()
    assert len(jobs) == conduct.JOBS_AT_ONCE
    for _, job in jobs:
        job.set_result(b"{}")
        await hall.settle()
    assert {each.status_code for each in await pages} == {200}


async def test_no_rate_limits_lifts_them(hall):
    await hall.start(no_rate_limits=True)
    table, pest = await create(await hall.dial()), await hall.dial()
    for _ in range(conduct.JOINS_IN_TEN_MINUTES + 1):
        assert (await pest.ask("join", table=table))["seat"] == 1
        await pest.ask("resign", table=table)
