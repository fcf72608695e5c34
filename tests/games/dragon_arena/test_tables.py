"""The arena at real tables, where both seats are asked at once."""

import asyncio
import json

from tests.features.tournaments import kit as tournaments
from tests.features.turns.kit import DAILY, alerts, leave, pass_time
from tests.support.wire import play_out, start_table
from wyrmhall.match.verify import read_replay, verify

ARENA = {"game": "dragon-arena", "seats": 2}
DUEL = {"format": "duel"}
TURN_MS, BANK_MS = 10_000, 5_000


async def duel(hall, bank_ms=BANK_MS, **fields):
    players = [await hall.dial(), await hall.dial()]
    fields = {"clock": {"turn_ms": TURN_MS, "bank_ms": bank_ms}} | fields
    return *players, await start_table(players, "dragon-arena", options=DUEL, **fields)


def meekest(moves):
    return moves[0]


def fiercest(moves):
    return [move for move in moves if move["action"] not in ("soar", "swap")][-1]


async def test_whoever_chooses_last_starts_the_next_round_with_a_full_turn(hall):
    ada, bo, table = await duel(hall)
    await hall.advance(3_000)
    await ada.move(table)
    assert (await bo.view(table, lambda view: view.seq == ada.views[table].seq)).prompt["n"] == 1
    await hall.advance(9_000)
    await bo.move(table)
    clocks = bo.views[table].public["clocks"]
    assert clocks["running"] == [0, 1]
    assert [*clocks["seats"].values()] == [
        {"turn_ms": TURN_MS, "bank_ms": BANK_MS},
        {"turn_ms": TURN_MS, "bank_ms": BANK_MS - 2_000},
    ]


async def test_the_three_picks_share_one_turn(hall):
    players = [await hall.dial(), await hall.dial()]
    table = await start_table(players, "dragon-arena", clock={"turn_ms": TURN_MS, "bank_ms": 0})
    turns = []
    for _ in range(3):
        await hall.advance(1_000)
        await players[0].move(table)
        turns.append(players[0].views[table].public["clocks"]["seats"]["0"]["turn_ms"])
    assert turns == [TURN_MS - 1_000, TURN_MS - 2_000, TURN_MS]


async def test_a_timeout_guards_for_one_round_and_three_in_a_row_lose_the_seat(hall):
    ada, _, table = await duel(hall, bank_ms=0)
    for rounds in (1, 2, 3):
        assert "bot" not in ada.views[table].public["seats"]["1"]
        await ada.move(table)
        await hall.advance(TURN_MS)
        assert ada.views[table].public["board"]["sides"]["1"]["history"] == ["guard"] * rounds
    assert ada.views[table].public["seats"]["1"]["bot"] == "normal"


async def test_when_both_clocks_run_out_together_one_round_is_played(hall):
    ada, _, table = await duel(hall, bank_ms=0)
    await hall.advance(TURN_MS)
    assert ada.views[table].public["board"]["round"] == 2
    assert [entry.get("by") for entry in (await hall.journal(table))[-2:]] == ["clock", "clock"]


async def test_a_bot_chooses_without_waiting_and_two_bots_finish_a_battle(hall):
    host = await hall.dial(await hall.start(bot_pace_ms=0))
    table = (await host.ask("create", **ARENA))["table"]
    await host.ask("add_bot", table=table, level="easy")
    await host.view(table, lambda view: view.public.get("to_move") == [0])
    assert (await host.play_out(table, fiercest))["winners"]

    table = (await host.ask("create", **ARENA, sit=False))["table"]
    await host.ask("watch", table=table)
    for _ in range(2):
        await host.ask("add_bot", table=table, level="easy")
    assert (await host.view(table, lambda view: view.over)).status == "finished"


async def test_over_days_whoever_chose_last_is_told_of_the_next_round_too(hall):
    ada, bo, table = await duel(hall, clock=DAILY)
    await ada.move(table)
    for told in (1, 2):
        await leave(hall, table, bo)
        assert await alerts(hall, bo) == ["your_turn"] * told
        await bo.ask("watch", table=table)
        await bo.move(table)
        await ada.move(table)
        await pass_time(hall, 1_000)


async def test_the_queue_makes_a_rated_battle_whose_replay_verifies(hall):
    players = await tournaments.people(hall, 2, register=True)
    for player in players:
        await player.ask("queue", **ARENA)
    await hall.tick(2)
    table = (await players[0].push("matched"))["table"]
    await tournaments.sit(table, players)
    result, _ = await asyncio.gather(*(player.play_out(table, fiercest) for player in players))
    await hall.tick()
    assert (await hall.get(f"/api/tables/{table}/ratings")).json()["seats"]
    replay = (await hall.get(f"/api/tables/{table}/replay")).content
    assert json.loads(replay)["result"] == result
    assert verify(read_replay(replay)).status == "finished"


async def test_a_challenge_keeps_its_arena(hall):
    ada, bo = await tournaments.people(hall, 2, register=True)
    options = DUEL | {"arena": "peak"}
    table = (await ada.ask("challenge", user=bo.user["id"], **ARENA, options=options))["challenge"]
    await bo.ask("join", table=table)
    await ada.ask("watch", table=table)
    await hall.tick(2)
    await play_out([ada, bo], table)
    assert bo.views[table].public["board"]["arena"]["id"] == "peak"


async def test_a_tournament_asks_both_sides_at_once_and_ends(hall):
    event, _, players = await tournaments.started(hall, 2, rounds=1, **ARENA, options=DUEL)
    (table,) = tournaments.open_tables(players)
    await tournaments.sit(table, players)
    assert (await players[0].view(table, lambda view: view.prompt)).public["to_move"] == [0, 1]
    await asyncio.gather(players[0].play_out(table, fiercest), players[1].play_out(table, meekest))
    await hall.tick(2)
    assert (await tournaments.page(hall, event))["status"] == "finished"
