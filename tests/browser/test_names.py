"""Names and links, as people type and paste them."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_guest_follows_a_pasted_invite_and_is_told_of_losing_their_name(hall):
    host, guest = await hall.visitor("Host"), await hall.visitor("0rsa (she/they)")
    seated = await host.ask("create", game="dragonheart", seats=2, private=True)
    await guest.page.goto(f"/t/{seated['table']}?fbclid=x#invite={seated['invite']}).")
    await guest.button("Join this table").click()
    await guest.arrives()

    await host.ask("register", name="Orsa (she/they)", password="a long password")

    await expect(guest.page.get_by_role("alert")).to_contain_text("Your name is now")
    await expect(guest.page.get_by_role("link", name="Account:")).to_contain_text("Guest ")
    await guest.check("renamed")
    await guest.page.goto("/u/Orsa%20(she%2Fthey)")
    await expect(guest.page.get_by_role("heading", level=1)).to_contain_text("Orsa (she/they)")
