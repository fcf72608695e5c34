"""The arena's table, at which both seats are asked at once."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.profiles import PHONE
from tests.support.accounts import PASSWORD, fresh_name

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "dragon-arena"
SIDEWAYS = {"width": 720, "height": 360}
WATCH_THE_KNOCKOUT = """() => new MutationObserver(() => {
    const table = document.querySelector("#table");
    window.knockoutSeen ||= table.innerText.includes("Knocked out!");
}).observe(document.body, {subtree: true, childList: true})"""
"""`innerText` leaves out a table that the result has covered."""


def move(visitor, name):
    moves = visitor.page.get_by_role("group", name="Your move")
    return moves.get_by_role("button", name=re.compile(f"^{name}"))


def choice(visitor, seat):
    return visitor.table.locator(f'[data-seat="{seat}"] .da-choice')


async def play(visitor, action):
    """Answer the open prompt from behind the page, with its first move of that action."""
    prompt = (await visitor.state())["prompt"]
    chosen = next(each for each in prompt["moves"] if each["action"] == action)
    await visitor.ask("move", table=visitor.table_id, n=prompt["n"], move=chosen)


async def test_two_people_pick_and_choose_in_secret(hall):
    ada = await hall.visitor("Ada", phone=True, lessons=True)
    bo = await hall.visitor("Bo")
    await hall.seat(GAME, [ada, bo], options={"arena": "peak"})
    cards = ada.region("Your dragons").get_by_role("button")
    await expect(ada.region("Explanation")).to_contain_text("Pick three of five")
    for number in (3, 1, 0, 1, 4):  # the second tap on a dragon takes it out again
        await ada.tap(cards.nth(number))

    await ada.page.reload()
    await ada.page.set_viewport_size(SIDEWAYS)
    await ada.sees(cards.last, ada.table.get_by_text("The Peak."), ada.button("To battle"))
    assert await ada.table.evaluate("(table) => table.scrollHeight <= table.clientHeight")
    await ada.page.set_viewport_size(PHONE)

    # Bo's picks arrive while Ada's are still on her page only.
    for key in "123":
        await bo.page.keyboard.press(key)
    await bo.button("To battle").click()
    await expect(ada.region("Bo\u2019s dragons")).to_contain_text("Has picked")
    await ada.sees(ada.region("Bo\u2019s dragons"), cards.last, ada.button("To battle"))
    await ada.check("arena-line-up")
    await ada.tap(ada.button("To battle"))
    await expect(ada.status).to_contain_text("Round 1")
    assert (await ada.state())["private"]["picks"] == [3, 0, 4]

    await expect(move(ada, "Swap")).to_have_count(2)
    await ada.sees(ada.region("Your fighter"), ada.region("Recent rounds"), move(ada, "Soar"))
    await ada.sees(ada.table.get_by_text("A dragon that swaps in gains 1 ember."))
    async with ada.moving():
        await ada.tap(move(ada, "Soar"))
    await expect(choice(bo, 0)).to_have_text("Has chosen")
    await expect(bo.page).to_have_title(re.compile("Your turn"))
    await ada.page.reload()
    await expect(choice(ada, 0)).to_have_text("Soar")
    await expect(ada.status).to_have_text("Waiting for Bo Your choice is sealed")
    await expect(move(ada, "Claw")).to_be_disabled()
    await ada.check("arena-sealed")

    await bo.page.keyboard.press("1")
    await expect(bo.log).to_contain_text("Round 1: Ada chose Soar. You chose Guard.")
    await expect(ada.region("Recent rounds").get_by_label("Round 1: Guard")).to_be_visible()
    await ada.tap(ada.button("Bo\u2019s team: 3 left"))
    await expect(ada.dialog.get_by_text("May have been picked")).to_have_count(4)
    await ada.tap(ada.button("Close"))

    while (await bo.state())["public"]["board"]["phase"] == "fight":
        await play(ada, "soar")
        await play(bo, "claw")
    await ada.turn()
    async with ada.moving():
        await ada.tap(move(ada, "Send in").last)
    assert (await ada.state())["public"]["board"]["sides"]["0"]["fighter"] == 4


async def test_picks_that_were_not_sent_go_in_before_the_clock_runs_out(hall):
    ada = await hall.against_bots(GAME, clock={"turn_ms": 600_000, "bank_ms": 0})
    await ada.page.clock.install()
    for number in (4, 2, 3):
        await ada.region("Your dragons").get_by_role("button").nth(number).click()
    await expect(ada.button("To battle")).to_be_enabled()
    await ada.page.clock.fast_forward(599_000)
    await expect(ada.status).to_contain_text("Round 1")
    assert (await ada.state())["private"]["picks"] == [4, 2, 3]


@pytest.mark.long
async def test_a_duel_shows_its_last_blow_and_its_replay_opens_the_seals(hall):
    ada = await hall.visitor("Ada", phone=True, motion=True)
    bo = await hall.visitor("Bo")
    options = {"format": "duel", "strength": "true", "arena": "meadow"}
    table = await hall.seat(GAME, [ada, bo], options=options)
    await expect(move(ada, "Swap")).to_have_count(0)

    # The second press of a double click must not answer the next round.
    await play(bo, "soar")
    await move(ada, "Claw").dblclick()
    await expect(ada.status).to_have_text("Your turn Round 2: choose in secret")
    await ada.lift_finger()
    assert "sealed" not in (await ada.state())["private"]

    await ada.page.evaluate(WATCH_THE_KNOCKOUT)
    while "result" not in (await ada.state())["public"]:
        await play(bo, "soar")
        await play(ada, "claw")
    await ada.finished()
    assert await ada.page.evaluate("window.knockoutSeen")
    await expect(ada.region("Result")).to_contain_text("The duel ended in a knockout.")

    await bo.open(table, "/replay?view=open&step=1")
    await expect(choice(bo, 1)).to_have_text("Soar")
    await bo.button("Step forward").click()
    await expect(bo.region("Recent rounds").get_by_label("Round 1: Claw")).to_be_visible()
    await bo.open(table, "/replay?view=spectator&step=1")
    await expect(choice(bo, 1)).to_have_text("Has chosen")
    await expect(choice(bo, 0)).to_have_text("Choosing…")


async def test_the_forms_offer_true_strength_only_where_it_is_allowed(hall):
    ada = await hall.visitor("Ada")
    await ada.ask("register", name=fresh_name(), password=PASSWORD)
    await ada.ask("hatch", egg="flame", name="Pip")
    await ada.page.goto("/")
    # This browser has never opened the Eyrie.
    await expect(ada.page.get_by_role("link", name="Your Eyrie")).to_be_visible()

    await ada.button("New table: Dragon Arena").click()
    rated = ada.page.get_by_role("checkbox", name=re.compile("^Rated"))
    await rated.check()
    await ada.page.get_by_text("Game options").click()
    await ada.field("Strength").select_option("True strength")
    await expect(rated).not_to_be_checked()
    await expect(ada.dialog).to_contain_text("A rated game must be level")
    await ada.screenshots("arena-new-table")
    await ada.button("Create table").click()
    await ada.arrives()
    await expect(ada.page.get_by_role("main")).to_contain_text("True strength")
    await ada.button("Cancel the table").click()

    await ada.page.goto("/tournaments/new")
    await ada.field("Game to play").select_option("Dragon Arena")
    await expect(ada.field("Arena")).to_be_attached()
    await expect(ada.field("Strength")).to_have_count(0)
