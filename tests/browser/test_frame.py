"""The frame on a phone, and its guard against gestures, shown with Dragon Duel."""

import time

import pytest
from playwright.async_api import expect

from tests.browser.line import Line
from tests.browser.remote import Remote

pytestmark = pytest.mark.asyncio(loop_scope="session")

DUEL = "dragon-duel"
LONG_CLOCK = {"turn_ms": 600_000, "bank_ms": 300_000}
LONG_NAME = "Bartholomew Wyrmwhistler"
KEYBOARD = """(height) => {
    Object.defineProperty(visualViewport, "height", {value: height, configurable: true});
    visualViewport.dispatchEvent(new Event("resize"));
}"""


async def end_turn(remote, table):
    prompt = (await remote.turn(table))["prompt"]
    await remote.ask("move", table=table, n=prompt["n"], move=prompt["moves"][0])


async def test_a_phone_keeps_the_game_in_view_whatever_else_comes_up(hall):
    ada = await hall.visitor("Ada", phone=True, lessons=True)
    line = await Line.to(ada)
    table = (await ada.ask("create", game=DUEL, seats=2, clock=LONG_CLOCK))["table"]
    page, tip, done = ada.page, ada.region("Explanation"), ada.button("End turn")
    hand, alert = ada.table.locator(".note"), page.get_by_role("alert")
    clocks = page.locator(".bar-clocks").get_by_role("timer")
    async with Remote.open(hall.server, name=LONG_NAME) as bart:
        await bart.ask("join", table=table)
        await ada.open(table)
        await ada.sees(tip, hand, done, clocks.first, clocks.last, ada.button("Chat"))
        await expect(clocks).to_have_count(2)
        assert (await tip.bounding_box())["height"] <= 100
        await ada.tap(ada.button("Got it"))
        felt = await ada.table.bounding_box()
        assert felt["height"] >= 580

        await ada.button("Undo").tap(force=True)
        await expect(alert).to_contain_text("Nothing to undo.")
        await ada.sees(hand, done, clocks.first, clocks.last)

        await line.cut()
        await ada.sees(page.get_by_text("The connection is lost"))
        await ada.tap(done)
        await ada.tap(ada.button("Hint"))
        await ada.sees(page.get_by_text("Waiting to send: End turn; Hint."), hand, done)
        assert await ada.table.bounding_box() == felt
        await ada.screenshots("waiting-to-send")
        await line.mend()
        await expect(ada.status).to_contain_text(f"Waiting for {LONG_NAME}")
        await expect(page.get_by_text("Waiting to send")).to_be_hidden()

        await bart.ask("chat", table=table, text="Good luck")
        await ada.tap(ada.button("Chat 1 unread"))
        await page.evaluate(KEYBOARD, 380)
        await expect(page.locator(".frame")).to_have_css("height", "380px")
        await end_turn(bart, table)
        await ada.sees(ada.field("Message"), page.locator(".said", has_text="Good luck"))
        await page.evaluate(KEYBOARD, 720)
        await ada.tap(ada.button("Back to the game"))
        await ada.sees(done, ada.button("Chat"))
        await ada.tap(ada.button("Log"))
        await expect(done).to_be_hidden()
        await page.keyboard.press("Escape")
        await expect(ada.button("Log")).to_be_focused()
        await ada.sees(done)

        await bart.ask("pause", table=table, paused=True)
        await page.reload()
        await expect(ada.status).to_have_text(f"Paused by {LONG_NAME}")
        await line.cut()
        await ada.tap(ada.button("Resume"))
        await ada.tap(ada.button("Table"))
        await ada.tap(ada.button("Resign"))
        await expect(ada.dialog).to_contain_text("The game will end, and you will lose.")
        await ada.tap(ada.button("Yes, resign"))
        await ada.sees(page.get_by_text("Waiting to send: Resume; Resign."))
        await line.mend()
        await ada.finished()


async def test_no_gesture_makes_a_second_move(hall):
    ada = await hall.against_bots(DUEL, phone=True, options={"goal": 30})
    page, done = ada.page, ada.button("End turn")
    # Wide enough for the moves to fit in one row, so that one is always under the pointer.
    await ada.look({"width": 1600, "height": 800}, "light")
    touch = await page.context.new_cdp_session(page)

    async def middle(target):
        box = await target.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    async def click(place, count):
        await page.mouse.move(**place)
        await page.mouse.down(click_count=count)
        await page.mouse.up(click_count=count)

    async def tap(place, at):
        """The tap carries its own time, so that a slow machine does not split the gesture."""
        for kind, points in (("touchStart", [place]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            await touch.send("Input.dispatchTouchEvent", event)

    async def makes_one_move(first, second):
        """The second half comes once the first is on the table and a new move is under it."""
        before = (await ada.turn())["prompt"]["n"]
        await first()
        await page.wait_for_selector(f"[data-decision='{before + 1}']:not([data-busy])")
        await second()
        # The answer to a later request shows that the page has nothing still on its way.
        await ada.lift_finger()
        await ada.button("Hint").click()
        await expect(ada.button("Play it")).to_be_visible()
        assert (await ada.state())["prompt"]["n"] == before + 1
        await ada.lift_finger()

    place = await middle(done)
    await makes_one_move(lambda: click(place, 1), lambda: click(place, 2))
    place, now = await middle(done), time.time()
    await makes_one_move(lambda: tap(place, now), lambda: tap(place, now + 0.2))
    await done.focus()
    await makes_one_move(lambda: page.keyboard.down("Enter"), lambda: page.keyboard.down("Enter"))
    await page.keyboard.up("Enter")

    # A tap beside a dialog closes it, and does not reach the move behind it.
    before, place = await ada.state(), await middle(done)
    await ada.tap(ada.button("Reference"))
    await page.touchscreen.tap(**place)
    await expect(ada.dialog).to_be_hidden()
    await ada.lift_finger()
    await ada.shows(0)
    assert (await ada.state())["seq"] == before["seq"]
