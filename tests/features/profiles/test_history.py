"""A history is in the order of its matches' ends."""

import pytest
from sqlalchemy import insert, update

from tests.support.rows import index
from tests.support.wire import start_table
from wyrmhall.features.profiles import end_times, history
from wyrmhall.match.origin import QUEUE
from wyrmhall.tables.events import TableClosed
from wyrmhall.tables.index import Wake
from wyrmhall.tables.schema import journal, seats
from wyrmhall_protocol import entries

ENDS = {"a": 90, "b": 20, "c": 50, "d": 50, "e": 50, "f": 10, "g": 70, "h": 50}
"""In the order of their starts."""


async def finish(rows, name, at, *, by_first_release=False):
    table = await rows.add_table(name, users="u")
    last = entries.canonical(entries.Resigned(0, at=at))
    row = {"table_number": table.number, "seq": 2, "entry": last, "marked": True}
    await rows.store.execute(insert(journal).values(row))
    closing = index(name, 2, "finished", "u", Wake.NEVER)
    closing.closed = TableClosed(name, "game", QUEUE, False, True, "resigned", [], ended_at=at)
    await rows.tables.write_index(table.number, closing)
    if by_first_release:
        own = seats.c.table_number == table.number
        await rows.store.execute(update(seats).where(own).values(ended_at=None))


async def page(rows, limit, after=None):
    found = history.played_matches(rows.store, "u", limit, game=None, after=after, private=False)
    matches, cursor = await found
    return [(match["table"]["id"], match["ended_at"]) for match in matches], cursor


@pytest.mark.parametrize("older", ["", "abcdefgh", "adf"], ids=["new", "upgraded", "mixed"])
async def test_pages_follow_the_ends_and_repeat_or_skip_nothing(rows, older, monkeypatch):
    monkeypatch.setattr(end_times, "MATCHES_PER_COMMIT", 3)
    monkeypatch.setattr(history, "TABLES_SEARCHED", 3)
    for name, at in ENDS.items():
        await finish(rows, name, at, by_first_release=name in older)

    for limit in (1, 2, 3, 9):
        seen, after = await page(rows, limit)
        while after is not None:
            more, after = await page(rows, limit, after)
            seen += more
        assert seen == [(name, ENDS[name]) for name in "aghedcbf"]


async def test_a_match_that_ends_between_two_pages_shifts_neither(rows):
    for name in "abc":
        await finish(rows, name, ENDS[name])
    _, after = await page(rows, 2)
    await finish(rows, "late", 99, by_first_release=True)
    assert await page(rows, 2, after) == ([("b", 20)], None)
    assert (await page(rows, 1))[0] == [("late", 99)]


async def test_a_delayed_match_appears_late_with_the_time_at_which_it_ended(hall):
    players = [await hall.dial(), await hall.dial()]
    delayed, plain = await start_table(players, delay_ms=5000), await start_table(players)
    start = hall.clock.now()

    async def ends():
        found = (await hall.get(f"/api/users/{players[0].user['id']}/history")).json()
        return [(match["table"]["id"], match["ended_at"] - start) for match in found["matches"]]

    await players[0].ask("resign", table=plain)
    await hall.advance(1000)
    await players[0].ask("resign", table=delayed)
    await hall.advance(4999)
    assert await ends() == [(plain, 0)]
    await hall.tick()
    assert await ends() == [(delayed, 1000), (plain, 0)]
