"""The journal and its index, on both databases."""

import asyncio
from dataclasses import replace

import pytest

from tests.support.rows import index
from wyrmhall.ids import hashed
from wyrmhall.tables.index import Wake
from wyrmhall.tables.live import awake_matches
from wyrmhall_protocol.errors import Refusal


async def test_a_journal_comes_back_byte_for_byte_and_in_order(rows):
    number = (await rows.add_table("a")).number
    entries = [b"\0\xff'%s", "é🐉".encode(), *(b"%d" % seq for seq in range(4, 13))]
    for seq, entry in enumerate(entries, 2):
        assert await rows.tables.append((number, seq, entry, False, None)) == set()
    assert (await rows.tables.load("a")).entries == [b"first", *entries]
    assert await rows.tables.load("nowhere") is None


@pytest.mark.parametrize("count", [0, 450], ids=["one statement", "several"])
async def test_a_lost_key_fails_only_its_own_table(rows, count):
    a, b, c = [(await rows.add_table(table)).number for table in "abc"]
    await rows.tables.append((b, 2, b"winner", False, None))
    others = range(c + 1, c + 1 + count)
    numbers = [a, *others[:220], b, *others[220:], c]
    commits = {rows.tables.append((number, 2, b"late", False, None)) for number in numbers}
    assert [await commit for commit in commits] == [{b}]
    journals = [(await rows.tables.load(table)).entries[1:] for table in "abc"]
    assert journals == [[b"late"], [b"winner"], [b"late"]]


@pytest.mark.expect_errors("a database job failed")
async def test_a_write_that_breaks_a_constraint_fails_alone_and_whole(rows):
    await rows.add_users("a")
    number = (await rows.add_table("t")).number
    clash = rows.users.add_guest({"id": "b", "name": "B"}, "b", hashed("token-a"))
    move = rows.tables.append((number, 2, b"move", False, None))
    refusal, lost, _ = await asyncio.gather(
        clash, move, rows.add_table("u"), return_exceptions=True
    )
    assert isinstance(refusal, Refusal) and lost == set()
    assert await rows.directory.by_id("b") is None and await rows.tables.load("u")
    assert await rows.store.healthy()


async def test_one_key_makes_one_table(rows):
    made = await asyncio.gather(*(rows.add_table(table, key="k") for table in "abcdef"))
    (table,) = {stored.id for stored in made}
    assert (await rows.tables.with_key("k")).id == table
    assert [each for each in "abcdef" if await rows.tables.load(each)] == [table]


async def test_a_table_is_due_at_its_time_or_when_its_index_is_behind(rows):
    number, tables = (await rows.add_table("a", wake_at=100)).number, rows.tables
    assert await tables.due(99) == []
    assert await tables.due(100) == [("a", "game", 1)]
    await tables.append((number, 2, b"move", False, None))
    assert await tables.behind(0) == []
    await tables.append((number, 3, b"end", True, None))
    assert await tables.behind(0) == [("a", "game", 1)]
    await tables.write_index(number, index("a", 3, wake_at=Wake.NEVER))
    assert await tables.due(rows.clock.now()) == await tables.behind(0) == []


async def test_a_table_that_was_put_to_sleep_is_in_no_search_until_it_stirs(rows):
    number, tables = (await rows.add_table("a", wake_at=100)).number, rows.tables

    async def found():
        unsettled = [table for table, _, _ in await tables.unsettled(0)]
        assert await rows.store.fetch_column(awake_matches("game")) == unsettled
        return unsettled

    assert await found() == ["a"]
    await tables.write_index(number, replace(index("a", wake_at=100), settled=True))
    assert await found() == []
    await tables.unsettle(number)
    assert await found() == ["a"]


async def test_an_index_neither_goes_back_nor_reopens(rows):
    number, write = (await rows.add_table("t", users="a")).number, rows.tables.write_index
    await write(number, index("t", 5, users="ab"))
    await write(number, index("t", 4, "waiting", users="a"))
    assert await rows.listings.unfinished("b") == ["t"]
    await write(number, index("t", 6, "finished", "ab", Wake.NEVER))
    await write(number, index("t", 6, users="ab"))
    assert (await rows.listings.find("t"))["status"] == "finished"
    assert await rows.listings.unfinished("b") == []


async def test_lists_are_paged_newest_first_and_hide_private_tables(rows):
    for table in "abc":
        await rows.add_table(table, users="u")
    await rows.add_table("hidden", users="uv", private=True)
    await rows.add_table("other", game="other", status="waiting")

    async def ids(*arguments, **filters):
        listings, cursor = await rows.listings.page(*arguments, **filters)
        return [each["id"] for each in listings], cursor

    first, cursor = await ids(["playing"], 2)
    assert (first, await ids(["playing"], 2, after=cursor)) == (["c", "b"], (["a"], None))
    assert await ids(["playing", "waiting"], 9, game="other") == (["other"], None)
    assert (await ids(["playing"], 1, private=True))[0] == ["hidden"]


async def test_two_rows_for_one_seq_in_one_commit_are_not_both_confirmed(rows):
    number = (await rows.add_table("a")).number
    commits = {rows.tables.append((number, 2, entry, False, None)) for entry in (b"a", b"b")}
    assert await commits.pop() == {number}
    assert not commits
