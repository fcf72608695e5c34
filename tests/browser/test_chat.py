"""Chat and the menu on a player, as two teammates use them."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

REFUSED = "Hurry \N{ESCAPE}up"


async def say(visitor, text):
    await visitor.page.get_by_role("textbox", name="Message").fill(text)
    await visitor.page.keyboard.press("Enter")


async def test_team_chat_survives_a_reload_and_a_name_opens_the_menu(hall):
    ada, bo = await hall.people("hero-realms", "Ada", "Bo", seats=4, options={"format": "hydra"})
    team_chat = ada.page.get_by_role("log", name="Team chat")
    await bo.button("Team").click()
    for text in ("Buy gold", "Then attack", REFUSED):
        await say(bo, text)
    unsent = bo.page.get_by_role("list", name="Not yet sent")
    await expect(unsent).to_contain_text("Not sent.")
    await bo.button("Edit").click()
    await expect(bo.field("Message to your team")).to_have_value(REFUSED)

    await ada.page.reload()
    await ada.button("Team 2 unread").click()
    await expect(team_chat.locator("p")).to_contain_text(["Buy gold", "Then attack"])
    await ada.button("All players").click()
    await expect(ada.page.get_by_role("log", name="Players")).to_have_text("")
    await ada.button("Team").click()

    # Neither Ada herself nor the two house bots have a menu.
    await expect(ada.page.get_by_role("button", name="Options for")).to_have_count(1)
    await team_chat.get_by_role("button", name="Bo", exact=True).first.click()
    await ada.button("Mute").click()
    await expect(team_chat).to_have_text("")
    await ada.check("player-menu")
    await ada.button("Unmute").click()
    await ada.page.keyboard.press("Escape")
    await expect(team_chat.locator("p")).to_contain_text(["Buy gold", "Then attack"])

    await ada.button("Options for Bo").click()
    for name in ("Block", "Report"):
        await expect(ada.dialog.get_by_role("button", name=name)).to_be_visible()
    await ada.link("Profile").click()
    await expect(ada.page.get_by_role("heading", level=1)).to_contain_text("Bo")
    await expect(ada.dialog).to_have_count(0)


async def test_namesakes_differ_in_chat_and_a_block_takes_the_rematch_away(hall):
    first, second = await hall.people("dragonheart", "Wren", "Wren")
    await say(second, "Good game")
    await second.ask("resign", table=second.table_id)
    await expect(first.button("Rematch")).to_be_visible()
    await first.button("Wren (2)").click()
    await first.button("Block").click()
    await expect(first.button("Unblock")).to_be_visible()
    await first.page.keyboard.press("Escape")
    await expect(first.link("Replay")).to_be_visible()
    await expect(first.button("Rematch")).to_have_count(0)
