"""The Eyrie's map, an expedition's pages and the journal."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_eyrie import seasoned

pytestmark = pytest.mark.asyncio(loop_scope="session")


def site(visitor, name):
    return visitor.region("Map").get_by_role("button", name=re.compile(f"^{name}"))


def choices(visitor):
    return visitor.page.get_by_role("list", name="What do you do?").get_by_role("button")


async def finish_trip(visitor):
    """Answer scenes behind the page, and return the map at the trip's end or at a fight's scene."""
    async with visitor.remote() as remote:
        while (trip := (await remote.ask("eyrie_map")).get("expedition")) and "wild" not in trip:
            choice = trip["choices"][0]["id"]
            await remote.ask(
                "explore_choose", expedition=trip["id"], scene=trip["scene"], choice=choice
            )
    return trip


async def test_a_first_trip_survives_a_reload_lifts_the_fog_and_fills_the_journal(hall):
    ada, _ = await seasoned(hall, "Ada", phone=True)
    await ada.page.goto("/eyrie/map")
    await expect(ada.region("Map").get_by_role("button")).to_have_count(1)
    await ada.sees(site(ada, "Nether Luke"))
    await ada.screenshots("map-first")
    await ada.tap(site(ada, "Nether Luke"))
    await ada.dialog.get_by_role("radio", name="Gale").check()
    await ada.check("map-setting-out")
    await ada.tap(ada.button("Set out for 1 care"))

    await expect(ada.region("Scene 1 of 3")).to_contain_text("looks Gale up and down")
    await expect(choices(ada).first).to_contain_text(re.compile(r"Health · \d+% chance"))
    await ada.check("trip-scene")
    await choices(ada).last.dblclick()
    await expect(ada.region("What came of it")).to_contain_text("the baker")
    await ada.page.reload()
    await expect(ada.page.get_by_role("list", name="Found")).to_contain_text("Honeycomb")
    await ada.screenshots("trip-outcome")
    await ada.tap(ada.button("Go on"))
    await expect(ada.region("Scene 2 of 3")).to_contain_text("Dilys Obb")
    await ada.screenshots("trip-person")
    await ada.tap(choices(ada).first)
    await ada.tap(ada.button("Go on"))
    await ada.tap(choices(ada).filter(has_text="suits Gale"))

    await expect(ada.region("The way home")).to_contain_text("The sword hums")
    await expect(ada.region("The way home")).to_contain_text("The fog lifts from")
    await expect(ada.region("The way home")).not_to_contain_text("still to be found")
    await ada.screenshots("trip-home")
    await ada.tap(ada.button("Back to the map"))
    await expect(site(ada, "Eel Stairs")).to_be_focused()
    await ada.page.keyboard.press("ArrowRight")
    await expect(site(ada, "Nether Luke Visited")).to_be_focused()
    await ada.check("map-second")

    await ada.tap(ada.link("Journal"))
    await expect(ada.region("The secret")).to_contain_text("It has never had an edge")
    await expect(ada.region("The secret")).to_contain_text("Missing: piece 2")
    await expect(ada.region("People")).to_contain_text("Dilys Obb")
    await ada.check("journal")


@pytest.mark.long
async def test_a_wild_fight_leads_to_its_table_and_back_and_a_trip_can_be_given_up(hall):
    ada, _ = await seasoned(hall, "Ada", phone=True)
    for _ in range(3):
        await ada.ask("explore", site="nether-luke", dragon="galecrest")
        if trip := await finish_trip(ada):
            break
    await ada.page.goto("/eyrie/map")
    await expect(ada.page.get_by_role("img", name="A wild")).to_be_visible()
    await ada.screenshots("trip-wild")
    await ada.tap(choices(ada).filter(has_text="A duel in the arena"))
    await ada.arrives()
    await ada.page.goto("/eyrie/map")
    await ada.tap(ada.link("Back to the fight"))
    await ada.shows(0)
    await ada.ask("resign", table=ada.table_id)
    await ada.finished()
    await expect(ada.region("Result")).to_contain_text("Wild dragon")
    await expect(ada.region("Result")).not_to_contain_text("deal")
    await ada.tap(ada.page.locator("a[href='/eyrie/map']"))
    await expect(ada.region("What came of it")).to_contain_text(trip["wild"]["name"])

    await ada.tap(ada.button("Go on"))
    await ada.tap(ada.button("Turn back"))
    await ada.tap(ada.button("Go home"))
    await ada.tap(ada.button("Back to the map"))
    await ada.tap(ada.button("Read your last trip again"))
    await expect(ada.region("The way home")).to_contain_text(trip["text"])

    await ada.ask("explore", site="eel-stairs", dragon="galecrest")
    await ada.tap(ada.button("Turn back"))
    await ada.tap(ada.button("Go home"))
    await expect(ada.region("The way home")).to_contain_text("still to be found")
