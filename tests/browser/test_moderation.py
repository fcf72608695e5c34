"""A moderator on a phone handles a report, and its subject sees each step."""

import secrets

import pytest
from playwright.async_api import expect

from tests.browser.kit import ADMIN_TOKEN

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def act(mod, label, reason):
    await mod.button(label).click()
    await mod.dialog.get_by_role("textbox").fill(reason)
    await mod.dialog.get_by_role("button", name=label).click()
    await expect(mod.dialog).to_be_hidden()


async def test_a_report_leads_to_a_warning_and_then_a_ban(hall):
    ada, troll = await hall.people("dragonheart", "Ada", "Troll")
    await ada.button("Options for Troll").first.click()
    await ada.button("Report").click()
    await ada.page.get_by_label("What happened?").fill("<b>Rude</b>")
    await ada.button("Send the report").click()
    await expect(ada.page.get_by_text("Your report has gone to the moderators")).to_be_visible()

    mod, name = await hall.visitor("Warden", phone=True), f"Warden {secrets.token_hex(3)}"
    await mod.ask("register", name=name, password="a long passphrase")
    await mod.page.goto("/moderation")
    await expect(mod.page.get_by_role("heading", name="For moderators only")).to_be_visible()
    await mod.page.request.post(
        "/api/admin/add-moderator",
        data={"target": name},
        headers={"Authorization": f"Bearer {ADMIN_TOKEN}"},
    )
    await mod.page.get_by_role("link", name="Troll: Insults or threats").first.click()
    await expect(mod.region("Report")).to_contain_text("<b>Rude</b>")
    await expect(troll.link("Moderation")).to_have_count(0)

    await act(mod, "Warn", "Mind your language")
    await expect(troll.dialog).to_contain_text("Mind your language")
    await troll.page.reload()
    await troll.button("I understand").click()
    await expect(troll.dialog).to_be_hidden()

    await act(mod, "Mute", "Cool off")
    await troll.button("I understand").click()
    await expect(troll.page.locator(".chat")).to_contain_text("The reason: Cool off")
    await expect(troll.field("Message")).to_have_count(0)
    await act(mod, "Lift the mute", "")
    await expect(troll.field("Message")).to_be_visible()

    await act(mod, "Ban", "You were warned")
    await expect(mod.button("Lift the ban")).to_be_visible()
    await mod.check("moderation-report")
    await expect(troll.page.get_by_text("The reason: You were warned")).to_be_visible()
    await troll.page.reload()
    await expect(troll.page.get_by_text("The ban ends on")).to_be_visible()
