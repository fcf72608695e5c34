"""Each viewer of a table gets every seq in order, or else a snapshot. `Wire` checks the order."""

from tests.support.wire import mover, start_table
from wyrmhall.background import SLICE


async def table_of_two(hall, **fields):
    players = [await hall.dial(), await hall.dial()]
    return players, await start_table(players, **fields)


async def spectator_of(hall, table, node=None):
    wire = await hall.dial(node)
    await wire.ask("watch", table=table)
    return wire


async def play(hall, players, table, moves):
    for _ in range(moves):
        await (await mover(players, table)).move(table)
    await hall.settle()


async def test_only_a_seat_is_sent_its_hand_and_its_prompt(hall):
    players, table = await table_of_two(hall)
    spectator = await spectator_of(hall, table)
    await play(hall, players, table, 4)

    (snapshot,), patches = spectator.pushes("snapshot"), spectator.pushes("patch")
    assert (snapshot["seat"], snapshot["private"], snapshot["prompt"]) == (None, None, None)
    assert [{"private", "prompt"} & patch.keys() for patch in patches] == [set()] * 4
    for player in players:
        assert player.views[table].public == spectator.views[table].public
        assert player.views[table].private


async def test_a_crowd_of_several_slices_gets_every_patch_in_order(hall):
    await hall.start(no_rate_limits=True)
    players, table = await table_of_two(hall)
    first = await spectator_of(hall, table)
    crowd = [await hall.dial(token=first.token) for _ in range(2 * SLICE)]
    for wire in crowd:
        await wire.ask("watch", table=table)

    await play(hall, players, table, 3)

    assert {(len(w.pushes("snapshot")), len(w.pushes("patch"))) for w in [first, *crowd]} == {
        (1, 3)
    }


async def test_a_slow_reader_skips_to_a_snapshot_and_holds_nobody_up(hall):
    await hall.start(max_buffer_bytes=1000)
    players, table = await table_of_two(hall)
    slow, quick = await spectator_of(hall, table), await spectator_of(hall, table)

    slow.socket.stop_reading()
    await play(hall, players, table, 12)
    assert len(quick.pushes("patch")) == 12
    slow.socket.read_again()
    await hall.settle()

    assert len(slow.pushes("patch")) < 12
    assert len(slow.pushes("snapshot")) == 2
    assert slow.views[table] == quick.views[table]
    await play(hall, players, table, 1)
    assert slow.pushes("patch")[-1] == quick.pushes("patch")[-1]


async def test_a_reader_that_stays_behind_is_cut_off(hall):
    await hall.start(max_buffer_bytes=1000)
    players, table = await table_of_two(hall)
    slow = await spectator_of(hall, table)
    slow.socket.stop_reading()
    await play(hall, players, table, 12)

    await hall.advance(hall.settings.stall_ms - hall.settings.tick_ms)
    assert slow.socket.close_code is None
    await hall.tick()
    assert slow.socket.close_code == 1006


async def test_a_viewer_who_has_stopped_watching_is_sent_nothing_more(hall):
    players, table = await table_of_two(hall)
    spectator = await spectator_of(hall, table)
    await spectator.ask("unwatch", table=table)
    heard = len(spectator.received)

    await play(hall, players, table, 2)
    await hall.tick(2)

    assert len(spectator.received) == heard


async def test_a_player_who_is_removed_sees_no_hand_from_then_on(hall):
    host, removed, next_in = [await hall.dial() for _ in range(3)]
    table = (await host.ask("create", game="dragonheart", seats=2, ready_check=True))["table"]
    seat = (await removed.ask("join", table=table))["seat"]
    await host.ask("kick", table=table, seat=seat)
    await next_in.ask("join", table=table)
    for player in (host, next_in):
        await player.ask("ready", table=table)
    await hall.settle()

    view = removed.views[table]
    assert (view.status, view.seat, view.private) == ("playing", None, None)


async def test_presence_adds_up_over_nodes_and_drops_with_a_dead_one(hall):
    (player, _), table = await table_of_two(hall)
    other = await hall.start()
    await spectator_of(hall, table)
    await spectator_of(hall, table, other)

    def present():
        latest = player.pushes("presence")[-1]
        return latest["connected"], latest["watching"]

    await hall.tick(2)
    assert present() == ([0, 1], 2)
    await hall.kill(other)
    await hall.tick()
    assert present() == ([0, 1], 1)
