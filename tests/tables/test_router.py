"""Orders reach their table on whichever node runs it, and tables outlive their nodes."""

import asyncio

import pytest

from tests.support.wire import mover, play_out, start_table
from tests.tables.kit import kinds, table_from_afar
from wyrmhall.features.matchmaking.matcher import ROUND_MS
from wyrmhall.match.views import Update
from wyrmhall.tables.messages import RelayedAnswer, RelayedOrder
from wyrmhall.tables.rows import TableRows


@pytest.fixture
async def owner(hall):
    return await hall.start()


@pytest.fixture
async def other(hall, owner):
    return await hall.start()


async def test_a_match_is_played_through_another_node(hall, owner, other):
    players = [await hall.dial(owner), await hall.dial(other)]
    table = await start_table(players)
    assert (await play_out(players, table))["winners"]
    assert table not in other.router.local.actors


@pytest.mark.parametrize(
    ("order", "fields"),
    [("move", {"n": 1, "move": {}}), ("kick", {"seat": 7}), ("add_bot", {}), ("rematch", {})],
)
async def test_a_relayed_order_is_refused_in_the_same_words(hall, owner, other, order, fields):
    (afar, _), table = await table_from_afar(hall, owner, other)
    near = await hall.dial(owner, token=afar.token)
    refusals = [await wire.refusal(order, table=table, **fields) for wire in (near, afar)]
    assert str(refusals[0]) == str(refusals[1])
    assert refusals[0].code != "unavailable"


async def test_nodes_that_ask_for_a_table_together_agree_on_one_owner(hall, owner, other):
    _, table = await table_from_afar(hall, owner, other)
    await hall.stop(other)
    await hall.stop(owner)
    wires = [await hall.dial(await hall.start()) for _ in range(3)]

    await asyncio.gather(*(wire.ask("watch", table=table) for wire in wires))

    assert sum(table in node.router.local.actors for node in hall.nodes) == 1


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_players_carry_on_when_their_tables_node_goes(hall, owner, other, ending):
    players, table = await table_from_afar(hall, owner, other)
    _, answer = await (await mover(players, table)).move(table)

    await getattr(hall, ending)(owner)
    await hall.tick()

    assert hall.owner(table) is other
    assert (await hall.journal(table))[answer["seq"] - 1]["kind"] == "move"
    await play_out(players, table)


async def test_a_running_clock_finds_a_new_node_without_anyone_asking(hall, owner, other):
    table = await start_table(
        [await hall.dial(), await hall.dial()], clock={"turn_ms": 9000, "bank_ms": 0}
    )
    await hall.kill(owner)
    assert hall.owner(table) is other


@pytest.mark.parametrize("lost", [RelayedOrder, RelayedAnswer])
async def test_a_lost_message_ends_in_a_refusal_and_the_resent_move_counts_once(
    hall, owner, other, lost
):
    players, table = await table_from_afar(hall, owner, other)
    player = await mover(players, table)
    prompt = player.views[table].prompt
    move = {"table": table, "n": prompt["n"], "move": prompt["moves"][0]}

    hall.network.loses = lambda message: type(message) is lost
    sent = await player.send("move", **move)
    await hall.settle()
    hall.network.loses = lambda message: False
    await hall.advance(hall.settings.store_timeout_ms + 1)

    assert (await player.reply(sent))["code"] == "unavailable"
    await player.ask("move", **move)
    assert [entry["kind"] for entry in await hall.journal(table)].count("move") == 1


async def test_a_lost_last_update_is_made_up_for_at_the_next_tick(hall, owner, other):
    players, table = await table_from_afar(hall, owner, other)
    player = await mover(players, table)
    waiting = players[players[0] is player]

    hall.network.loses = lambda message: type(message) is Update
    _, answer = await player.move(table)
    await hall.settle()
    assert waiting.views[table].seq == answer["seq"] - 1

    await hall.tick()
    assert waiting.views[table].seq == answer["seq"]


async def test_a_node_that_has_lost_the_cluster_runs_no_table_until_it_is_back(hall, owner):
    players = [await hall.dial(), await hall.dial()]
    table = await start_table(players)

    owner.cluster.disconnect()
    await hall.settle()
    assert not hall.owner(table)
    assert (await players[0].refusal("pause", table=table)).code == "unavailable"

    owner.cluster.rejoin()
    await hall.tick()
    await play_out(players, table)


async def test_a_full_node_refuses_a_new_table_and_keeps_the_ones_it_has(hall):
    await hall.start(max_tables=1)
    players = [await hall.dial(), await hall.dial()]
    table = await start_table(players)
    refusal = await players[0].refusal("create", game="dragonheart", seats=2)
    assert (refusal.code, "no more tables" in refusal.message) == ("unavailable", True)
    await (await mover(players, table)).move(table)


async def test_nothing_takes_over_a_table_that_is_being_opened(hall, monkeypatch):
    stored, create = asyncio.Event(), TableRows.create

    async def slow_create(*arguments):
        table = await create(*arguments)
        await stored.wait()
        return table

    monkeypatch.setattr(TableRows, "create", slow_create)
    pair = [await hall.dial(), await hall.dial()]
    for wire in pair:
        await wire.ask("queue", game="dragonheart", seats=2)
    await hall.advance(ROUND_MS)
    await hall.run_for(2 * hall.settings.sweep_ms)
    stored.set()
    table = (await pair[0].push("matched"))["table"]
    await hall.settle()
    assert await kinds(hall, table) == ["create", "join", "join"]
