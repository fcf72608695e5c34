"""No crash or upgrade loses a turn's item or doubles it."""

import asyncio

import pytest
from sqlalchemy import update

from tests.features.turns.kit import (
    DAILY,
    alerts,
    ask_next,
    fall_asleep,
    inbox,
    leave,
    pass_time,
    relay_table,
)
from wyrmhall.clock import HOUR_MS
from wyrmhall.store.scheduler import RETRY_MS
from wyrmhall.tables.schema import tables
from wyrmhall.users.inbox import items
from wyrmhall_protocol.fields import DAY_MS


async def restart(hall, player, downtime_ms=0):
    """Kills every node. Returns the player's new socket."""
    for node in list(hall.nodes):
        await hall.kill(node)
    await hall.advance(downtime_ms)
    return await hall.dial(await hall.start(ping_ms=10**11), token=player.token)


async def hang(*_):
    await asyncio.Event().wait()


@pytest.mark.parametrize("clock", [DAILY, None])
@pytest.mark.parametrize("last_step", ["entry", "index"])
async def test_a_crash_after_a_move_still_tells_the_next_player_once(
    hall, pair, monkeypatch, clock, last_step
):
    ada, bo = pair
    table = await relay_table(pair, clock)
    await fall_asleep(hall, table, *pair)
    await ada.ask("watch", table=table)
    await leave(hall, table)
    owner = hall.owner(table)
    hung = (owner.tables.rows, "write_index") if last_step == "entry" else (owner.events, "deliver")
    monkeypatch.setattr(*hung, hang)
    await ada.send("move", table=table, n=ada.views[table].prompt["n"], move={"ask": [1]})
    await hall.settle()
    assert (await hall.journal(table))[-1]["kind"] == "move"

    bo = await restart(hall, bo)
    await pass_time(hall, RETRY_MS)
    for _ in range(3):
        await pass_time(hall, hall.settings.idle_ms)
    assert await inbox(bo) == await alerts(hall, bo) == ["your_turn"]
    ada = await restart(hall, ada)
    assert await inbox(ada) == []
    assert not hall.owner(table)


async def test_a_table_that_is_loaded_after_its_end_does_not_tell_of_it_again(hall, pair):
    ada, bo = pair
    table = await relay_table(pair, delay_ms=HOUR_MS)
    await leave(hall, table, bo)
    await ask_next(ada, table)
    (item,) = (await bo.ask("inbox"))["items"]
    await hall.nodes[0].store.write(lambda connection: connection.execute(items.delete()).close())
    bo = await restart(hall, bo)
    await pass_time(hall, 2 * HOUR_MS)
    assert (item["kind"], await inbox(bo)) == ("game_over", [])


async def test_a_warning_leaves_out_the_halls_downtime(hall, pair):
    table = await relay_table(pair)
    await fall_asleep(hall, table, *pair)
    ada = await restart(hall, pair[0], 2 * DAY_MS)
    await hall.tick(2)
    await pass_time(hall, 17 * HOUR_MS)
    assert await inbox(ada) == ["your_turn"]
    await pass_time(hall, HOUR_MS)
    assert await inbox(ada) == ["your_turn", "time_warning"]


async def test_a_game_that_an_older_release_put_to_sleep_is_caught_up(hall, pair, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("wyrmhall.tables.indexer.current_turns", lambda *_, **__: None)
        table = await relay_table(pair)
        await fall_asleep(hall, table, *pair)
    await hall.nodes[0].store.execute(update(tables).values(settled_seq=0))
    assert await inbox(pair[0]) == []
    entries = await hall.journal(table)

    ada = await restart(hall, pair[0])
    await pass_time(hall, hall.settings.cleanup_ms)
    await leave(hall, table)
    assert await inbox(ada) == ["your_turn"]
    await pass_time(hall, hall.settings.idle_ms)
    await pass_time(hall, hall.settings.cleanup_ms)
    assert not hall.owner(table)
    assert await hall.journal(table) == entries
