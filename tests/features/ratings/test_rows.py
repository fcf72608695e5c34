"""Ratings as they follow from tables' closing, on both databases."""

import asyncio

import pytest

from tests.match.matches import add, started
from tests.support.rows import index
from wyrmhall.features.profiles.history import played_matches
from wyrmhall.features.ratings.feature import RatingsFeature
from wyrmhall.features.ratings.rows import RatingRows
from wyrmhall.match.origin import QUEUE
from wyrmhall.store.scheduler import RETRY_MS
from wyrmhall.tables.events import Player, TableClosed
from wyrmhall.tables.index import Wake, index_of
from wyrmhall.users.directory import users
from wyrmhall_protocol import entries


@pytest.fixture
def ratings(rows):
    for handler in RatingsFeature(rows.store).declare().events:
        rows.events.subscribe(handler)
    return RatingRows(rows.store)


async def finish(rows, table, winner, loser):
    closing = index(table.id, 9, "finished", winner + loser, Wake.NEVER)
    players = [Player(winner, team=0, rank=1), Player(loser, team=1, rank=2)]
    closing.closed = TableClosed(table.id, "game", QUEUE, True, True, "won", players)
    await rows.tables.write_index(table.number, closing)
    await rows.settle()


async def test_racing_closes_rate_each_table_once(rows, ratings):
    await rows.add_users("ab")
    tables = [await rows.add_table(table, users="ab") for table in "stuvw"]
    closes = list(zip(tables, ["ab", "ba", "ab", "ab", "ab"], strict=True)) * 3
    await asyncio.gather(*(finish(rows, table, *sides) for table, sides in closes))
    rows.clock.advance(RETRY_MS)
    await rows.run_due()
    for user in "ab":
        skill = (await ratings.skills(user))["game"]
        history, _ = await played_matches(rows.store, user, 9, game=None, after=None, private=False)
        assert skill.games == len(history) == 5
        assert skill.rating == 1500 + sum(each["rating_change"] for each in history)


@pytest.mark.parametrize("score", [0, 0.5], ids=["whole scores", "a plug-in's half points"])
async def test_whoever_resigns_first_loses_most(rows, ratings, score, monkeypatch):
    await rows.add_users(["u0", "u1", "u2"])
    table, match = await rows.add_table("t"), started("dragons-breath", 3, rated=True)
    monkeypatch.setattr(type(match.game), "scores", lambda *_: [score] * 3)
    add(match, entries.Resigned(2))
    add(match, entries.Resigned(0))

    await rows.tables.write_index(table.number, index_of(match, match, Wake.NEVER))
    await rows.settle()

    leaders = await ratings.leaders("dragons-breath", 9)
    assert [row["user"]["id"] for row in leaders] == ["u1", "u0", "u2"]


async def test_a_leaderboard_leaves_out_the_banned_and_the_deleted(rows, ratings):
    await rows.add_users("abc")
    first, second = [await rows.add_table(table) for table in "st"]
    await finish(rows, first, "b", "a")
    await rows.users.delete("c")
    await finish(rows, second, "c", "a")
    assert [row["user"]["id"] for row in await ratings.leaders("game", 9)] == ["b", "a"]
    await rows.store.execute(users.update().where(users.c.id == "b").values(banned=True))
    assert [row["user"]["id"] for row in await ratings.leaders("game", 9)] == ["a"]
    assert await ratings.skills("c") == {}
