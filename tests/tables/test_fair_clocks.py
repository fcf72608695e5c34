"""Nobody loses time through a fault of ours, and nobody stalls a game by blaming one."""

import dataclasses

import pytest

from tests.support.wire import mover
from tests.tables.kit import (
    BANK,
    CLOCK,
    SHORT,
    a_move,
    charged,
    moves_by,
    table_from_afar,
    table_of_two,
    times_out_in,
)
from wyrmhall.clock import HOUR_MS
from wyrmhall.tables.messages import RelayedOrder
from wyrmhall.tables.peers import SILENT_MS
from wyrmhall.tables.stopwatch import RESEND_MS


async def from_afar(hall, clock):
    """The player to move and their table, with the node that runs it and the one they are on."""
    owner, other = await hall.start(), await hall.start()
    await hall.tick()
    players, table = await table_from_afar(hall, owner, other, clock=clock)
    return await mover(players, table), table, owner, other


async def test_a_slow_commit_is_not_charged_to_the_next_player(hall):
    first, second, table = await table_of_two(hall, clock=BANK)
    hall.disk.hold()
    await first.send("move", **a_move(first, table))
    await hall.advance(1500)
    hall.disk.release()
    await hall.advance(300)

    await (await mover([first, second], table)).move(table)
    assert await charged(hall, table) == 300


async def test_a_deploy_keeps_the_time_spent_and_waits_for_the_player(hall):
    first, _, table = await table_of_two(hall, clock=CLOCK)
    await hall.advance(4000)
    await hall.stop(hall.nodes[0])
    await hall.advance(HOUR_MS)

    await hall.start()
    await hall.run_for(hall.settings.reconnect_ms - 1000)
    back = await hall.dial(token=first.token)
    await back.ask("watch", table=table)
    await hall.settle()
    assert back.views[table].public["clocks"]["at"] == hall.clock.now()
    await times_out_in(hall, table, 6000)


async def test_a_player_who_does_not_return_is_waited_for_only_so_long(hall):
    *_, table = await table_of_two(hall, clock=CLOCK)
    await hall.kill(hall.nodes[0])
    await hall.start()
    await hall.run_for(hall.settings.reconnect_ms)
    await times_out_in(hall, table, CLOCK["turn_ms"])


