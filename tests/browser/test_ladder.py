"""The page of the bots' ladder."""

from contextlib import aclosing

import pytest
from playwright.async_api import expect

from wyrmhall_client import connect

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.long
async def test_the_ladder_is_reached_from_the_leaderboards_and_keeps_up(start_hall):
    hall = start_hall()
    ada = await hall.visitor("Ada", phone=True)
    await ada.page.goto("/leaderboards/dragonheart")
    await ada.page.get_by_role("link", name="Bot ladder").click()
    rows = ada.page.get_by_role("row")
    await expect(rows).to_contain_text(["Hard house bot", "Normal house bot", "Easy house bot"])
    await expect(ada.page.get_by_text("No bot has tried the Dragonheart ladder")).to_be_visible()

    async with connect(hall.server.url) as owner:
        await owner.account.register("Owner", "long enough")
        token = (await owner.account.bot_token("<b>Wyrmling</b> mark two"))["token"]
    async with connect(hall.server.url, token=token) as bot:
        async with aclosing(bot.ladder.play("dragonheart")) as tables:
            table = await anext(tables)
        row = rows.filter(has_text="<b>Wyrmling</b>")
        await expect(row).to_contain_text("Playing", timeout=30_000)
        await ada.check("ladder")
        await row.get_by_role("link", name="Watch").click()
        await expect(ada.table).to_be_visible()
        await table.resign()
        await table.result()
    await ada.page.go_back()
    await expect(row).to_contain_text("0 won, 0 drawn, 1 lost")
