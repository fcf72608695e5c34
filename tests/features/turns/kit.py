from tests.support.wire import start_table
from wyrmhall_protocol.fields import DAY_MS

DAILY = {"turn_ms": DAY_MS, "bank_ms": 0}
NOTICE_TICKS = 7
"""Enough for a table to be sure that someone has gone."""


async def relay_table(players, clock=DAILY, **fields):
    return await start_table(players, "relay", clock=clock, **fields)


async def ask_next(player, table, *seats):
    await player.move(table, lambda _: {"ask": list(seats)})


async def leave(hall, table, *players):
    for player in players:
        await player.ask("unwatch", table=table)
    await hall.tick(NOTICE_TICKS)


async def fall_asleep(hall, table, *players):
    await leave(hall, table, *players)
    await until_asleep(hall, table)


async def until_asleep(hall, table):
    """Another node's sweep may wake a table once more, if it looks just as that falls asleep."""
    for _ in range(5):
        await pass_time(hall, hall.settings.idle_ms)
        if not hall.owner(table):
            return
    raise AssertionError("the table stays awake")


async def pass_time(hall, ms):
    await hall.advance(ms)
    await hall.tick(2)


async def inbox(player):
    """The kinds of the items, oldest first."""
    return [item["kind"] for item in reversed((await player.ask("inbox"))["items"])]


async def alerts(hall, player):
    """The kinds of all the unread items that have been pushed."""
    await hall.settle()
    pushed = (push["item"] for push in player.pushes("inbox_item"))
    return [item["kind"] for item in pushed if not item["read"]]


async def turns_at(player, table):
    (listing,) = [each for each in (await player.ask("my_tables"))["tables"] if each["id"] == table]
    return listing.get("turns")