@pytest.mark.parametrize("crowded", [0, 1], ids=["here", "elsewhere"])
async def test_a_player_is_waited_for_while_a_crowd_is_let_in(hall, crowded):
    *_, table = await table_of_two(hall, clock=SHORT)
    await hall.kill(hall.nodes[0])
    nodes = [await hall.start(), await hall.start()]
    for _ in range(2 * hall.settings.reconnect_ms // 1000):
        nodes[crowded].health.saw_crowd()
        await hall.run_for(1000)
    assert await moves_by(hall, table) == []


async def test_a_player_who_leaves_a_healthy_node_is_not_waited_for(hall):
    player, table, *_ = await from_afar(hall, SHORT)
    await player.close()
    await times_out_in(hall, table, SHORT["turn_ms"])


async def test_a_player_on_a_frozen_node_loses_no_time(hall):
    player, table, _, frozen = await from_afar(hall, SHORT)
    await hall.tick()
    hall.network.stall(frozen)
    await hall.run_for(34_000)
    hall.network.resume(frozen)
    await hall.settle()

    await player.ask("move", **a_move(player, table))
    assert await moves_by(hall, table) == [None]
    assert await charged(hall, table) == hall.settings.tick_ms


@pytest.mark.parametrize("to_the_owner", [True, False])
async def test_a_player_who_leaves_a_frozen_node_before_it_is_silent_loses_no_time(
    hall, to_the_owner
):
    player, table, owner, frozen = await from_afar(hall, BANK)
    refuge = owner if to_the_owner else await hall.start()
    await hall.tick()
    hall.network.stall(frozen)
    await hall.run_for(SILENT_MS)

    back = await hall.dial(refuge, token=player.token)
    await back.ask("watch", table=table)
    await hall.advance(200)
    await back.move(table)
    assert await charged(hall, table) == hall.settings.tick_ms + 200


async def test_a_player_who_leaves_a_dead_node_within_a_tick_loses_no_time(hall):
    player, table, owner, dead = await from_afar(hall, BANK)
    await hall.tick()
    await hall.kill(dead)
    await hall.advance(400)

    back = await hall.dial(owner, token=player.token)
    await back.ask("watch", table=table)
    await back.move(table)
    assert await charged(hall, table) == hall.settings.tick_ms


async def test_going_from_one_healthy_node_to_another_gains_no_time(hall):
    player, table, owner, _ = await from_afar(hall, SHORT)
    sockets = [player, await hall.dial(owner, token=player.token)]
    for turn in range(SHORT["turn_ms"] // 250):
        assert await moves_by(hall, table) == []
        await sockets[turn % 2].ask("watch", table=table)
        await hall.advance(250)
    assert await moves_by(hall, table) == ["clock"]


async def test_a_move_that_was_sent_in_time_counts_although_its_node_was_slow(hall):
    player, table, _, slow = await from_afar(hall, SHORT)
    await hall.advance(SHORT["turn_ms"] - 100)
    hall.network.stall(slow)
    sent = await player.send("move", **a_move(player, table))
    await hall.advance(400)
    hall.network.resume(slow)

    assert (await player.reply(sent))["type"] == "ok"
    assert await moves_by(hall, table) == [None]


async def test_a_move_that_redis_lost_can_be_sent_again_in_time(hall):
    hall.settings = dataclasses.replace(hall.settings, store_timeout_ms=4000)
    player, table, _, other = await from_afar(hall, SHORT)
    move = a_move(player, table)
    await hall.advance(SHORT["turn_ms"] - 100)
    hall.network.loses = lambda message: type(message) is RelayedOrder
    sent = await player.send("move", **move)
    await hall.settle()
    hall.network.loses, other.cluster.lapses = lambda message: False, 1

    await hall.run_for(hall.settings.store_timeout_ms + 500)
    assert (await player.reply(sent))["code"] == "unavailable"
    await hall.run_for(RESEND_MS - 1000)
    await player.ask("move", **move)
    assert await moves_by(hall, table) == [None]


async def test_the_way_between_two_nodes_is_not_charged(hall):
    player, table, _, slow = await from_afar(hall, BANK)
    hall.network.stall(slow)
    await hall.tick()
    await hall.advance(400)
    hall.network.resume(slow)
    await hall.settle()

    await player.move(table)
    assert await charged(hall, table) == hall.settings.tick_ms


async def test_a_node_that_stays_frozen_holds_a_clock_only_so_long(hall):
    hall.settings = dataclasses.replace(hall.settings, reconnect_ms=2000, hung_ms=8000)
    _, table, _, frozen = await from_afar(hall, SHORT)
    hall.network.stall(frozen)
    await hall.run_for(8000 + SHORT["turn_ms"])
    assert await moves_by(hall, table) == []
    await hall.run_for(2000)
    assert await moves_by(hall, table) == ["clock"]


async def test_players_who_share_a_frozen_node_with_their_table_are_waited_for(hall):
    frozen, other = await hall.start(), await hall.start()
    *_, table = await table_of_two(hall, clock=SHORT)
    other.cluster.hung = frozenset([frozen.cluster.node])
    await hall.kill(frozen)

    await hall.run_for(3 * hall.settings.reconnect_ms)
    assert hall.owner(table) is other
    assert await charged(hall, table) == 0
    other.cluster.hung = frozenset()
    await hall.run_for(hall.settings.reconnect_ms + SHORT["turn_ms"])
    assert await moves_by(hall, table) == ["clock"]


async def test_a_second_fault_does_not_charge_the_first(hall):
    player, table, _, flapping = await from_afar(hall, SHORT)
    for _ in range(3):
        flapping.cluster.disconnect()
        await hall.run_for(1500)
        flapping.cluster.rejoin()
        await hall.run_for(1500)
    await player.ask("move", **a_move(player, table))
    assert await charged(hall, table) == 0


async def test_a_move_that_a_stopping_node_refused_is_not_timed_out(hall):
    player, table, owner, stopping = await from_afar(hall, SHORT)
    move = a_move(player, table)
    await hall.advance(SHORT["turn_ms"] - 100)
    stopping.health.stopping = True
    assert (await player.refusal("move", **move)).code == "unavailable"
    await hall.run_for(2000)

    await (await hall.dial(owner, token=player.token)).ask("move", **move)
    assert await moves_by(hall, table) == [None]
