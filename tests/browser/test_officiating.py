"""An organiser at their table, and a player who is on a phone."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_an_organiser_pauses_talks_and_ends_a_game(hall):
    olga, ada = await hall.visitor("Olga"), await hall.visitor("Ada", phone=True)
    table = (await olga.ask("create", game="dragonheart", seats=2, sit=False))["table"]
    await ada.ask("join", table=table)
    await olga.ask("add_bot", table=table, level="easy")
    await olga.open(table)
    await ada.open(table)

    await olga.button("Pause").click()
    await expect(ada.status).to_have_text("Paused by the organiser")
    await expect(ada.button("Resume")).to_have_count(0)
    await ada.screenshots("organiser-pause")
    await olga.field("Message").fill("Back in a moment")
    await olga.page.keyboard.press("Enter")
    await ada.tap(ada.page.get_by_role("button", name="Chat").first)
    await expect(ada.page.get_by_role("log", name="Players")).to_contain_text(
        "organiser Back in a moment"
    )
    await ada.field("Message").fill("Take your time")
    await ada.page.keyboard.press("Enter")
    await ada.screenshots("organiser-chat")

    await olga.page.reload()
    await expect(olga.page.get_by_role("log", name="Players")).to_contain_text("Take your time")
    await olga.check("organiser")
    await olga.button("Resume").click()
    await expect(ada.status).not_to_contain_text("Paused")
    await olga.button("End game").click()
    await olga.screenshots("organiser-end")
    await olga.button("Yes, end it").click()
    await expect(ada.region("Result")).to_contain_text("The organiser ended the game.")
    await expect(olga.region("Organiser")).to_have_count(0)
