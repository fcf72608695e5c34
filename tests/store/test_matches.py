"""The journal, its index, tickets and ratings, on both databases."""

import asyncio

import pytest

from tests.store.rows import add_table, add_users, finish, index
from wyrmhall.background import now_ms
from wyrmhall.store.matches import TicketSpent
from wyrmhall_protocol.errors import Refusal


async def test_a_journal_comes_back_byte_for_byte_and_in_order(store):
    number = (await add_table(store, "a")).number
    entries = [b"\0\xff'%s", "é🐉".encode(), *(b"%d" % seq for seq in range(4, 13))]
    for seq, entry in enumerate(entries, 2):
        assert await store.matches.append((number, seq, entry, False)) == set()
    assert (await store.matches.load("a")).entries == [b"first", *entries]
    assert await store.matches.load("nowhere") is None


@pytest.mark.parametrize("rows", [0, 450], ids=["one statement", "several"])
async def test_a_lost_key_fails_only_its_own_table(store, rows):
    a, b, c = [(await add_table(store, table)).number for table in "abc"]
    await store.matches.append((b, 2, b"winner", False))
    others = range(c + 1, c + 1 + rows)
    numbers = [a, *others[:220], b, *others[220:], c]
    commits = {store.matches.append((number, 2, b"late", False)) for number in numbers}
    assert [await commit for commit in commits] == [{b}]
    journals = [(await store.matches.load(table)).entries[1:] for table in "abc"]
    assert journals == [[b"late"], [b"winner"], [b"late"]]


async def test_a_write_that_breaks_a_constraint_fails_alone_and_whole(store):
    await add_users(store, "a")
    number = (await add_table(store, "t")).number
    clash = store.users.add_guest({"id": "b", "name": "B"}, "b", "token-a")
    move = store.matches.append((number, 2, b"move", False))
    refusal, lost, _ = await asyncio.gather(
        clash, move, add_users(store, "c"), return_exceptions=True
    )
    assert isinstance(refusal, Refusal) and lost == set()
    assert await store.users.by_id("b") is None and await store.users.by_id("c")
    assert await store.healthy()


async def test_one_key_makes_one_table(store):
    made = await asyncio.gather(*(add_table(store, table, key="k") for table in "abcdef"))
    (table,) = {record.id for record in made}
    assert (await store.matches.with_key("k")).id == table
    assert [each for each in "abcdef" if await store.matches.load(each)] == [table]


async def test_a_table_is_due_at_its_time_or_when_its_index_is_behind(store):
    record = await add_table(store, "a", wake_at=100)
    assert await store.matches.due(99) == []
    assert await store.matches.due(100) == [("a", "game", 1)]
    await store.matches.append((record.number, 2, b"move", False))
    assert await store.matches.due(0) == []
    await store.matches.append((record.number, 3, b"end", True))
    assert await store.matches.due(0) == [("a", "game", 1)]
    await store.matches.reindex(record.number, index("a", 3, wake_at=None))
    assert await store.matches.due(now_ms()) == []


async def test_an_index_neither_goes_back_nor_reopens(store):
    number = (await add_table(store, "t", users="a")).number
    await store.matches.reindex(number, index("t", 5, users="ab"))
    await store.matches.reindex(number, index("t", 4, "waiting", users="a"))
    assert await store.listings.active("b") == ["t"]
    await store.matches.reindex(number, index("t", 6, "finished", "ab", None))
    await store.matches.reindex(number, index("t", 6, users="ab"))
    assert (await store.listings.one("t"))["status"] == "finished"
    assert await store.listings.active("b") == []


async def test_racing_closes_rate_each_table_once(store):
    await add_users(store, "ab")
    records = [await add_table(store, table, users="ab") for table in "stuvw"]
    sides = ["ab", "ba", "ab", "ab", "ab"]
    closes = list(zip(records, sides, strict=True)) * 3
    await asyncio.gather(*(finish(store, record, *side) for record, side in closes))
    for user in "ab":
        skill = (await store.ratings.of(user))["game"]
        history, _ = await store.listings.history(user, 9, game=None, after=None, private=False)
        assert skill.games == len(history) == 5
        assert skill.rating == 1500 + sum(each["rating_change"] for each in history)


async def test_a_leaderboard_leaves_out_the_banned_and_the_deleted(store):
    await add_users(store, "abc")
    first, second = [await add_table(store, table) for table in "st"]
    await finish(store, first, "b", "a")
    await store.users.delete(["c"])
    await finish(store, second, "c", "a")
    assert [row["user"]["id"] for row in await store.ratings.leaders("game", 9)] == ["b", "a"]
    await store.users.set_banned(["b"], True)
    assert [row["user"]["id"] for row in await store.ratings.leaders("game", 9)] == ["a"]
    assert await store.ratings.of("c") == {}


async def test_a_ticket_leads_to_one_table_or_to_none(store):
    await add_table(store, "s", spending=[("y", b"Y"), ("x", b"X")])
    assert await store.tickets.cancel("x") == ("s", 1)
    assert await store.tickets.cancel("gone") is None
    for spent in ("x", "gone"):
        with pytest.raises(TicketSpent):
            await add_table(store, "t", spending=[("free", b""), (spent, b"")])
    fates = await store.tickets.spent(["x", "y", "gone", "free"])
    assert fates == {"x": ("s", 1), "y": ("s", 0), "gone": None}
    assert sorted(await store.tickets.of_table("s")) == [b"X", b"Y"]
    assert await store.matches.load("t") is None
    await store.tickets.forget(now_ms() + 1)
    assert await store.tickets.spent(["x", "gone"]) == {}


async def test_a_cancel_and_a_match_that_race_have_one_winner(store):
    for number in map(str, range(10)):
        racers = [add_table(store, number, spending=[(number, b"")]), store.tickets.cancel(number)]
        order = -1 if int(number) % 2 else 1
        made, place = (await asyncio.gather(*racers[::order], return_exceptions=True))[::order]
        assert place == (None if isinstance(made, TicketSpent) else (made.id, 0))


async def test_lists_are_paged_newest_first_and_hide_private_tables(store):
    for table in "abc":
        await add_table(store, table, users="u")
    await add_table(store, "hidden", users="uv", private=True)
    await add_table(store, "other", game="other", status="waiting")

    async def ids(*arguments, **filters):
        listings, cursor = await store.listings.page(*arguments, **filters)
        return [each["id"] for each in listings], cursor

    first, cursor = await ids(["playing"], 2)
    assert (first, await ids(["playing"], 2, after=cursor)) == (["c", "b"], (["a"], None))
    assert await ids(["playing", "waiting"], 9, game="other") == (["other"], None)
    assert (await ids(["playing"], 1, private=True))[0] == ["hidden"]
    assert await store.listings.featured("game") == "c"
    await add_table(store, "newer", users="uv")
    assert await store.listings.featured("game") == "c"
