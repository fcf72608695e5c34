"""Answering ahead, in a game over days."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_pass_left_on_a_phone_is_played_while_its_player_is_away(hall):
    people = [await hall.visitor(name, phone=True) for name in ("Ada", "Bo")]
    clock = {"turn_ms": 86_400_000, "bank_ms": 0}
    table = await hall.seat("reign-of-dragoness", people, clock=clock)
    leader, away = people if (await people[0].state())["prompt"] else reversed(people)
    await away.sees(away.button("Answer ahead"))
    await away.tap(away.button("Answer ahead"))
    await away.field("A single, this round").select_option("Always pass")
    await away.field("Whatever is played").select_option("Pass on this pile")
    await away.check("standing-dialog")
    await away.tap(away.button("Save"))
    await away.sees(away.button("Answer ahead: 2 set"))
    await away.page.goto("about:blank")

    prompt = (await leader.state())["prompt"]
    await leader.ask("move", table=table, n=prompt["n"], move=prompt["moves"][0])
    await expect(leader.page.locator(".latest")).to_have_text("You won the pile.")
    assert "Answered for" not in await leader.page.content()

    await away.open(table)
    await expect(away.region("While you were away")).to_contain_text("Answered for you:")
    await away.screenshots("standing-recap")
    await away.tap(away.button("Answer ahead: 1 set"))
    await expect(away.field("Whatever is played")).to_have_value("Ask me")
    await expect(away.field("A single, this round")).to_have_value("Always pass")
