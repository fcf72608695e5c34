import secrets

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def say(visitor, text):
    await visitor.field("Message").fill(text)
    await visitor.tap(visitor.button("Send"))


def tab(visitor, name):
    return visitor.page.get_by_role("navigation", name="Clan").get_by_role("link", name=name)


async def test_a_clan_is_founded_joined_talked_in_and_handed_on(hall):
    ada, bo = [await hall.visitor(name, phone=True) for name in ("Ada", "Bo")]
    name = f"Ember Guard {secrets.token_hex(2)}"
    await ada.page.goto("/clans")
    await ada.tap(ada.button("Found a clan"))
    await ada.field("Name").fill(name)
    await ada.dialog.get_by_role("radio", name="Wyrm").check()
    await ada.dialog.get_by_label("Description").fill("Tuesdays at <b>eight</b>.\nAll welcome.")
    await ada.dialog.get_by_role("radio", name="By request").check()
    await ada.check("clan-founding")
    await ada.tap(ada.button("Found the clan"))
    await expect(ada.region("About")).to_contain_text("Tuesdays at <b>eight</b>.")
    await ada.screenshots("clan-home")

    await bo.page.goto("/clans")
    await bo.field("Find a clan by name").fill("guard")
    await bo.screenshots("clans")
    await bo.tap(bo.page.get_by_role("link", name=name))
    await bo.tap(bo.button("Ask to join"))
    await bo.field("A word for the officers").fill("We met on Tuesday")
    await bo.tap(bo.dialog.get_by_role("button", name="Ask to join"))
    await expect(bo.button("Withdraw")).to_be_visible()
    await bo.screenshots("clan-asked")
    await ada.tap(tab(ada, "Manage"))
    await expect(ada.region("Asking to join")).to_contain_text("We met on Tuesday")
    await ada.screenshots("clan-manage")
    await ada.page.goto("/inbox")
    await ada.tap(ada.button("Accept Bo into the clan"))

    await bo.tap(tab(bo, "Chat"))
    await say(bo, "Hello, all")
    await ada.page.go_back()
    await expect(tab(ada, "Chat")).to_contain_text("1")
    await ada.tap(tab(ada, "Chat"))
    await say(ada, "Welcome, Bo")
    chat = bo.region("Chat")
    await expect(chat).to_contain_text("Welcome, Bo")
    await bo.page.reload()
    await expect(chat).to_contain_text("Hello, all")
    await bo.sees(bo.field("Message"))
    await bo.check("clan-chat")
    await ada.tap(ada.button("More for the message: Hello, all"))
    await ada.tap(ada.button("Delete it for everyone"))
    await expect(chat).not_to_contain_text("Hello, all")

    await ada.tap(tab(ada, "Members"))
    await expect(ada.region("Members").get_by_text("online")).to_have_count(2)
    await ada.screenshots("clan-members")
    await ada.tap(ada.button("Manage Bo"))
    await ada.screenshots("clan-member")
    await ada.tap(ada.button("Hand the clan over"))
    await ada.tap(ada.button("Hand the clan over").last)
    await bo.tap(tab(bo, "Members"))
    await ada.tap(tab(ada, "Chat"))
    await bo.tap(bo.button("Manage Ada"))
    await bo.tap(bo.button("Ban from the clan"))
    await expect(ada.page.get_by_text("You are banned from this clan.")).to_be_visible()
    await expect(ada.region("Chat")).to_be_hidden()

    await bo.tap(bo.region("Members").get_by_role("link", name="Bo"))
    await expect(bo.page.get_by_text(f"Owner of {name}")).to_be_visible()
