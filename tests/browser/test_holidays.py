import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.long
async def test_a_holiday_is_taken_seen_by_the_opponent_and_ended(hall):
    people = [await hall.visitor(name, phone=True) for name in ("Ada", "Bo")]
    await hall.seat("dragonheart", people, clock={"turn_ms": 86_400_000, "bank_ms": 0})
    (seat,) = (await people[0].state())["public"]["to_move"]
    away, waiting = people[seat], people[1 - seat]

    await away.page.goto("/account")
    await away.field("Days away").fill("3")
    await away.button("Start a holiday").tap()
    await expect(away.region("Holiday")).to_contain_text("18 of 21 days left")
    await away.screenshots("holiday-settings")
    await expect(waiting.status).to_contain_text("On holiday for another")
    await waiting.sees(waiting.status)
    await waiting.screenshots("holiday-table")
    await waiting.page.goto("/")
    await expect(waiting.region("Your games")).to_contain_text("on holiday")

    await away.page.goto("/")
    await away.screenshots("holiday-home")
    await away.button("I am back").tap()
    await expect(waiting.region("Your games")).to_contain_text("left")
