"""The frame around every game, shown on the generic table with Dragon Duel."""

import asyncio
import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

DUEL = "dragon-duel"
SHORT = {"goal": 5}
LONG_CLOCK = {"turn_ms": 600_000, "bank_ms": 300_000}


def quiet_plays(state):
    """The dragons that draw no card, and so may be taken back."""
    plays = [move["dragon"] for move in state["prompt"]["moves"] if move["action"] == "play"]
    return [dragon for dragon in plays if dragon not in (2, 3)]


async def test_two_players_and_a_spectator_see_one_match_to_its_end(hall):
    ada, bob = await hall.people(DUEL, "Ada", "Bob", options=SHORT, clock=LONG_CLOCK)
    sam = await hall.spectator(ada.table_id)
    await expect(ada.page).to_have_title("● Your turn · Dragon Duel · Wyrmhall")
    await expect(bob.page).to_have_title("Dragon Duel · Wyrmhall")
    await expect(bob.status).to_contain_text("Waiting for Ada")
    await expect(sam.status).to_contain_text("Ada to move")
    await expect(ada.page.get_by_text("1 watching")).to_be_visible()
    await expect(ada.page.get_by_role("img", name="Connected")).to_have_count(2)
    clocks = ada.page.locator(".bar-clocks").get_by_role("timer")
    await expect(clocks).to_have_text(["5:00", re.compile(r"9:\d\d\+5:00")])
    await expect(ada.table.get_by_text("Hidden from the others")).to_have_count(1)
    await expect(sam.table.get_by_text("Hidden from the others")).to_have_count(0)
    await expect(sam.table.get_by_role("button")).to_have_count(0)

    # Ada plays a dragon and attacks with it, while Bob leaves his side empty.
    while "result" not in (public := (await ada.state())["public"]):
        mover = (ada, bob)[public["to_move"][0]]
        state = await mover.turn()
        moves = mover.region("Your moves").get_by_role("button")
        await expect(moves).to_have_count(len(state["prompt"]["moves"]))
        async with mover.moving():
            await (moves.last if mover is ada else moves.first).click()

    await expect(ada.status).to_have_text("You win!")
    await expect(bob.status).to_have_text("Ada wins")
    await expect(sam.status).to_have_text("Ada wins")
    await expect(ada.log).to_contain_text("You: attacked")
    await expect(sam.log).to_contain_text("Ada: attacked")
    score = public["result"]["scores"]["0"]
    await expect(sam.region("Result").get_by_role("row").nth(1)).to_contain_text(f"Ada{score}")
    # The players were seated behind their pages, so only the spectator's check is complete.
    await expect(sam.button("The deal checks out")).to_be_visible()
    await expect(ada.button("The deal is only partly confirmed")).to_be_visible()
    await ada.check("result")
    await ada.button("The deal is only partly confirmed").click()
    await expect(ada.dialog).to_contain_text(public["seed_hash"])
    await ada.screenshots("deal-check")
    await ada.button("Close").click()

    await ada.button("Rematch").click()
    await expect(bob.page.get_by_text("Ada wants a rematch.")).to_be_visible()
    await bob.button("Accept rematch").click()
    for player in (ada, bob):
        await player.arrives()
        await expect(player.table).to_be_visible()
    assert ada.table_id == bob.table_id

    # Bob sat down last, and his entropy is known again after a reload.
    await bob.page.reload()
    await expect(bob.table).to_be_visible()
    await asyncio.gather(ada.skip(), bob.skip(choose=lambda state: state["prompt"]["moves"][0]))
    for player in (ada, bob):
        await expect(player.button("The deal checks out")).to_be_visible()


async def test_a_replay_that_was_altered_fails_the_check_of_the_deal(hall):
    ada = await hall.against_bots(DUEL, options=SHORT)

    async def alter(route):
        replay = await (await route.fetch()).json()
        del replay["entries"][-2]
        await route.fulfill(json=replay)

    await ada.page.route("**/api/tables/*/replay", alter)
    await ada.skip()
    await expect(ada.button("The deal fails its check")).to_be_visible()


async def test_a_hash_that_changes_across_a_reload_fails_the_check_of_the_deal(hall):
    ada = await hall.against_bots(DUEL, options=SHORT)
    seen = (await ada.state())["public"]["seed_hash"]
    await ada.page.evaluate(
        """(seen) => {
            localStorage["wyrmhall.tables"] = localStorage["wyrmhall.tables"].replace(seen, "0");
        }""",
        seen,
    )
    await ada.page.reload()
    await ada.skip()
    await expect(ada.button("The deal fails its check")).to_be_visible()


