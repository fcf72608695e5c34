"""Ratings as they follow from tables' closing, on both databases."""

import asyncio

import pytest
from sqlalchemy import select, update

from tests.features.ratings.kit import Ratings
from tests.match.matches import add, started
from wyrmhall.features.ratings.meetings import WEEK_MS, meetings
from wyrmhall.features.ratings.rows import ratings as rating_rows
from wyrmhall.store.scheduler import RETRY_MS
from wyrmhall.tables.index import Wake, index_of
from wyrmhall.users.directory import users
from wyrmhall_protocol import entries


@pytest.fixture
def ratings(rows):
    return Ratings(rows)


async def test_racing_closes_rate_each_table_once(rows, ratings):
    await rows.add_users("ab")
    tables = [await rows.add_table(table, users="ab") for table in "stuv"]
    closes = list(zip(tables, ["ab", "ba", "ab", "ba"], strict=True)) * 3
    await asyncio.gather(*(ratings.close(table, order) for table, order in closes))
    rows.clock.advance(RETRY_MS)
    await rows.run_due()
    for user in "ab":
        skill, changes = await ratings.skill(user), await ratings.outcomes(user)
        assert skill.games == len(changes) == 4
        assert skill.rating == 1500 + sum(changes)


@pytest.mark.parametrize("score", [0, 0.5], ids=["whole scores", "a plug-in's half points"])
async def test_whoever_resigns_first_loses_most(rows, ratings, score, monkeypatch):
    await rows.add_users(["u0", "u1", "u2"])
    table, match = await rows.add_table("t"), started("dragons-breath", 3, rated=True)
    monkeypatch.setattr(type(match.game), "scores", lambda *_: [score] * 3)
    add(match, entries.Resigned(2))
    add(match, entries.Resigned(0))
    closing = index_of(match, match, Wake.NEVER)
    for player in closing.closed.players:
        player.moves = 10

    await rows.tables.write_index(table.number, closing)
    await rows.settle()

    assert await ratings.leaders("dragons-breath") == ["u1", "u0", "u2"]


async def test_a_leaderboard_leaves_out_the_banned_and_the_deleted(rows, ratings):
    await rows.add_users("abc")
    await ratings.play("ba")
    await rows.users.delete("c")
    await ratings.play("ca")
    assert await ratings.leaders() == ["b", "a"]
    await rows.store.execute(users.update().where(users.c.id == "b").values(banned=True))
    assert await ratings.leaders() == ["a"]
    assert await ratings.skill("c") is None


async def test_ratings_made_by_an_older_node_reach_the_right_leaderboard(rows, ratings):
    await rows.add_users("abc")
    await rows.store.execute(update(users).where(users.c.id == "b").values(owner="c"))
    await ratings.play("ab")
    await rows.store.execute(update(rating_rows).values(bot=None))

    await rows.run_due()

    assert (await ratings.leaders(), await ratings.leaders(bots=True)) == (["a"], ["b"])


async def test_a_pair_is_damped_for_a_week_from_their_first_game(rows, ratings):
    await rows.add_users("abc")
    for order in ["ab", "ba"] * 4:
        await ratings.play(order)
        rows.clock.advance(1000)
    rows.clock.advance(WEEK_MS - 8001)
    await ratings.play("ab")
    await ratings.play("ac")
    rows.clock.advance(1)
    await ratings.play("ab")

    next_week, other_opponent, ninth, eighth, *_ = await ratings.outcomes("a")
    assert (ninth, (await ratings.skill("a")).games) == ("repeated", 10)
    assert -25 < eighth < 0
    assert min(next_week, other_opponent) > 100


async def test_meetings_are_kept_for_a_week_and_go_with_either_account(rows, ratings):
    async def kept():
        pairs = await rows.store.fetch_rows(select(meetings.c.user_id, meetings.c.other_id))
        return sorted(map("".join, pairs))

    await rows.add_users("abcd")
    await ratings.play("ab")
    rows.clock.advance(WEEK_MS)
    for order in ("ac", "ac", "cd", "ad"):
        await ratings.play(order)
    await rows.run_due()
    assert await kept() == ["ac", "ad", "cd"]
    await rows.users.delete("c")
    assert await kept() == ["ad"]
