"""The Eyrie's own pages: a newcomer's first minutes, raising a dragon, the team and the ranks."""

import re
import sqlite3
from contextlib import closing

import msgspec
import pytest
from playwright.async_api import expect

from wyrmhall.features.eyrie.dragons import OwnDragon
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS

pytestmark = pytest.mark.asyncio(loop_scope="session")

GROWTH = NUMBERS.growth
FLIGHT = {
    "Cinder": ("cinderwing", GROWTH.drake - GROWTH.plain - GROWTH.favourite),
    "<b>Rime</b>": ("rimefang", GROWTH.adult),
    "Gale": ("galecrest", GROWTH.drake),
    "Pebble": ("cragjaw", GROWTH.adult),
    "Vesper": ("veilwing", GROWTH.drake),
    "Moss": ("mosshorn", GROWTH.plain),
}


async def seasoned(hall, name, **how):
    """A visitor whose stored Eyrie is that of some weeks' play."""
    visitor = await hall.visitor(name, **how)
    async with visitor.remote() as remote:
        user = remote.welcome["user"]["id"]
        await remote.ask("hatch", egg="flame", name="First")
    with closing(sqlite3.connect(hall.server.data / "wyrmhall.sqlite")) as store, store:
        found = store.execute("SELECT document FROM eyrie_masters WHERE user_id = ?", [user])
        master = msgspec.json.decode(found.fetchone()[0], type=Master)
        master.dragons = [
            OwnDragon(species, called, species, 7919 * place, master.began_at, growth)
            for place, (called, (species, growth)) in enumerate(FLIGHT.items())
        ]
        master.raised = dict(FLIGHT.values())
        master.team, master.favourite = list(master.raised)[:5], "rimefang"
        master.care, master.artifacts = 9, ["whetstone"]
        master.goods = {"pepper-pods": 2, "honeycomb": 1, "storm-egg": 1, "frost-shard": 5}
        change = "UPDATE eyrie_masters SET document = ? WHERE user_id = ?"
        store.execute(change, [msgspec.json.encode(master), user])
    return visitor, user


def control(visitor, role, start):
    return visitor.page.get_by_role(role, name=re.compile(rf"^\W?{start}"))


async def test_a_newcomer_is_in_a_battle_with_their_own_dragon_after_seven_taps(hall):
    ada = await hall.visitor(phone=True)
    taps = []

    async def tap(target):
        """Each is on the screen already, so that nobody has to scroll for the next step."""
        await ada.sees(target)
        await ada.tap(target)
        taps.append(target)

    await ada.page.goto("/")
    await ada.screenshots("eyrie-home-new")
    await tap(control(ada, "link", "Hatch a dragon"))
    await expect(ada.page.get_by_role("button", name=re.compile(r"egg .*\d+%"))).to_have_count(4)
    await ada.check("eyrie-first-egg")
    await tap(control(ada, "button", "Frost egg"))
    await tap(ada.dialog.get_by_role("group", name="Suggested names").get_by_role("button").first)
    name = await ada.field("Name").input_value()
    await ada.screenshots("eyrie-naming")
    await tap(ada.button("Hatch"))
    await expect(ada.dialog).to_contain_text("New species")
    await ada.screenshots("eyrie-hatched")
    await tap(control(ada, "link", "Meet"))
    await tap(control(ada, "button", "Feed plain fare"))
    await expect(ada.region("Feeding")).to_contain_text(f"+{GROWTH.plain} growth")
    await expect(ada.region("Feeding")).to_contain_text(
        f"{GROWTH.points_at[0] - GROWTH.plain} more growth earns a training point"
    )
    await ada.screenshots("eyrie-fed")
    await tap(ada.button("First battle"))
    await ada.arrives()
    await expect(ada.table).to_contain_text(name)
    assert len(taps) == 7

    ada.token = await ada.page.evaluate("JSON.parse(localStorage['wyrmhall.token'])")
    assert (await ada.skip())["public"]["seats"]["1"]["bot"] == "easy"
    await expect(ada.page.get_by_role("list", name="Reward")).to_contain_text("shard")
    await ada.screenshots("eyrie-reward")
    await ada.tap(ada.link("Back to the Eyrie"))
    await expect(ada.page.get_by_role("list", name="Your dragons")).to_contain_text(name)
    await expect(ada.link("Explore")).to_be_visible()
    await expect(ada.button("First battle")).to_have_count(0)
    await ada.screenshots("eyrie-nest-new")


