"""Becoming friends from a search and from a result, watching one, and their profile."""

import pytest
from playwright.async_api import expect

from tests.support.accounts import PASSWORD
from tests.support.rated import make_moves
from tests.support.wire import Wire, start_table

pytestmark = pytest.mark.asyncio(loop_scope="session")

RATED = {"rated": True, "clock": {"turn_ms": 60_000, "bank_ms": 600_000}}


async def test_someone_is_found_befriended_watched_and_looked_up(start_hall):
    hall = start_hall()
    ada = await hall.visitor("Ada", phone=True)
    own = await (await Wire.open(hall.server.ws_url)).hello(token=ada.token)
    zoe, cy = [await (await Wire.open(hall.server.ws_url)).hello(name=n) for n in ("Zo", "Cy")]
    for wire, name in ((own, "Ada"), (zoe, "Zoë Quill")):
        await wire.ask("register", name=name, password=PASSWORD)
    rated = await start_table([own, zoe], **RATED)
    await make_moves([own, zoe], rated)
    await zoe.ask("resign", table=rated)

    await ada.page.goto("/friends")
    await ada.field("Find someone by name").fill("zoe q")
    await ada.tap(ada.button("Add friend"))
    await expect(ada.region("Waiting for their answer")).to_contain_text("Zoë Quill")
    await zoe.ask("friend_accept", user="Ada")
    await cy.ask("friend_request", user="Ada")
    table = await start_table([zoe, cy])
    await expect(ada.region("Your friends")).to_contain_text("Playing Dragonheart")
    await ada.check("friends")

    await ada.tap(ada.link("Watch Zoë Quill"))
    await ada.arrives()
    await cy.ask("resign", table=table)
    menu = ada.region("Result").get_by_role("button", name="Options for Cy")
    await ada.tap(menu)
    await ada.tap(ada.button("Challenge"))
    await expect(ada.field("Play").locator(":checked")).to_have_text("Dragonheart")
    await ada.tap(ada.button("Close"))
    await ada.tap(menu)
    await ada.tap(ada.button("Accept as a friend"))
    await ada.tap(ada.button("Block"))
    await expect(ada.button("Remove friend")).to_be_hidden()
    await expect(ada.button("Unblock")).to_be_visible()
    assert (await cy.ask("list_friends"))["friends"] == []

    await ada.page.goto("/u/Zoë Quill")
    await expect(ada.region("Your record against them")).to_contain_text("You lead 1 to 0.")
    chart = ada.page.get_by_role("slider", name="Rating in Dragonheart")
    await ada.check("profile-with-record")
    await chart.press("ArrowLeft")
    await expect(ada.page.get_by_role("figure")).to_contain_text("1500 at the start")

    await ada.page.goto("/account")
    await ada.tap(ada.link("Privacy"))
    await ada.sees(ada.field("Who sees me online"))
    await ada.field("Who sees me online").select_option("Nobody")
    await zoe.ask("follow_friends")
    await zoe.until(lambda: not zoe.pushes("friends")[-1]["friends"][0]["online"])
    for wire in (own, zoe, cy):
        await wire.close()
