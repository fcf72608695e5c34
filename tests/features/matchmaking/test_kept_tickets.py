"""A person's search: it shows on all their sockets, outlasts a reload, and yields to a game."""

import pytest

from tests.support.wire import start_table
from wyrmhall.features.matchmaking.matcher import ROUND_MS
from wyrmhall.features.matchmaking.queue import KEPT_MS
from wyrmhall.features.matchmaking.tickets import TicketCancelled, TicketQueued

QUEUE = {"game": "dragonheart", "seats": 2}


@pytest.fixture
async def ada(hall):
    for _ in range(2):
        await hall.start(ping_ms=10 * KEPT_MS)
    return await hall.dial()


async def search(wire):
    await wire.ask("queue", **QUEUE, keep=True)
    return wire.pushes("ticket")[-1]["ticket"]


async def newcomer_is_matched(hall):
    wire = await hall.dial()
    await wire.ask("queue", **QUEUE)
    await hall.advance(ROUND_MS)
    return bool(wire.pushes("matched"))


async def test_it_waits_unmatched_for_its_user_and_keeps_its_place(hall, ada):
    ticket = await search(ada)
    await ada.close()
    await hall.run_for(KEPT_MS // 2)
    feed = await hall.dial()
    await feed.ask("lobby")
    assert (await feed.push("lobby"))["queues"] == []
    assert not await newcomer_is_matched(hall)

    back = await hall.dial(hall.nodes[1], token=ada.token)
    assert await back.ask("find_ticket", last=ticket["id"]) == {"ticket": ticket}
    await hall.advance(ROUND_MS)
    (matched,) = back.pushes("matched")
    assert await back.ask("find_ticket", last=ticket["id"]) == {"table": matched["table"]}


async def test_it_ends_after_a_minute_away_even_if_its_node_died(hall, ada):
    ticket = await search(ada)
    await hall.kill(hall.nodes[0])
    await hall.run_for(KEPT_MS + hall.settings.lease_ms + 1000)
    back = await hall.dial(token=ada.token)
    assert await back.ask("find_ticket", last=ticket["id"]) == {}
    assert not await newcomer_is_matched(hall)


async def test_one_that_the_cluster_forgot_meanwhile_is_called_lost(hall, ada):
    ticket = await search(ada)
    await ada.close()
    pool = hall.network.shared.pool("tickets", None)
    await pool.drop(await pool.all())
    back = await hall.dial(token=ada.token)
    assert await back.ask("find_ticket", last=ticket["id"]) == {"lost": True}


@pytest.mark.parametrize("lost", [(), (TicketQueued, TicketCancelled)], ids=["heard", "lost"])
async def test_every_socket_hears_of_it_once_and_any_can_cancel_it(hall, ada, lost):
    phone = await hall.dial(hall.nodes[1], token=ada.token)
    hall.network.loses = lambda message: type(message) in lost
    ticket = await search(ada)
    await hall.tick(2)
    await phone.ask("unqueue")
    await hall.tick(2)
    for wire in (ada, phone):
        assert wire.pushes("ticket") == [{"type": "ticket", "ticket": ticket}]
        (ended,) = wire.pushes("ticket_ended")
        assert (ended["ticket"], ended["reason"]) == (ticket["id"], "cancelled")


@pytest.mark.parametrize("delay_ms", [0, 30_000])
async def test_starting_a_game_ends_it(hall, ada, delay_ms):
    await search(ada)
    await start_table([await hall.dial(), ada], delay_ms=delay_ms)
    assert not await newcomer_is_matched(hall)
    assert [push["reason"] for push in ada.pushes("ticket_ended")] == ["playing"]


@pytest.mark.parametrize("delay_ms", [0, 30_000])
async def test_so_does_a_friend_who_fills_a_table_though_waiting_does_not(hall, ada, delay_ms):
    table = (await ada.ask("create", **QUEUE, delay_ms=delay_ms))["table"]
    await search(ada)
    await ada.ask("create", **QUEUE, delay_ms=delay_ms)
    await hall.tick()
    assert not ada.pushes("ticket_ended")
    await (await hall.dial()).ask("join", table=table)
    await hall.tick()
    assert ada.pushes("ticket_ended", reason="playing")


async def test_a_game_that_was_running_already_does_not(hall, ada):
    await start_table([await hall.dial(), ada])
    await search(ada)
    assert await newcomer_is_matched(hall)


async def test_a_program_may_play_and_wait_at_once(hall, ada):
    await ada.ask("queue", **QUEUE)
    await start_table([await hall.dial(), ada])
    await hall.tick()
    assert await newcomer_is_matched(hall)
