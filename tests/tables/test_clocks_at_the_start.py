"""Nobody loses time, or a ready check, before they can see the table."""

import asyncio

import pytest

from tests.tables.kit import (
    BANK,
    SHORT,
    charged,
    kinds,
    moves_by,
    times_out_in,
)
from wyrmhall.gateway.viewers.fanout import Fanout
from wyrmhall.tables.messages import RelayedAnswer


async def test_a_host_who_lost_their_node_before_the_start_has_time_to_come_back(hall):
    owner, other = await hall.start(), await hall.start()
    await hall.tick()
    hosts = [await hall.dial(owner) for _ in range(20)]
    tables = [await each.ask("create", game="dragonheart", seats=2, clock=BANK) for each in hosts]
    await hall.kill(owner)
    # Who begins is random, so find a table at which the host does.
    for host, table in zip(hosts, (each["table"] for each in tables), strict=True):
        guest = await hall.dial(other)
        await guest.ask("join", table=table)
        if guest.views[table].prompt is None:
            token = host.token
            break

    await hall.run_for(3000)
    host = await hall.dial(other, token=token)
    await host.ask("watch", table=table)
    await hall.advance(300)
    await host.move(table)
    assert await charged(hall, table) == 300


async def slow_join(hall, monkeypatch):
    """A table that a guest is to begin, and the event for which their snapshot waits."""
    node, gate = await hall.start(), asyncio.Event()
    watch = Fanout.watch

    async def late_watch(fanout, viewer, table, since=None):
        if viewer.user["name"] == "Late":
            await gate.wait()
        return await watch(fanout, viewer, table, since)

    monkeypatch.setattr(Fanout, "watch", late_watch)
    # Who begins is random, so find a table at which the guest does.
    while True:
        host, guest = await hall.dial(node), await hall.dial(node, name="Late")
        table = (await host.ask("create", game="dragonheart", seats=2, clock=SHORT))["table"]
        await guest.send("join", table=table)
        await hall.settle()
        if host.views[table].prompt is None:
            return guest, table, gate


@pytest.mark.parametrize("resent", [False, True])
async def test_a_clock_starts_once_its_player_has_been_shown_the_table(hall, monkeypatch, resent):
    guest, table, gate = await slow_join(hall, monkeypatch)
    if resent:
        await guest.send("join", table=table)
    await hall.run_for(2 * SHORT["turn_ms"])
    gate.set()
    await hall.settle()
    await times_out_in(hall, table, SHORT["turn_ms"])


async def test_a_player_who_sits_down_and_never_looks_holds_the_clock_once(hall, monkeypatch):
    guest, table, gate = await slow_join(hall, monkeypatch)
    await guest.close()
    await hall.run_for(hall.settings.reconnect_ms + 2 * SHORT["turn_ms"])
    assert "clock" in await moves_by(hall, table)
    gate.set()


async def test_a_player_whose_node_freezes_as_they_join_loses_no_time(hall):
    owner, frozen = await hall.start(), await hall.start()
    host, guests = await hall.dial(owner), [await hall.dial(frozen) for _ in range(2)]
    made = await host.ask("create", game="dragonheart", seats=2, sit=False, clock=SHORT)
    hall.network.loses = lambda message: type(message) is RelayedAnswer
    for guest in guests:
        await guest.send("join", table=made["table"])
    await hall.settle()
    hall.network.stall(frozen)

    await hall.run_for(3 * SHORT["turn_ms"])
    assert (await kinds(hall, made["table"])).count("join") == 2
    assert await moves_by(hall, made["table"]) == []


async def test_a_ready_check_waits_for_players_whose_node_froze_as_they_were_matched(hall):
    matcher, frozen = await hall.start(), await hall.start()
    for wire in [await hall.dial(frozen), await hall.dial(frozen)]:
        await wire.ask("queue", game="dragonheart", seats=2)
    await frozen.background.close()
    hall.network.stall(frozen)
    matcher.tables.peers.with_room = list

    await hall.run_for(hall.settings.ready_check_ms + 2000)
    (table,) = matcher.router.local.actors
    assert "abort" not in await kinds(hall, table)
