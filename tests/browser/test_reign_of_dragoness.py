"""Reign of Dragoness, played by clicking its table."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.profiles import DESKTOP

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "reign-of-dragoness"

# The real server and rules, but a table of two is always dealt these hands. At a table of
# three, seat 0 opens with a run that empties its hand, and the others hold one and two cards.
STACKED = """
from wyrmhall.cli import main
from wyrmhall.games.reign_of_dragoness import rules
from wyrmhall.games.reign_of_dragoness.cards import CARDS, DECKS

HANDS = {
    2: (
        "lochen-1 frond-2 lochen-3 frond-3 cyklone-3 lochen-4 frond-5 safyre-7 frond-11 "
        "dragoness page knight revive",
        "frond-1 cyklone-2 safyre-4 lochen-6 frond-6 lochen-7 lochen-8 frond-8 lochen-9 "
        "lochen-10 frond-10 lochen-12 squire",
    ),
    3: ("lochen-1 frond-2 frond-3 frond-4", "frond-9", "frond-7 frond-8"),
}
shuffled = rules.deal

def deal(state, random):
    shuffled(state, random)
    if hands := HANDS.get(len(state.hands)):
        state.hands = [tuple(sorted(CARDS[card] for card in hand.split())) for hand in hands]
        state.aside = tuple(sorted(set(DECKS[2]).difference(*state.hands)))
        state.opening, state.turn = CARDS["lochen-1"], 0

