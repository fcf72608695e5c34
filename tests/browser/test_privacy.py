import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from wyrmhall.match.verify import read_replay, verify

pytestmark = pytest.mark.asyncio(loop_scope="session")

CODE = "open sesame"


async def enter(visitor, name):
    await visitor.field("Pass code").fill(CODE)
    await visitor.field("Your name").fill(name)
    await visitor.button("Enter").click()
    await expect(visitor.field("Pass code")).to_be_hidden()
    visitor.token = json.loads(await visitor.page.evaluate("localStorage['wyrmhall.token']"))


async def downloaded(visitor, control):
    async with visitor.page.expect_download() as download:
        await control.click()
    return Path(await (await download.value).path()).read_bytes()


@pytest.mark.long
async def test_a_hall_with_a_closed_api_serves_overlays_replays_and_downloads(start_hall):
    hall = start_hall("--closed-api", pass_code=CODE)
    ada, studio = await hall.visitor(), await hall.visitor()
    await ada.page.goto("/account")
    await enter(ada, "Ada")
    table = await hall.seat("dragonheart", [ada], seats=2)

    studio.expected_errors.append("401")
    await studio.page.goto(f"/t/{table}/overlay")
    await enter(studio, "Studio")
    await studio.shows(0)
    await studio.page.goto("/tv/dragonheart/overlay")
    await expect(studio.page.locator(".overlay-bar").first).to_contain_text("Ada")
    await studio.ask("logout")
    await expect(studio.field("Pass code")).to_be_visible()

    await ada.ask("resign", table=table)
    await ada.open(table, "/replay")
    await ada.button("Share").click()
    replay = await downloaded(ada, ada.link("download the replay file"))
    assert verify(read_replay(replay)).created.table == table

    await ada.page.goto("/account")
    data = json.loads(await downloaded(ada, ada.button("Download your data")))
    assert [match["table"]["id"] for match in data["account"]["matches"]] == [table]
    await ada.check("your-data")