@pytest.mark.long
async def test_a_dragon_is_fed_trained_renamed_and_released_while_another_tab_follows(hall):
    ada, _ = await seasoned(hall, "Ada")
    other = await ada.page.context.new_page()
    await other.goto("/eyrie")
    await ada.page.goto("/eyrie")
    nest = other.get_by_role("list", name="Your dragons")
    await expect(nest).to_contain_text("<b>Rime</b>")
    await expect(ada.region("Species: 6 of 16")).to_be_visible()
    await ada.check("eyrie-nest")

    await control(ada, "link", "Cinder").click()
    # The server answers between the two halves.
    await control(ada, "button", "Feed plain fare").click()
    await expect(ada.page.locator(".care")).to_contain_text("8 care")
    await ada.page.mouse.down(click_count=2)
    await ada.page.mouse.up(click_count=2)
    await ada.lift_finger()
    await control(ada, "button", "Feed Pepper pods").click()
    await expect(ada.dialog).to_contain_text("A drake!")
    await ada.screenshots("eyrie-grown")
    await ada.lift_finger()
    await control(ada, "button", "Well done").click()
    await expect(ada.region("Feeding")).to_contain_text("every Cinderwing loves pepper pods")
    await expect(nest).to_contain_text("Cinderwing drake")
    await expect(other.locator(".care")).to_contain_text("7 care")
    await ada.check("eyrie-dragon")

    await control(ada, "link", "Go to .<b>Rime").click()
    await ada.button("More health").click()
    await ada.page.get_by_role("radio", name="Level battles").check()
    await ada.button("More claw").click()
    await expect(ada.page.locator("[aria-busy=true]")).to_have_count(0)
    rime = (await ada.ask("eyrie"))["dragons"][1]
    assert (rime["training"]["health"], rime["plan"]["claw"]) == (1, 1)

    await ada.button("Rename").click()
    await ada.field("Name").fill("x" * 33)
    await ada.field("Name").press("Enter")
    await expect(ada.dialog.get_by_role("alert")).to_contain_text("32")
    await ada.field("Name").fill("  Old   Smoky ")
    await ada.field("Name").press("Enter")
    await expect(nest).to_contain_text("Old Smoky")
    await ada.button("Release").click()
    await ada.button("Release for good").click()
    await expect(nest).not_to_contain_text("Old Smoky")
    await other.close()

    await control(ada, "button", "Frost egg").click()
    await expect(ada.dialog).to_contain_text(f"Gather {NUMBERS.hatching.shards - 5} more shards")
    await ada.button("Close").click()
    await ada.button("Hatch it").click()
    await ada.field("Name").fill("Bolt")
    await ada.button("Hatch").click()
    await expect(control(ada, "link", "Meet .Bolt")).to_be_visible()


@pytest.mark.long
async def test_the_team_goes_to_the_table_and_the_favourite_to_the_profile(hall):
    ada, user = await seasoned(hall, "Ada")
    await ada.page.goto("/eyrie/team")
    for change in ("Bring .Gale", "Bring .Moss", "Lead with .Moss"):
        await control(ada, "button", change).click()
    await control(ada, "radio", "Iron Collar").check()
    await expect(control(ada, "radio", "Iron Collar Borrowed")).to_be_checked()
    await expect(ada.page.locator("[aria-busy=true]")).to_have_count(0)
    await ada.check("eyrie-team")
    await ada.button("New table: Dragon Arena").click()
    await ada.dialog.locator("[type=submit]").click()
    brought = ada.region("You bring")
    await expect(brought).to_be_visible()
    await ada.ask("set_team", dragons=["galecrest"])
    await ada.page.reload()
    await expect(brought).to_contain_text(re.compile("Moss.*Cinder.*<b>Rime</b>.*Pebble.*Vesper"))
    await expect(brought).to_contain_text("Iron Collar")
    await ada.screenshots("eyrie-waiting")
    await ada.button("Cancel the table").click()

    await expect(control(ada, "link", "Your Eyrie")).to_contain_text("try the arena")
    await ada.screenshots("eyrie-home")
    await control(ada, "link", "Your Eyrie").click()
    await ada.link("Ranks").click()
    await expect(ada.region("Your mastery").get_by_role("row", name="Species")).to_contain_text("6")
    await expect(ada.region("Ranks of the arena")).to_contain_text(list(NUMBERS.ranks)[-1])
    await ada.check("eyrie-ranks")

    sam = await hall.visitor("Sam")
    await sam.page.goto(f"/u/{user}")
    await expect(sam.region("Favourite dragon")).to_contain_text("<b>Rime</b>Adult Rimefang")
    await sam.screenshots("eyrie-profile")


@pytest.mark.long
async def test_nothing_links_to_an_eyrie_that_is_switched_off(start_hall):
    ada = await start_hall(no_eyrie=True).against_bots("dragon-arena", options={"format": "duel"})
    links = ada.page.locator("a[href^='/eyrie']")
    await ada.skip()
    await ada.finished()
    await expect(links).to_have_count(0)
    await ada.page.locator(".brand").click()
    await expect(ada.link("Rules of Dragon Arena")).to_be_visible()
    await expect(links).to_have_count(0)
    await ada.page.goto("/eyrie/team")
    await expect(ada.page.get_by_role("heading", name="The Eyrie is closed")).to_be_visible()
