"""What `/api/matches` gives, and what it never does."""

import asyncio
import json

import pytest
from sqlalchemy import update

from tests.features.privacy.kit import finished_match, member, pass_minutes
from tests.support.accounts import PASSWORD
from tests.support.wire import start_table
from wyrmhall.features.exports import feature, order
from wyrmhall.match.verify import read_replay, verify
from wyrmhall.tables.schema import journal


async def export(hall, **query):
    """Every page's lines."""
    lines, response = [], await hall.get("/api/matches", params=query)
    while True:
        assert response.raise_for_status().headers["content-type"] == "application/jsonl"
        lines += response.content.splitlines()
        if "next" not in response.links:
            return lines
        response = await hall.get("/api/matches" + response.links["next"]["url"])


async def exported(hall, **query):
    return [json.loads(line)["table"] for line in await export(hall, **query)]


@pytest.fixture
async def players(hall):
    await hall.start(ping_ms=2**40)
    return [await member(hall, name) for name in ("Ædith", "Bo")]


async def test_a_line_is_the_replay_file_with_a_few_more_fields(hall, players):
    table = await finished_match(players)
    (line,) = await export(hall)
    assert line.isascii() and verify(read_replay(line)).created.table == table
    replay = (await hall.get(f"/api/tables/{table}/replay")).json()
    about = {"cursor": "1", "table": table, "game": "dragonheart", "rated": False}
    assert json.loads(line) == replay | about | {"ended_at": replay["entries"][-1]["at"]}


async def test_only_what_is_public_and_seen_to_be_finished_is_there(hall, players):
    await finished_match(players, private=True)
    waiting = (await players[0].ask("create", game="dragonheart", seats=2))["table"]
    await players[0].ask("resign", table=waiting)
    await start_table(players)
    delayed = await finished_match(players, delay_ms=120_000)
    await pass_minutes(hall, 1)
    assert await exported(hall) == []
    await pass_minutes(hall, 2)
    assert await exported(hall) == [delayed]


async def test_a_cursor_misses_no_match_that_began_earlier_and_ended_later(hall, players):
    slow = await start_table(players)
    await finished_match(players)
    (line,) = await export(hall)
    await players[0].ask("resign", table=slow)
    await hall.settle()
    assert await exported(hall, after=json.loads(line)["cursor"]) == [slow]


async def test_filters_hold_across_short_and_empty_pages(hall, players, monkeypatch):
    for name, value in (("MATCHES_PER_PAGE", 1), ("STEPS_PER_PAGE", 2)):
        monkeypatch.setattr(feature, name, value)
    for name in ("PLACED_AT_ONCE", "SEARCHED_AT_ONCE"):
        monkeypatch.setattr(order, name, 2)
    cy = await member(hall, "Cy")
    first = await finished_match(players, rated=True)
    await hall.advance(1000)
    noon = hall.clock.now()
    second = await finished_match([players[1], cy], game="hero-realms")
    rest = [await finished_match(players, moves=0) for _ in range(3)]
    await hall.settle()
    assert await exported(hall) == [first, second, *rest]
    assert await exported(hall, game="hero-realms") == await exported(hall, user="cy") == [second]
    assert await exported(hall, rated="true") == await exported(hall, until=noon) == [first]
    assert await exported(hall, rated="false", since=noon, user="Ædith") == rest


async def test_two_exports_at_once_agree(hall, players):
    tables = [await finished_match(players, moves=0) for _ in range(3)]
    other = order.ExportOrder((await hall.start()).store)
    *_, found = await asyncio.gather(other.place_more(), other.place_more(), exported(hall))
    assert found == tables == await exported(hall)


async def test_a_name_is_left_out_before_the_erasure_reaches_the_journal(hall, players):
    table = await finished_match(players[::-1])
    await players[1].send("delete_account", password=PASSWORD)
    await hall.tick(2)
    assert '"Bo"' in (await hall.get(f"/api/tables/{table}/replay")).text
    (early,) = await export(hall)
    assert b'"Bo"' not in early and read_replay(early).name_erased
    verify(read_replay(early))
    await pass_minutes(hall, 13)
    assert '"Bo"' not in (await hall.get(f"/api/tables/{table}/replay")).text
    assert await export(hall) == [early]


async def test_a_damaged_match_is_passed_over(hall, players):
    _, sound = [await finished_match(players) for _ in range(2)]
    first = update(journal).where(journal.c.table_number == 1)
    await hall.nodes[0].store.execute(first.values(entry=b'{"at":'))
    assert await exported(hall) == [sound]


async def test_bad_filters_and_too_many_pages_are_refused(hall, players):
    for query, status in (("game=chess", 404), ("user=Nobody", 404), ("since=today", 400)):
        assert (await hall.get(f"/api/matches?{query}")).status_code == status
    answers = [await hall.get("/api/matches") for _ in range(feature.PAGES_PER_MINUTE + 1)]
    assert [each.status_code for each in answers[-2:]] == [200, 429]
