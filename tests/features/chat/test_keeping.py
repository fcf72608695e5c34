"""A line is stored once, before it is told, and for a stated time."""

from sqlalchemy import select

from tests.features.chat.kit import duel, heard, history, say, watcher
from wyrmhall.features.chat import feature, reader
from wyrmhall.features.chat.expiry import KEPT_MS
from wyrmhall.features.chat.schema import chats, lines
from wyrmhall.features.moderation.feature import ModerationFeature
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS


async def kept(hall):
    return await hall.nodes[0].store.fetch_column(select(lines.c.text).order_by(lines.c.id))


async def wait_days(hall, days):
    for _ in range(days):
        await hall.advance(DAY_MS)
        await hall.tick(2)


async def test_chat_outlives_its_node_and_is_neither_in_the_journal_nor_pushed_again(hall):
    ada, bo, table = await duel(hall)
    journal = await hall.journal(table)
    line = await say(ada, table, "good luck")
    assert await bo.push("chat") == line
    assert await hall.journal(table) == journal
    await hall.kill(hall.nodes[0])
    back = await watcher(hall, table, token=bo.token)
    assert await back.ask("chat_history", table=table) == {"lines": [line]}
    assert heard(back) == []


async def test_a_line_that_was_not_stored_is_not_told(hall):
    ada, bo, table = await duel(hall)
    hall.disk.failing = "before"
    assert (await ada.refusal("chat", table=table, text="lost")).code == "unavailable"
    hall.disk.failing = None
    assert await history(bo, table) == heard(bo) == []


async def test_a_line_of_someone_without_a_voice_is_refused_with_the_reason(hall, monkeypatch):
    async def silenced(self, user):
        raise Refusal("forbidden", "a moderator has muted you")

    monkeypatch.setattr(ModerationFeature, "require_voice", silenced)
    ada, bo, table = await duel(hall)
    refusal = await ada.refusal("chat", table=table, text="hi", key="k")
    assert refusal.message == "a moderator has muted you"
    assert await kept(hall) == heard(bo) == []


async def test_a_line_that_was_stored_but_not_told_is_announced_when_resent(hall):
    ada, bo, table = await duel(hall)
    hall.disk.failing = "after"
    assert (await ada.refusal("chat", table=table, text="hi", key="k")).code == "unavailable"
    hall.disk.failing = None
    await say(ada, table, "hi", key="k")
    await bo.push("chat_missed", table=table)
    assert await history(bo, table) == ["hi"]


async def test_a_resent_line_is_said_once_even_at_the_rate_limit(hall):
    await hall.start(chat_per_minute=1)
    ada, bo, table = await duel(hall)
    line = await say(ada, table, "hi", key="k")
    assert await say(ada, table, "hi", key="k") == line
    await say(bo, table, "my key is my own", key="k")
    assert await history(bo, table) == heard(bo) == ["hi", "my key is my own"]


async def test_a_player_pages_back_and_a_spectator_gets_the_latest(hall, monkeypatch):
    monkeypatch.setattr(reader, "PAGE_LINES", 2)
    ada, _, table = await duel(hall)
    fan = await watcher(hall, table)
    said = [await say(ada, table, text) for text in "abc"]
    cheers = [await say(fan, table, text) for text in "xyz"]
    page = await ada.ask("chat_history", table=table)
    assert page["lines"] == said[1:]
    assert await ada.ask("chat_history", table=table, before=page["next"]) == {"lines": said[:1]}
    assert await fan.ask("chat_history", table=table) == {"lines": cheers[1:]}


async def test_a_crowd_has_one_rate_limit_which_does_not_touch_the_players(hall, monkeypatch):
    monkeypatch.setattr(feature, "SPECTATOR_LINES_PER_MINUTE", 2)
    ada, _, table = await duel(hall)
    *early, late = [await watcher(hall, table) for _ in range(3)]
    for fan in early:
        await say(fan, table, "hooray")
    assert (await late.refusal("chat", table=table, text="hooray")).code == "rate_limited"
    await say(ada, table, "thanks")


async def test_chat_stays_while_its_table_is_open_and_for_a_week_after(hall):
    week = KEPT_MS // DAY_MS
    ada, bo, table = await duel(hall)
    await say(ada, table, "good luck")
    await wait_days(hall, week + 2)
    ada = await watcher(hall, table, token=ada.token)
    await ada.ask("resign", table=table)
    await wait_days(hall, week - 1)
    await say(await watcher(hall, table, token=bo.token), table, "late")
    assert await kept(hall) == ["good luck", "late"]
    await wait_days(hall, 2)
    assert await kept(hall) == ["late"]
    await wait_days(hall, week - 1)
    assert await kept(hall) == await hall.nodes[0].store.fetch_rows(select(chats)) == []
