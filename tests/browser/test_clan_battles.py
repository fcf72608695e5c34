"""Two clans in the app: sharing a hoard, and a battle from the challenge to a board's result."""

import re
import secrets

import pytest
from playwright.async_api import expect

from tests.browser.remote import Remote
from tests.browser.test_eyrie import seasoned

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def found(owner, name):
    made = await owner.ask("clan_create", name=f"{name} {secrets.token_hex(2)}")
    return made["clan"]


async def enter_two_more(hall, clan, battle):
    """Members who then stay away. Returns their entrants' numbers."""
    numbers = []
    for name in ("Cy", "Di"):
        async with Remote.open(hall.server, name=name) as member:
            await member.ask("clan_join", clan=clan)
            numbers.append((await member.ask("tournament_join", tournament=battle))["entrant"])
    return numbers


async def test_what_one_member_gives_another_sees_at_once_and_takes_up_to_the_limit(hall):
    ada, _ = await seasoned(hall, "Ada", phone=True)
    bo = await hall.visitor("<i>Bo</i>", phone=True)
    await bo.ask("hatch", egg="frost", name="Rime")
    await bo.page.goto("/eyrie/hoard")
    await expect(bo.link("Find a clan, or found one")).to_be_visible()
    await bo.screenshots("hoard-no-clan")
    clan = await found(ada, "Ember Guard")
    await bo.ask("clan_join", clan=clan)
    await expect(bo.region("The hoard")).to_contain_text("It is empty")

    await ada.page.goto(f"/clans/{clan}")
    await ada.tap(ada.link("The clan\u2019s hoard"))
    await ada.tap(ada.page.get_by_role("button", name="Give Frost shard"))
    await ada.tap(ada.button("Most"))
    await ada.screenshots("hoard-giving")
    await ada.tap(ada.button("Give 5"))
    await ada.ask("hoard_give", goods="pepper-pods", count=2)

    await expect(bo.page.get_by_role("button", name="Take Pepper pods")).to_be_enabled()
    await expect(bo.page.get_by_role("button", name="Take Frost shard")).to_be_disabled()
    await expect(bo.region("The hoard")).to_contain_text("Help yourself to a food today")
    await bo.screenshots("hoard-newcomer")
    newcomer = (await ada.ask("clan", clan=clan))["clan"]["members"][-1]["user"]["id"]
    await ada.ask("clan_set_role", clan=clan, user=newcomer, role="officer")
    await bo.tap(bo.page.get_by_role("button", name="Take Frost shard"))
    await bo.tap(bo.button("Most"))
    await bo.tap(bo.button("Take 5"))
    await expect(bo.region("The hoard")).to_contain_text("You have had your share")
    await expect(bo.page.get_by_role("button", name="Take Pepper pods")).to_be_disabled()
    await expect(ada.region("Given and taken")).to_contain_text("<i>Bo</i> took Frost shard")
    await ada.check("hoard")


@pytest.mark.long
async def test_a_challenge_is_declined_then_accepted_and_its_first_board_is_played(hall):
    ada, bo = [await hall.visitor(name, phone=True) for name in ("Ada", "Bo")]
    ours, theirs = await found(ada, "Ember Guard"), await found(bo, "Frost Watch")
    await bo.page.goto("/eyrie/hoard")
    await ada.page.goto(f"/clans/{theirs}")
    name = await ada.page.get_by_role("heading", level=1).text_content()
    await ada.tap(ada.button("Challenge to a battle"))
    await ada.screenshots("battle-challenge")
    await ada.tap(ada.button("Send the challenge"))
    await expect(ada.region("Now")).to_contain_text("waiting for an answer")
    await expect(bo.region("Battles")).to_contain_text("They challenge your clan")
    await bo.check("battle-offered")
    await bo.tap(bo.button("Decline"))
    await bo.tap(bo.dialog.get_by_role("button", name="Decline"))
    await expect(ada.region("Now")).to_contain_text("cancelled")

    await ada.page.goto("/eyrie/hoard")
    await ada.tap(ada.button("Challenge a clan"))
    await ada.field("Find a clan by name").fill(name)
    await ada.screenshots("battle-rivals")
    await ada.tap(ada.dialog.get_by_role("button", name=name))
    await ada.tap(ada.button("Send the challenge"))
    await bo.tap(bo.button("Accept"))
    await expect(ada.region("Now")).to_contain_text("Starts when both line-ups are full")
    battle = ada.page.url.rpartition("/")[2]
    await bo.tap(bo.button("Enter"))
    await expect(bo.region("Battles")).to_contain_text("You have entered")
    await bo.page.goto("about:blank")

    await ada.tap(ada.button("Enter"))
    await expect(ada.button("Withdraw")).to_be_visible()
    await enter_two_more(hall, ours, battle)
    await expect(ada.region("Clans")).to_contain_text("3 entries")
    await ada.screenshots("battle-mustering")
    await ada.tap(ada.button("Name the line-up"))
    for board, player in enumerate(("Ada", "Cy", "Di"), 1):
        await ada.field(f"Board {board}").select_option(player)
    await ada.tap(ada.button("Save the line-up"))
    await expect(ada.button("Change the line-up")).to_be_visible()
    await ada.page.goto("about:blank")
    first = (await bo.ask("tournament_join", tournament=battle))["entrant"]
    others = await enter_two_more(hall, theirs, battle)
    await bo.ask("tournament_lineup", tournament=battle, entrants=[first, *others])

    # If both were online as the round opens, they would be called at once.
    await ada.page.goto("/eyrie/hoard")
    await expect(ada.region("Battles")).to_contain_text(re.compile("You play .Bo. on board 1"))
    await ada.screenshots("battle-running")
    await ada.tap(ada.link("Play your board"))
    await ada.tap(ada.button("Suggest a time"))
    await ada.field("Day").select_option(index=2)
    await ada.screenshots("battle-time")
    await ada.tap(ada.button("Suggest it"))
    await expect(ada.region("Now")).to_contain_text("You suggested")
    await ada.page.goto("about:blank")
    await bo.page.goto("/inbox")
    await expect(bo.page.get_by_role("main")).to_contain_text("suggests a time")
    await bo.screenshots("battle-inbox")
    await bo.tap(bo.link("See the tournament").first)
    await expect(bo.button("Agree")).to_be_visible()
    await bo.screenshots("battle-suggested")
    await bo.tap(bo.button("Agree"))
    await expect(bo.region("Now")).to_contain_text("You have agreed on")
    await bo.tap(bo.button("Check in to play now"))
    await ada.ask("tournament_check_in", tournament=battle)
    await ada.page.goto(f"/tournaments/{battle}")

    for player in (ada, bo):
        await player.arrives()
        await player.ask("ready", table=player.table_id)
    for player in (ada, bo):
        await player.turn()
        async with player.remote() as remote:
            prompt = (await remote.state(player.table_id))["prompt"]
            await remote.ask("move", table=player.table_id, n=prompt["n"], move=prompt["moves"][0])
    await bo.ask("resign", table=bo.table_id)
    await ada.finished()
    await ada.page.goto("/eyrie/hoard")
    await expect(ada.region("Battles")).to_contain_text("You scored 1 on board 1")
