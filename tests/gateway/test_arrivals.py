"""The pace at which a crowd is let in, and the order."""

import asyncio

import pytest

from tests.support.wire import mover, start_table
from wyrmhall.gateway import arrivals
from wyrmhall.gateway.arrivals import (
    CHECK_MS,
    FEWEST_AT_ONCE,
    HOLD_MS,
    MAX_WAIT_MS,
    MOST_AT_ONCE,
    URGENT_MS,
    Arrivals,
    Rank,
)
from wyrmhall.gateway.batcher import MAX_BATCH, Batcher
from wyrmhall.gateway.viewers.viewer import Viewer
from wyrmhall_protocol.errors import Refusal

AT_FIRST = MOST_AT_ONCE // 2


class Crowd:
    """Arrivals who keep their turns until the test ends."""

    def __init__(self, hall):
        self.hall, self.line = hall, Arrivals(hall.clock, lambda: None)
        self.served, self.refused, self.tasks = [], [], []

    async def come(self, rank, count=1):
        self.tasks += [asyncio.create_task(self._arrive(rank)) for _ in range(count)]
        await self.hall.settle()

    async def _arrive(self, rank):
        try:
            async with self.line.turn(Viewer(None, None), rank):
                self.served.append(rank)
                await asyncio.Event().wait()
        except Refusal:
            self.refused.append(rank)


@pytest.fixture
async def crowd(hall):
    crowd = Crowd(hall)
    yield crowd
    for task in crowd.tasks:
        task.cancel()


async def test_a_turn_that_ends_goes_to_the_best_rank_that_waits(hall, crowd):
    await crowd.come(Rank.OTHER, AT_FIRST)
    for rank in reversed(Rank):
        await crowd.come(rank)
    assert len(crowd.served) == AT_FIRST
    for task in crowd.tasks[: len(Rank)]:
        task.cancel()
    await hall.settle()
    assert crowd.served[AT_FIRST:] == list(Rank)


async def test_the_pace_rises_while_the_loop_keeps_up_and_falls_when_it_lags(hall, crowd):
    await crowd.come(Rank.OTHER, 100)
    await hall.advance(CHECK_MS)
    assert len(crowd.served) == AT_FIRST + 1
    newly_served = []
    for _ in range(3):
        before = len(crowd.served)
        await hall.advance(HOLD_MS + 1)
        newly_served.append(len(crowd.served) - before)
    assert newly_served == [AT_FIRST // 2, FEWEST_AT_ONCE, FEWEST_AT_ONCE]


async def test_a_long_wait_lets_in_a_returning_user_and_refuses_a_new_one(hall, crowd):
    await crowd.come(Rank.RESUMING, 100)
    await crowd.come(Rank.OTHER)
    await crowd.come(Rank.RETURNING)
    await hall.advance(URGENT_MS)
    assert (crowd.served.count(Rank.RETURNING), crowd.refused) == (1, [])
    await hall.advance(MAX_WAIT_MS - URGENT_MS)
    assert crowd.refused == [Rank.OTHER]


async def test_newcomers_who_fill_their_line_leave_room_for_players(crowd, monkeypatch):
    monkeypatch.setattr(arrivals, "MAX_WAITING", 3)
    await crowd.come(Rank.OTHER, AT_FIRST + 5)
    await crowd.come(Rank.PLAYER, 3)
    assert crowd.refused == [Rank.OTHER] * 2


async def block_the_line(hall):
    """New guests take every turn, and keep it until the disk is released."""
    hall.disk.hold()
    for _ in range(AT_FIRST):
        await (await hall.dial(hello=False)).send("hello")
    await hall.settle()


async def test_players_get_in_before_other_users_and_those_before_new_guests(hall):
    players, idle = [await hall.dial(), await hall.dial()], await hall.dial()
    await start_table(players)
    for wire in (*players, idle):
        await wire.close()
    await block_the_line(hall)
    late = [await hall.dial(hello=False) for _ in range(3)]
    for wire, token in zip(late, (None, idle.token, players[0].token), strict=True):
        await wire.send("hello", token=token)
    await hall.settle()
    assert [wire.received for wire in late] == [[], [], []]

    # A check that comes on time makes room for one more at once.
    await hall.advance(CHECK_MS)
    assert hall.nodes[0].gateway.online.users() == [players[0].user["id"], idle.user["id"]]
    hall.disk.release()
    assert [(await wire.reply(1))["type"] for wire in late] == ["ok"] * 3


async def test_a_new_watch_waits_for_a_turn_and_a_running_game_does_not(hall):
    players, spectator = [await hall.dial(), await hall.dial()], await hall.dial()
    table = await start_table(players)
    await block_the_line(hall)
    watch = await spectator.send("watch", table=table)
    await (await mover(players, table)).ask("watch", table=table)
    await hall.settle()
    assert table not in spectator.views
    hall.disk.release()
    assert (await spectator.reply(watch))["type"] == "ok"


async def test_a_client_that_gives_up_waiting_is_not_made_a_guest(hall):
    await hall.start()
    await block_the_line(hall)
    quitter = await hall.dial(hello=False)
    await quitter.send("hello")
    await hall.settle()
    quitter.socket._client.send_close(1000)
    quitter.socket._transmit()
    hall.disk.release()
    await hall.settle()
    count = "SELECT count(*) FROM users"
    assert await hall.disk.read(lambda db: db.exec_driver_sql(count).scalar()) == AT_FIRST


async def test_waiting_for_a_turn_does_not_count_as_silence(hall):
    await hall.start(hello_ms=100, tick_ms=100)
    await block_the_line(hall)
    wire = await hall.dial(hello=False)
    hello = await wire.send("hello")
    await hall.advance(200)
    hall.disk.release()
    assert (await wire.reply(hello))["type"] == "ok"


async def test_calls_at_once_share_batches_and_a_failure_fails_all_that_wait():
    sizes = []

    async def double(items):
        sizes.append(len(items))
        if None in items:
            raise Refusal("unavailable", "no")
        return [2 * item for item in items]

    batcher, items = Batcher(double), range(MAX_BATCH + 1)
    assert await asyncio.gather(*map(batcher, items)) == [2 * item for item in items]
    failed = await asyncio.gather(*map(batcher, [None, *items]), return_exceptions=True)
    assert {each.code for each in failed} == {"unavailable"}
    assert await batcher(1) == 2
    assert sizes == [MAX_BATCH, 1, MAX_BATCH, 1]
