"""What the hall's lists say of reserved, rated and delayed tables."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.remote import Remote

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUR = 3_600_000


def rows(visitor, title):
    return visitor.region(title).get_by_role("link")


async def test_a_delayed_table_is_told_truly_from_its_waiting_room_to_its_end(start_hall):
    hall = start_hall()
    ada, bo = await hall.visitor("Ada"), await hall.visitor("Bo", phone=True)
    async with bo.remote() as own, Remote.open(hall.server, name="Cy") as cy:
        await cy.ask("register", name="Cyril", password="long enough")
        await cy.ask("create", game="dragonheart", seats=2, rated=True)
        reserved = {"1": own.welcome["user"]["id"]}
        await cy.ask("create", game="dragons-breath", seats=3, reserved=reserved)
    made = await ada.ask("create", game="dragon-duel", seats=2, sit=False, delay_ms=HOUR)
    table = made["table"]
    await ada.open(table)
    await bo.page.goto("/")
    await expect(rows(bo, "Open tables")).to_contain_text(
        ["2 free seats", "Invited", "Needs account"]
    )
    await bo.screenshots("lists-open")

    await bo.ask("join", table=table)
    await expect(ada.page.get_by_role("main").get_by_text("Bo", exact=True)).to_be_visible()
    await ada.ask("add_bot", table=table)
    await expect(ada.page.get_by_role("heading", name="The game has begun")).to_be_visible()
    await ada.check("held-start")
    await expect(rows(bo, "Your games")).to_have_text([re.compile("Bo.*Normal bot.*Resume")])
    await ada.link("Wyrmhall").click()
    await expect(rows(ada, "Your games")).to_have_text([re.compile("Bo.*Normal bot.*Hosting")])
    await expect(rows(ada, "Open tables")).to_contain_text(["1 free seat", "Needs account"])
    await ada.screenshots("lists-host")

    await bo.ask("resign", table=table)
    await bo.page.reload()
    await expect(rows(bo, "Open tables")).to_have_count(2)
    await expect(bo.page.get_by_role("link", name="Normal bot")).to_have_count(0)
