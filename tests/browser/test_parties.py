import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_two_friends_search_together_for_days_and_then_play_at_once(hall):
    ada, bo = await hall.visitor("Ada"), await hall.visitor("Bo", phone=True)
    async with bo.remote() as remote:
        friend = remote.welcome["user"]["id"]
    await bo.page.goto("/")
    await ada.page.goto(f"/u/{friend}")
    await ada.button("Invite to party").click()
    await bo.tap(bo.region("Party invitation").get_by_role("button", name="Join"))
    await expect(bo.region("Party")).to_contain_text("Ada")

    await ada.page.goto("/friends")
    await expect(ada.region("Your party")).to_contain_text("Bo")
    await ada.link("Choose a game").click()
    await ada.button("Quick match: Hero Realms").click()
    await ada.dialog.get_by_role("radio", name="Hydra").check()
    await ada.field("Clock").select_option("3 days a turn")
    await ada.check("party-quick-match")
    await ada.button("Find players").click()
    await bo.page.reload()
    await expect(bo.region("Looking for players")).to_contain_text("3 days a turn")
    await bo.tap(bo.button("Stop: Hero Realms, 3 days a turn"))
    await expect(ada.region("Looking for players")).to_be_hidden()

    await ada.button("Quick match: Dragonheart").click()
    await ada.button("Play together").click()
    for visitor in (ada, bo):
        await visitor.arrives()
    assert ada.table_id == bo.table_id
