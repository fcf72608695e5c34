"""A game over days, for a player who comes and goes."""

import pytest
from playwright.async_api import expect

from wyrmhall_protocol.fields import DAY_MS

pytestmark = pytest.mark.asyncio(loop_scope="session")

HIDE = """(hidden) => {
    const real = setTimeout;
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    // The timers that this starts ring at once.
    window.setTimeout = (ring) => real(ring);
    document.dispatchEvent(new Event("visibilitychange"));
    window.setTimeout = real;
}"""


async def end_turn(player, table):
    async with player.remote() as remote:
        prompt = (await remote.turn(table))["prompt"]
        await remote.ask("move", table=table, n=prompt["n"], move=prompt["moves"][0])


async def test_a_player_goes_through_their_turns_on_a_new_device(hall):
    ada, bob = await hall.visitor("Ada", phone=True), await hall.visitor("Bob the Unhurried")
    tables = {}
    for days in (3, 7, 1):
        clock = {"turn_ms": days * DAY_MS, "bank_ms": 0}
        table = (await ada.ask("create", game="dragon-duel", seats=2, clock=clock))["table"]
        await bob.ask("join", table=table)
        await end_turn(ada, table)
        tables[days] = table
    for days in (3, 7):
        await end_turn(bob, tables[days])

    await ada.page.goto("/")
    rows = ada.region("Your games").get_by_role("link")
    await expect(rows).to_contain_text(
        ["2 days 23 hours left", "6 days 23 hours left", "Their turn"]
    )
    await ada.check("your-turn")

    await ada.tap(rows.first)
    missed = ada.page.get_by_role("log", name="What you missed")
    await expect(missed).to_have_text("Bob the Unhurried: drew.")
    await expect(ada.page.get_by_role("timer").filter(has_text="2d 23h").first).to_be_attached()
    await ada.screenshots("slow-recap")
    await ada.tap(ada.button("End turn"))
    await expect(ada.region("Your next game")).to_contain_text("6 days 23 hours left")
    await ada.check("next-game")
    await ada.tap(ada.link("Next game"))
    await ada.page.wait_for_url(f"**/t/{tables[7]}")
    await expect(missed).to_be_visible()

    # A phone has no bell here, so a challenge has a banner and the way out counts it.
    async with ada.remote() as remote:
        user = remote.welcome["user"]["id"]
    await bob.ask("challenge", user=user, game="dragonheart", seats=2)
    await ada.sees(ada.link("See it"), ada.link("Hall 1 unread"), ada.button("End turn"))
    await ada.tap(ada.region("Challenge").get_by_role("button", name="Dismiss"))
    await ada.page.reload()
    await expect(ada.link("Hall 1 unread")).to_be_visible()
    await ada.tap(ada.button("Table"))
    assert not await ada.region("Challenge").count()

    # A tab that stays hidden leaves the table, and comes back to it.
    await bob.open(tables[7])
    await expect(bob.region("Seat 1")).not_to_contain_text("away")
    await ada.page.evaluate(HIDE, True)
    await expect(bob.region("Seat 1")).to_contain_text("away")
    await ada.page.evaluate(HIDE, False)
    await expect(missed).to_be_visible()
