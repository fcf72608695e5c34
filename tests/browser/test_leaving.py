import pytest
from playwright.async_api import expect

from tests.browser.profiles import DESKTOP, NARROW_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_whoever_stays_sees_the_countdown_and_claims_the_win(start_hall):
    hall = start_hall(absence_ms=2_000, reconnect_ms=0)
    ada, bo = await hall.people("dragonheart", "Ada", "Bo")
    await bo.button("Pause").click()
    await expect(ada.status).to_contain_text("Paused")
    await bo.page.goto("/")

    await expect(ada.region("Absence")).to_contain_text("Bo has left")
    await expect(ada.button("Call it off")).to_be_enabled()
    await ada.check("absence")
    await ada.page.reload()
    await ada.look(NARROW_PHONE, "light")
    await ada.sees(ada.button("Claim the win"), ada.button("Play on with a bot"))
    assert (await ada.region("Absence").bounding_box())["height"] <= 100
    await ada.look(DESKTOP, "light")
    await ada.button("Claim the win").click()

    await expect(ada.region("Result")).to_contain_text("You win!")
    await expect(ada.log).to_contain_text("Bo left, and lost the seat.")
    await expect(ada.region("Absence")).to_be_hidden()


async def test_a_game_that_is_called_off_offers_no_rematch(start_hall):
    hall = start_hall(absence_ms=1_000, reconnect_ms=0)
    ada, bo = await hall.people("dragonheart", "Ada", "Bo")
    await bo.button("Pause").click()
    await expect(ada.status).to_contain_text("Paused")
    await bo.page.goto("/")
    await ada.button("Call it off").click()

    await expect(ada.region("Result")).to_contain_text("called off")
    await expect(ada.button("Rematch")).to_have_count(0)


@pytest.mark.long
async def test_two_who_stay_play_on_with_a_bot_and_the_leaver_can_come_back(start_hall):
    hall = start_hall(absence_ms=1_000, reconnect_ms=0)
    people = await hall.people("dragons-breath", "Ada", "Bo", "Cy")
    state = await people[0].state()
    leaver = people.pop(state["public"]["to_move"][0])
    await leaver.page.goto("/")

    for person in people:
        await expect(person.region("Absence")).to_contain_text("has left")
        await expect(person.region("Absence").get_by_role("button")).to_have_text(
            ["Play on with a bot"]
        )
    await people[0].check("absence-of-one-in-three")
    await people[0].button("Play on with a bot").click()
    for person in people:
        await expect(person.button("Play on with a bot")).to_have_count(0)
        await expect(person.region("Result")).to_be_hidden()

    await leaver.open(leaver.table_id)
    await leaver.screenshots("back-to-a-bot")
    await leaver.button("Take over").click()
    await expect(people[1].log).to_contain_text("took the seat back from the bot.")
