"""Challenging someone, from the dialog to the deal."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


async def id_of(visitor):
    async with visitor.remote() as remote:
        return remote.welcome["user"]["id"]


async def test_a_challenge_is_declined_sent_again_and_begins_when_both_are_there(hall):
    ada, bob = await hall.visitor("Ada"), await hall.visitor("Bob", phone=True)
    profile = f"/u/{await id_of(bob)}"
    await bob.page.goto("/")
    await ada.page.goto(profile)
    await ada.button("Challenge").click()
    await ada.field("Play").select_option("Dragon Duel")
    await ada.check("challenge-dialog")
    await ada.button("Send the challenge").click()
    await expect(ada.status).to_contain_text("to answer")

    await expect(bob.region("Challenge")).to_contain_text("Ada challenges you to Dragon Duel")
    await bob.tap(bob.button("Decline"))
    await bob.tap(bob.button("A slower clock, please"))
    await expect(ada.page.get_by_text("They would like a slower clock.")).to_be_visible()

    # The dialog remembers the game.
    await ada.page.goto(profile)
    await ada.button("Challenge").click()
    await ada.button("Send the challenge").click()
    await expect(ada.button("Withdraw the challenge")).to_be_visible()
    await ada.check("challenge-wait")
    await ada.page.goto("/")

    # A phone asks one question at a time.
    await ada.ask("party_invite", user=await id_of(bob))
    await expect(bob.link("Inbox, 2 unread")).to_be_visible()
    await expect(bob.region("Party invitation")).to_be_hidden()
    await bob.tap(bob.button("Accept"))
    await expect(bob.region("Party invitation")).to_be_visible()
    await expect(bob.status).to_contain_text("to come to the table")

    await expect(ada.region("Challenge")).to_contain_text("Dragon Duel is agreed")

    # A page that is out of sight does not count as being there.
    await bob.page.evaluate(SET_HIDDEN, True)
    await expect(bob.status).to_contain_text("Still there?")
    await ada.link("Go to it").click()
    await expect(ada.status).to_contain_text("to come to the table")
    await bob.page.evaluate(SET_HIDDEN, False)
    for each in (ada, bob):
        await expect(each.table).to_be_visible()