rules.deal = deal
main()
"""


def card(visitor, name):
    label = re.compile(f"^{name}( with a revive)?$")
    return visitor.region("Your hand").get_by_role("button", name=label)


async def choose(visitor, *names):
    for name in names:
        await card(visitor, name).and_(visitor.page.locator("[aria-pressed=false]")).first.click()


async def press(visitor, label):
    async with visitor.moving():
        await visitor.table.get_by_role("button", name=label).first.click()


async def hand(visitor):
    cards = visitor.region("Your hand").get_by_role("img")
    return await cards.evaluate_all("(all) => all.map((each) => each.ariaLabel)")


async def go_out(visitor):
    await choose(visitor, "Lochen 1", "Frond 2", "Frond 3", "Frond 4")
    await press(visitor, "Play run 1\u20134")


async def shows_the_end(visitor, number, winner, cards=4):
    end = visitor.region(f"End of round {number}")
    await expect(end.get_by_role("heading")).to_have_text(f"{winner} went out in round {number}")
    await expect(end.get_by_role("img")).to_have_count(cards)
    await expect(end.get_by_role("img").last).to_have_accessible_name("Frond 4")
    await expect(end.get_by_role("listitem")).to_contain_text(["+3", "+2", "+1"])
    return end


async def test_the_end_of_a_round_is_shown_until_it_has_been_read(stacked):
    clock = {"turn_ms": 600_000, "bank_ms": 600_000}
    ada = await stacked.against_bots(GAME, seats=3, options={"rounds": 3}, clock=clock, phone=True)
    await go_out(ada)
    await shows_the_end(ada, 1, "You")
    await ada.page.reload()
    end = await shows_the_end(ada, 1, "You")
    await expect(end).to_contain_text("Your clock is running")
    await ada.sees(end, ada.region("The pile"), ada.region("Your hand"))
    await ada.check("reign-round-end")
    await ada.tap(ada.button("Continue"))
    await ada.page.reload()
    await expect(ada.table.get_by_role("list", name="Seats")).to_contain_text("3 points")
    await expect(end).to_have_count(0)

    await go_out(ada)
    await shows_the_end(ada, 2, "You")
    sam = await stacked.spectator(ada.table_id, "/overlay")
    end = await shows_the_end(sam, 2, "Ada")
    await sam.sees(end, sam.region("The pile"))
    await expect(sam.table.get_by_role("button")).to_have_count(0)
    # Playing on counts as having read it.
    await choose(ada, "Lochen 1", "Frond 2", "Frond 3")
    await press(ada, "Play run 1\u20133")
    await expect(ada.region("End of round 2")).to_have_count(0)

    await ada.turn()
    await choose(ada, "Frond 4")
    await press(ada, "Play Frond 4")
    await shows_the_end(ada, 3, "You", cards=1)
    await shows_the_end(sam, 3, "Ada", cards=1)
    result = ada.region("Result")
    await ada.sees(result.get_by_text("You ended the last round with Frond 4."))
    await expect(result).to_contain_text("3 + 3 + 3, round by round")


async def test_cards_are_sorted_and_a_wild_is_declared_by_keyboard(stacked):
    ada = await stacked.against_bots(GAME, lessons=True, phone=True)
    await expect(ada.region("Explanation")).to_contain_text("You open the round")
    await expect(card(ada, "Frond 11")).to_be_disabled()
    assert (await hand(ada))[:3] == ["Lochen 1", "Frond 2", "Lochen 3"]
    await ada.field("Sort the hand").select_option("By suit")
    assert (await hand(ada))[:4] == ["Lochen 1", "Lochen 3", "Lochen 4", "Frond 2"]
    await ada.field("Sort the hand").select_option("By sets")
    assert (await hand(ada))[6:9] == ["Lochen 3", "Frond 3", "Cyklone 3"]

    await card(ada, "Revive").click()
    await expect(ada.region("Your hand")).to_contain_text("Answer with a weaker pattern")
    for name in ("Lochen 1", "Page", "Dragon Knight"):
        await card(ada, name).press("Space")
    plays = ada.table.get_by_role("button", name=re.compile("^Play "))
    await expect(plays).to_have_count(3)
    await ada.sees(*await plays.all(), ada.region("The pile"))
    await ada.check("reign-wild")
    async with ada.moving():
        await plays.filter(has=ada.page.get_by_label("Page as 3")).press("Enter")
    await ada.look(DESKTOP, "light")
    await expect(ada.log).to_contain_text(
        "You played a run: Lochen 1, Dragon Knight as 2 and Page as 3."
    )

    await ada.turn()
    await ada.button("Hint").click()
    await expect(ada.table.locator(".hinted").first).to_be_visible()
    await ada.button("Reference").click()
    await expect(ada.dialog).to_contain_text("Stands for any Gylden dragon")
    await ada.check("reign-reference")


@pytest.mark.long
async def test_a_revive_a_pass_chosen_ahead_and_the_dragoness(stacked):
    ada, bo = await stacked.people(GAME, "Ada", "Bo")
    await choose(ada, "Lochen 1")
    await press(ada, "Play Lochen 1")
    await bo.turn()
    await choose(bo, "Lochen 9")
    await press(bo, "Play Lochen 9")

    await ada.turn()
    await choose(ada, "Frond 2")
    await ada.screenshots("reign-revive")
    await press(ada, "Revive with Frond 2")
    await expect(bo.region("The pile")).to_contain_text("Ada revived it")
    await expect(card(ada, "Revive")).to_have_count(0)

    await ada.field("Pass on this pile").check()
    await choose(bo, "Safyre 4")
    await press(bo, "Play Safyre 4")
    await expect(bo.log).to_contain_text("Ada passed.")
    await expect(ada.field("Pass on this pile")).not_to_be_checked()

    await bo.turn()
    await choose(bo, "Frond 1")
    await press(bo, "Play Frond 1")
    await ada.turn()
    await choose(ada, "Dragoness")
    await press(ada, "Play Dragoness")
    await expect(bo.log).to_contain_text("Ada won the pile with the Dragoness.")
    await bo.button("Cards played").click()
    await expect(bo.dialog.get_by_role("img")).to_have_count(7)


@pytest.mark.long
async def test_eight_seats_fit_a_phone_are_hidden_from_a_spectator_and_open_in_the_replay(hall):
    ada = await hall.against_bots(GAME, seats=8, options={"rounds": 1}, phone=True, lessons=True)
    await ada.turn()
    await expect(ada.region("Explanation")).to_be_visible()
    seats = await ada.table.get_by_role("list", name="Seats").get_by_role("listitem").all()
    await ada.sees(*seats, ada.region("The pile"), ada.region("Your hand"))
    await ada.screenshots("reign-eight")
    sam = await hall.spectator(ada.table_id)
    await expect(sam.table.get_by_role("listitem")).to_have_count(8)
    await expect(sam.region("Your hand")).to_have_count(0)
    await expect(sam.table.locator(".open")).to_have_count(0)
    await sam.screenshots("reign-spectator")

    await ada.skip()
    await sam.open(ada.table_id, "/replay?view=open&step=0")
    await expect(sam.table.locator(".open").get_by_role("img")).to_have_count(8 * 13)
    await sam.check("reign-replay")
    await sam.button("To the end").click()
    await sam.button("Scores").click()
    await expect(sam.dialog.get_by_text("out", exact=True)).to_have_count(1)
