"""The bell, its toast and the inbox page."""

import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

LONG_NAME = "W" * 32


async def test_items_ring_the_bell_are_read_and_lead_to_their_tables(hall):
    ada, bo = await hall.visitor("Ada", phone=True), await hall.visitor(LONG_NAME)
    async with ada.remote() as remote:
        reserved = {"1": remote.welcome["user"]["id"]}
    toast = ada.page.locator(".inbox-toast")

    async def reserve():
        return (await bo.ask("create", game="dragonheart", seats=2, reserved=reserved))["table"]

    await ada.page.goto("/inbox")
    await expect(ada.page.get_by_text("Nothing is waiting for you.")).to_be_visible()
    await ada.tap(ada.link("Wyrmhall"))
    table = await reserve()
    await expect(ada.page).to_have_title("(1) Wyrmhall")
    await ada.sees(ada.link("Inbox, 1 unread"))
    await ada.tap(toast.get_by_role("link"))
    await expect(ada.link("Inbox")).to_be_visible()
    await ada.ask("join", table=table)
    await ada.open(table)

    await reserve()
    await expect(ada.page).to_have_title(re.compile(r"^\(1\) "))
    assert not await toast.count(), "a toast interrupted a game"
    await bo.ask("resign", table=table)
    await bo.ask("rematch", table=table)
    await ada.page.goto("/")
    await ada.tap(ada.link("Inbox, 2 unread"))
    await expect(ada.page).to_have_title("Inbox · Wyrmhall")
    rows = ada.region("Waiting for you").get_by_role("listitem")
    await expect(rows.get_by_text("new", exact=True)).to_have_count(2)
    await ada.check("inbox")
    await ada.tap(rows.get_by_role("button", name="Dismiss"))
    await expect(rows).to_have_count(1)
    await ada.tap(ada.button("Accept"))
    await ada.arrives()
