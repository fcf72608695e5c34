"""`ping` tells how far each watched table has come, and no further than the viewer may know."""

import pytest

from tests.gateway.test_channels import play, spectator_of, table_of_two
from wyrmhall.match.views import Update
from wyrmhall.tables.messages import RelayedAnswer

DELAY = 60_000


async def seqs(wire):
    return (await wire.ask("ping")).get("seqs")


async def asked_while_behind(hall, wire):
    """The answer to a ping that the node reads as the socket catches up, before any snapshot."""
    ping = await wire.send("ping")
    wire.socket.read_again()
    answer = await wire.reply(ping)
    await hall.settle()
    return answer["seqs"]


async def test_each_watched_table_is_listed_until_it_is_unwatched(hall):
    (players, first), (_, second) = await table_of_two(hall), await table_of_two(hall)
    await play(hall, players, first, 3)
    wire = await spectator_of(hall, first)
    await wire.ask("watch", table=second)

    assert await seqs(wire) == {it: len(await hall.journal(it)) for it in (first, second)}
    assert await seqs(players[0]) == {first: players[0].views[first].seq}
    for table in (first, second):
        await wire.ask("unwatch", table=table)
    assert await seqs(wire) is None


@pytest.mark.parametrize("elsewhere", [False, True], ids=["one node", "two nodes"])
async def test_a_delayed_viewer_is_not_told_the_live_seq(hall, elsewhere):
    players, table = await table_of_two(hall, delay_ms=DELAY)
    node = await hall.start() if elsewhere else hall.nodes[0]
    spectator, seated = await spectator_of(hall, table, node), players[0].token
    player, spectating = await hall.dial(node, token=seated), await hall.dial(node, token=seated)
    await player.ask("watch", table=table)
    await spectating.ask("watch", table=table, view="spectator")
    shown = spectator.views[table].seq
    await play(hall, players, table, 3)
    await hall.tick()

    live = len(await hall.journal(table))
    assert await seqs(player) == {table: live}
    assert await seqs(spectator) == await seqs(spectating) == {table: shown} != {table: live}
    await hall.run_for(DELAY)
    assert await seqs(spectator) == {table: live}


@pytest.mark.parametrize("seated", [False, True], ids=["spectator", "player"])
async def test_a_slow_reader_is_told_what_it_has_not_been_sent(hall, seated):
    await hall.start(max_buffer_bytes=1000)
    players, table = await table_of_two(hall)
    slow = await hall.dial(**({"token": players[0].token} if seated else {}))
    await slow.ask("watch", table=table)
    slow.socket.stop_reading()
    await play(hall, players, table, 12)

    live = len(await hall.journal(table))
    assert await asked_while_behind(hall, slow) == {table: live}
    order = [each["type"] for each in slow.received if "seqs" in each or each.get("seq") == live]
    assert order == ["ok", "snapshot"]


async def test_a_player_removed_while_behind_is_not_told_the_live_seq(hall):
    await hall.start(max_buffer_bytes=100)
    host, removed, next_in = [await hall.dial() for _ in range(3)]
    made = await host.ask("create", game="dragonheart", seats=2, ready_check=True, delay_ms=DELAY)
    table = made["table"]
    seat = (await removed.ask("join", table=table))["seat"]
    removed.socket.stop_reading()
    await host.ask("chat", table=table, text="Goodbye. " * 30)
    await host.ask("kick", table=table, seat=seat)
    await next_in.ask("join", table=table)
    for player in (host, next_in):
        await player.ask("ready", table=table)
    await play(hall, [host, next_in], table, 3)

    assert await asked_while_behind(hall, removed) == {}
    assert (await seqs(removed))[table] == removed.views[table].seq < host.views[table].seq


async def test_an_update_lost_between_nodes_shows_by_the_next_tick(hall):
    players, table = await table_of_two(hall)
    far = await spectator_of(hall, table, await hall.start())
    hall.network.loses = lambda message: isinstance(message, Update | RelayedAnswer)
    await play(hall, players, table, 1)
    await hall.tick()

    assert (await seqs(far))[table] == len(await hall.journal(table)) > far.views[table].seq


@pytest.mark.expect_errors("the database is unavailable")
async def test_a_node_that_has_lost_the_table_does_not_vouch_for_it(hall):
    _, table = await table_of_two(hall)
    far = await spectator_of(hall, table, await hall.start())
    await hall.kill(hall.owner(table))
    hall.disk.hold()
    await hall.run_for(hall.settings.lease_ms + 2 * hall.settings.tick_ms)

    assert await seqs(far) == {}
    hall.disk.release()
