"""Blocking someone from the account page, and the wait after dodged ready checks."""

import pytest
from playwright.async_api import expect

from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="session")

TABLE = {"game": "dragonheart", "seats": 2}


async def test_a_block_lasts_until_it_is_undone_and_a_dodger_sees_their_wait(start_hall):
    hall = start_hall(limits=True)
    ada, pest = await hall.visitor("Ada"), await hall.visitor("Pest")
    await pest.ask("register", name="Gadfly", password="correct horse")
    table = (await ada.ask("create", **TABLE))["table"]

    await ada.page.goto("/account")
    await ada.field("Player to block").fill("gadfly")
    await ada.button("Block").click()
    await expect(ada.button("Unblock Gadfly")).to_be_visible()
    await ada.page.reload()
    await expect(ada.button("Unblock Gadfly")).to_be_visible()
    await ada.check("blocked-players")
    await pest.page.goto(f"/t/{table}")
    await expect(pest.page.get_by_text("cannot play together")).to_be_visible()
    await expect(pest.button("Join this table")).to_be_hidden()
    await ada.button("Unblock Gadfly").click()
    await expect(ada.region("Blocked players")).to_contain_text("You have blocked nobody")

    await pest.page.goto("about:blank")
    dodger = await (await Wire.open(hall.server.ws_url)).hello(token=pest.token)
    for _ in range(2):
        opponent = await (await Wire.open(hall.server.ws_url)).hello()
        for wire in (opponent, dodger):
            await wire.ask("queue", **TABLE)
        await dodger.ask("resign", table=(await opponent.push("matched"))["table"])
        await opponent.push("requeued")
        await opponent.close()
    await dodger.close()
    await pest.page.goto("/")
    await pest.page.get_by_role("button", name="Quick match").first.click()
    await pest.button("Find players").click()
    await expect(pest.page.get_by_role("timer")).to_contain_text("0:")
    await pest.check("queue-wait")
