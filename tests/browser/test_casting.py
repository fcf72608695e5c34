"""A table with a caster: what its players are told, and what the caster sees."""

import pytest
from playwright.async_api import expect

from tests.support import short_cast
from tests.support.accounts import PASSWORD

pytestmark = pytest.mark.asyncio(loop_scope="session")

STACKED = short_cast.SCRIPT


def notice(visitor):
    return visitor.page.get_by_role("note", name="Casters")


@pytest.mark.long
async def test_a_host_names_casters_and_a_player_is_told_before_sitting(hall):
    ada, bo = await hall.visitor("Ada"), await hall.visitor("Bo", phone=True)
    cass = await hall.visitor("Cass")
    await cass.ask("register", name="Cassiopeia", password=PASSWORD)
    await ada.page.goto("/")
    await ada.button("New table: Dragonheart").click()
    await ada.page.get_by_text("For streams and events").click()
    await ada.field("Organise without playing").check()
    await ada.field("Cast it myself").check()
    await ada.field("Find a caster by name").fill("cassio")
    await ada.button("Add Cassiopeia as a caster").click()
    await expect(ada.field("Delay for spectators").locator("option:checked")).to_have_text("1 min")
    await ada.field("Find a caster by name").scroll_into_view_if_needed()
    await ada.check("casting-form")
    await ada.button("Create table").click()
    await ada.arrives()
    await expect(notice(ada)).to_contain_text("You are a caster")
    await expect(ada.link("Open your desk")).to_have_attribute(
        "href", f"/desk?table={ada.table_id}"
    )

    await bo.page.goto("/")
    row = bo.page.locator(f'a[href="/t/{ada.table_id}"]')
    await expect(row).to_contain_text("Hands shown to")
    await row.click()
    await expect(notice(bo)).to_contain_text("see every hand, 1 min behind the players")
    await bo.sees(notice(bo), bo.button("Join this table"))
    await bo.check("casting-waiting")

    await cass.open(ada.table_id)
    await expect(notice(cass)).to_contain_text("cannot play")
    await expect(cass.button("Join this table")).to_have_count(0)
    await ada.button("Cancel the table").click()


async def test_a_caster_sees_every_hand_and_a_spectator_none(stacked):
    ada, cass = await stacked.visitor("Ada"), await stacked.visitor("Cass")
    async with cass.remote() as remote:
        caster = remote.welcome["user"]["id"]
    table = await stacked.seat("dragonheart", [ada], seats=2, casters=[caster])
    await expect(notice(ada)).to_contain_text("sees every hand")
    await cass.open(table)
    await cass.shows((await ada.skip(until=lambda state: state["seq"] > 5))["seq"])
    hands = '.dh-faces[data-anchor^="hand"]'
    await expect(cass.table.locator(hands)).to_have_count(2)
    await cass.page.reload()
    await expect(cass.table.locator(hands)).to_have_count(2)
    await cass.check("casting-hands")

    sam = await stacked.spectator(table)
    await expect(sam.table.locator(".dh-backs")).to_have_count(2)
    await ada.ask("resign", table=table)
    await expect(ada.region("Result")).to_contain_text("In a rematch too")
    await ada.screenshots("casting-result")