async def test_a_newcomer_gets_a_lesson_a_reference_a_hint_and_an_undo(hall):
    ada = await hall.against_bots(DUEL, lessons=True, clock=LONG_CLOCK)
    state = await ada.skip(until=quiet_plays, choose=lambda state: state["prompt"]["moves"][0])
    await expect(ada.region("Explanation")).to_contain_text("Every legal move is a button")
    await ada.button("Hint").click()
    await expect(ada.table.locator(".hinted")).to_have_count(1)
    await ada.check("table")
    await ada.button("Got it").click()
    await ada.page.reload()
    await ada.button("Reference").click()
    await expect(ada.dialog).to_contain_text("Dragon Duel at a glance")
    await ada.page.keyboard.press("Escape")
    await expect(ada.button("Reference")).to_be_focused()
    await expect(ada.region("Explanation")).to_be_hidden()

    await expect(ada.button("Undo")).to_be_disabled()
    await ada.button(f"Play, dragon {quiet_plays(state)[0]}").click()
    await ada.button("Undo").click()
    await expect(ada.log).to_contain_text("You took back a move.")
    assert (await ada.state())["private"] == state["private"]

    await ada.button("Hint").click()
    async with ada.moving():
        await ada.button("Play it").click()


async def test_a_game_is_started_and_played_by_keyboard_alone(hall):
    ada = await hall.visitor("Ada")
    keyboard = ada.page.keyboard

    async def press(button):
        await expect(button).to_be_visible()
        for _ in range(80):
            if await button.evaluate("(each) => each === document.activeElement"):
                await expect(button).to_have_css("outline-style", "solid")
                return await keyboard.press("Enter")
            await keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {button}")

    await ada.page.goto("/games/dragon-duel")
    await press(ada.button("Play a bot: Dragon Duel"))
    await press(ada.button("Start"))
    await ada.arrives()
    async with ada.moving():
        await press(ada.table.get_by_role("button", name="Play, dragon").first)
    await expect(ada.region("Your moves").locator("button:focus")).to_have_count(1)
    async with ada.moving():
        await press(ada.button("End turn"))
    await ada.turn()
    await expect(ada.button("End turn")).to_be_focused()


async def test_names_and_chat_stay_text_rooms_stay_apart_and_muting_hides(hall):
    markup = "<img src=x onerror=alert(1)>"
    ada, bob = await hall.people(DUEL, "Ada", "<b>Bob</b>")
    sam = await hall.spectator(ada.table_id)
    heard = ada.page.get_by_role("log", name="chat")

    async def say(visitor, text):
        await visitor.field("Message").fill(text)
        await visitor.page.keyboard.press("Enter")
        await expect(visitor.page.get_by_role("log", name="chat")).to_contain_text(text)

    await say(sam, "Play the ten")
    await say(bob, markup)
    await expect(heard).to_have_text(f"<b>Bob</b> guest {markup}")
    await expect(ada.page.locator("img[src=x], b:text-is('Bob')")).to_have_count(0)
    await ada.button("Mute <b>Bob</b>").click()
    await expect(heard).to_have_text("")
    await ada.button("Unmute <b>Bob</b>").click()
    await say(bob, "Good luck")
    await expect(heard).to_contain_text("Good luck")
    await sam.check("spectator")


async def test_a_table_is_paused_and_an_absent_seat_handed_over_and_reclaimed(hall):
    ada, bob = await hall.people(DUEL, "Ada", "Bob")
    await bob.button("Pause").click()
    await expect(ada.status).to_have_text("Paused by Bob")
    await expect(ada.button("End turn")).to_be_hidden()
    await ada.button("Resume").click()

    await bob.link("Wyrmhall").click()
    await ada.button("Let a bot play for Bob").click()
    await ada.button("End turn").click()
    await expect(ada.log).to_contain_text("Bob\N{RIGHT SINGLE QUOTATION MARK}s stand-in: drew")
    await bob.region("Your games").get_by_role("link").click()
    await expect(bob.region("While you were away")).to_contain_text("A bot took over your seat.")
    await expect(bob.region("While you were away")).to_contain_text("Your stand-in: drew")
    await bob.check("missed")
    await bob.button("Take over").click()
    await expect(ada.log).to_contain_text("Bob took the seat back from the bot.")


async def test_running_out_of_time_is_told_in_the_log(hall):
    ada = await hall.visitor("Ada")
    made = await ada.ask("create", game=DUEL, seats=2, clock={"turn_ms": 200, "bank_ms": 0})
    await ada.open(made["table"])
    await ada.button("Add a bot: seat 2").click()
    await expect(ada.log).to_contain_text("You ran out of time.The clock (for you): drew.")
    await expect(ada.log).to_contain_text("A bot took over your seat.")


async def test_the_chime_sounds_only_when_asked_for_and_motion_can_be_reduced(hall):
    ada, bob = await hall.visitor("Ada", motion=True), await hall.visitor("Bob")
    count_tones = """{
        window.tones = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
    }"""
    for visitor in (ada, bob):
        await visitor.page.add_init_script(count_tones)
    await hall.seat(DUEL, [ada, bob])
    await ada.button("Sound off").click()
    await ada.page.evaluate("tones = 0")
    await ada.button("End turn").click()
    await bob.button("End turn").click()
    await ada.page.wait_for_function("() => tones > 0")
    assert await bob.page.evaluate("tones") == 0
    await expect(ada.log.locator("p").last).to_have_css("animation-duration", "0.4s")
    await expect(bob.log.locator("p").last).to_have_css("animation-duration", "0s")
