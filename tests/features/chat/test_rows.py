"""The order and the bounds of stored lines, on both databases."""

import asyncio

import pytest
from sqlalchemy import select

from tests.features.chat.kit import texts
from wyrmhall.features.chat import writer
from wyrmhall.features.chat.expiry import KEPT_MS, ChatExpiry
from wyrmhall.features.chat.reader import ChatReader
from wyrmhall.features.chat.rooms import Room
from wyrmhall.features.chat.schema import lines
from wyrmhall.features.chat.writer import ChatWriter, Draft
from wyrmhall.store.scheduler import scheduled
from wyrmhall.users.repeats import REPEAT_MS
from wyrmhall_protocol.errors import Refusal

PLAYERS = Room("players", ["a", "b"])


@pytest.fixture
async def say(rows):
    await rows.add_users("abc")
    chat = ChatWriter(rows.store, rows.clock, ChatExpiry(rows.clock, rows.timers), limited=True)

    async def say(user, text, room=PLAYERS, key=None):
        return await chat.add(Draft("t", {"id": user, "name": user.upper()}, text, key), room)

    return say


async def transcript(rows):
    return await ChatReader(rows.store).everything("t")


async def test_lines_said_at_once_get_one_order_and_a_key_counts_once(rows, say):
    said = await asyncio.gather(*(say(user, n, key=n) for n in "1122" for user in "abc"))
    new = sorted((line for line, is_new in said if is_new), key=lambda line: line["id"])
    assert len({line["id"] for line, _ in said}) == len(new) == 6
    assert await transcript(rows) == new
    assert await rows.store.fetch_column(select(scheduled.c.key)) == ["t"]


async def test_the_transcript_has_every_room_and_says_whose_each_line_is(rows, say):
    await say("c", "stands", Room("spectators"))
    await say("a", "plan", Room("team", ["a"], team=1))
    await say("b", "hello")
    assert [(x["room"], x.get("team"), x["user"]["id"]) for x in await transcript(rows)] == [
        ("spectators", None, "c"),
        ("team", 1, "a"),
        ("players", None, "b"),
    ]
    page = await ChatReader(rows.store).page("t", "b", seated=True, before=None)
    assert texts(page["lines"]) == ["hello"]


async def test_a_flood_pushes_out_nothing_until_there_has_been_time_to_report(
    rows, say, monkeypatch
):
    monkeypatch.setattr(writer, "LINES_PER_PERSON", 3)
    await say("b", "hello")
    await say("a", "an insult")
    flood = await asyncio.gather(*(say("a", text) for text in "vwxyz"), return_exceptions=True)
    refusals = [each.message for each in flood if isinstance(each, Refusal)]
    assert refusals == ["the limit is 3 lines in one chat in 7 days"] * 3
    await say("b", "stop it")
    before = texts(await transcript(rows))
    assert before[:2] == ["hello", "an insult"]
    rows.clock.advance(KEPT_MS)
    await say("a", "a week later")
    assert texts(await transcript(rows)) == ["hello", *before[2:], "a week later"]


async def test_a_full_room_loses_its_oldest_line_and_the_others_lose_none(rows, say, monkeypatch):
    monkeypatch.setattr(writer, "LINES_PER_ROOM", 2)
    await say("a", "hello")
    for text in "xyz":
        await say("c", text, Room("spectators"))
    assert texts(await transcript(rows)) == ["hello", "y", "z"]


async def test_the_same_line_is_refused_the_fourth_time_in_two_minutes(rows, say):
    for text in ("hurry up", "now", "HURRY UP", "hurry  up"):
        await say("a", text)
    with pytest.raises(Refusal, match="you have just said that 3 times"):
        await say("a", "Hurry up")
    await say("b", "hurry up")
    rows.clock.advance(REPEAT_MS)
    await say("a", "hurry up")


async def test_an_account_takes_its_lines_with_it_and_leaves_no_id_in_others(rows, say):
    await rows.add_users(["the-leaver"])
    room = Room("players", ["a", "the-leaver"])
    await say("a", "hello", room)
    await say("the-leaver", "bye", room)
    await rows.users.delete("the-leaver")
    (row,) = await rows.store.fetch_rows(select(lines))
    assert "the-leaver" not in str(row)
    with pytest.raises(Refusal, match="deleted"):
        await say("the-leaver", "boo", room)
