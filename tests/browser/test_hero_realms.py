"""Hero Realms, played on its table."""

import re

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "hero-realms"
ADAS_HAND = "Ada\N{RIGHT SINGLE QUOTATION MARK}s hand"
LONG_NAME = "Wolfgang Amadeus Mozart1"

# The real server and rules, but seat 0 begins, in a position that depends on the number of seats.
# In Emperor, seat 3 begins instead, and can defeat seat 0.
STACKED = """
from wyrmhall.cli import main
from wyrmhall.games.hero_realms import rules
from wyrmhall.games.hero_realms.state import Piece

HANDS = {
    2: "command gold",
    3: "bribe darian death-touch deception domination elven-gift fire-bomb smash-and-grab spark",
    4: "arkus darian domination gold torgen-rocksplitter",
}
shuffled = rules.setup

def field(player, *cards):
    player.play = {f"{card}.1": Piece(card, n) for n, card in enumerate(cards)}

def setup(seats, options, *deal):
    while (state := shuffled(seats, options, *deal)).first != (seats == 6):
        pass
    first, second, *others = state.players
    state.market = ("profit", "krythos", "grak", "tithe-priest", "torgen-rocksplitter")
    if seats == 6:
        first.health, state.players[3].combat = 1, 1
        return state
    first.hand, first.deck = tuple(HANDS[seats].split()), ("gold",) * 9
    if seats == 2:
        first.deck += ("death-threat", "ruby", "kraka", "word-of-power")
        state.market_deck += ("taxation",)
    elif seats == 3:
        first.discard, others[0].health = ("dagger", "arkus"), 4
        field(second, "orc-grunt", "rayla", "cron")
    else:
        second.gold, second.combat = 6, 2
        field(others[0], "rake")
    return state

rules.setup = setup
main()
"""

UNREADABLE = """(table) => [...table.querySelectorAll(":not(.sr-only, .seat-mark, .hr-sold *)")]
    .filter((each) => each.checkVisibility() && each.textContent)
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 12 || (
        each.matches(".hr-card, .hr-chip, .hr-banner, .seat-name")
        && each.scrollWidth > each.clientWidth + 1
    ))
    .map((each) => each.textContent)"""


def button(scope, label):
    """The first button whose label starts with this pattern."""
    return scope.get_by_role("button", name=re.compile(f"^({label})")).first


def pool(visitor, amount):
    return visitor.region("Pools").get_by_role("img", name=amount, exact=True)


async def choose(visitor, target):
    await (visitor.tap(target) if visitor.page.viewport_size["width"] < 500 else target.click())


async def press(visitor, *steps):
    """Make moves. A step is a button's label, or "Region > card or button > its sheet's button"."""
    for step in steps:
        *way, label = step.split(" > ")
        if way:
            await choose(visitor, button(visitor.region(way[0]), way[1]))
        async with visitor.moving():
            await choose(visitor, button(visitor.dialog if way else visitor.table, label))


async def fits(visitor):
    """The hand and the buttons are in view, and no text is small or cut off."""
    await visitor.sees(visitor.region("Your hand"), visitor.region("Actions"))
    assert await visitor.table.evaluate(UNREADABLE) == []


async def test_one_press_plays_through_draws_and_a_double_click_makes_one_move(stacked):
    ada = await stacked.against_bots(GAME, options={"max_rounds": 1})
    async with ada.moving():
        await button(ada.table, "Play all").dblclick(delay=100)
    await expect(ada.region("Your hand")).to_have_text("No cards in hand")
    for amount in ("6 gold", "4 combat"):
        await expect(pool(ada, amount)).to_be_visible()
    await expect(ada.log).to_contain_text("You used the ally ability of Kraka.")

    async with ada.moving():
        await button(ada.table, "Attack").press("Enter")
    async with ada.moving():
        await ada.button("Undo").click()
    await expect(pool(ada, "4 combat")).to_be_visible()

    before = (await ada.state())["seq"]
    await button(ada.region("Market"), "Profit").dblclick(delay=100)
    assert (await ada.state())["seq"] == before
    await ada.lift_finger()
    async with ada.moving():
        await ada.button("Buy Profit for 1 gold").dblclick(delay=100)
    await expect(button(ada.region("Market"), "Taxation")).to_be_visible()
    await expect(ada.dialog).to_have_count(0)
    assert (await ada.state())["public"]["board"]["players"]["0"]["discard"] == ["profit"]
    await expect(ada.button("Undo")).to_be_disabled()

    await press(ada, "Attack", "End turn")
    await ada.finished()
    await expect(ada.region("Result")).to_contain_text("the most health wins")


@pytest.mark.long
async def test_every_question_of_a_card_is_answered_by_touch(stacked):
    ada = await stacked.against_bots(GAME, seats=3, phone=True, lessons=True)
    await fits(ada)
    await ada.tap(button(ada.table, "End turn"))
    await ada.tap(ada.button("Keep playing"))
    await ada.tap(ada.button("Hint"))
    await expect(ada.table.locator("[data-hinted]").first).to_be_visible()

    await press(ada, "Your hand > Smash > Play", "Recover Arkus")
    await press(ada, "Your hand > Death Touch > Play")
    await expect(ada.region("Explanation")).to_contain_text("Thin your deck")
    await fits(ada)
    await ada.check("realms-sacrifice")
    await press(ada, "Question > Dagger > Sacrifice Dagger from your discard pile")

    # Each answer lets the run go on to its next question.
    await press(ada, "Play all", "Draw 1 card", "Your hand > Gold > Discard", "Make .* discard")
    await press(ada, "Gain 4 health")
    await expect(button(ada.table, "Play all")).to_be_disabled()
    await press(ada, "In play > Domination > Use the ally", "Prepare Darian")
    await press(ada, "In play > Darian > Expend", "Gain 3 combat")
    await press(ada, "Actions > Attack > Stun Orc Grunt for 3 combat")
    await ada.tap(ada.button("Close"))
    await press(ada, "Your hand > Fire Bomb > Play", "Stun Rayla")
    await press(ada, "In play > Fire Bomb > Sacrifice")
    await press(ada, "In play > Bribe > Use the ally", "In play > Deception > Use the ally")
    await press(ada, "Market > Profit > Buy Profit into the hand")
    await fits(ada)

    await ada.tap(button(ada.table, "Attack"))
    await ada.screenshots("realms-attack")
    async with ada.moving():
        await ada.tap(button(ada.dialog, "Attack for 1$"))
    async with ada.moving():
        await ada.tap(button(ada.dialog, "Defeat with 4, keeping"))
    await expect(button(ada.dialog, "Attack for 36")).to_be_visible()
    await ada.tap(ada.button("Close"))

    await ada.tap(button(ada.table, "2 sacrificed"))
    cards = ada.dialog.get_by_role("listitem")
    await expect(cards).to_have_text([re.compile("^Fire Bomb"), re.compile("^Dagger")])
    await ada.tap(ada.button("Close"))
    await press(ada, "Actions > End turn > End it anyway")
    for line in (
        "You prepared Darian.",
        "You discarded Gold.",
        "You put Arkus back on top of the deck.",
        "Orc Grunt for 3 combat.",
        "for 1, leaving 49.",
        "You bought Profit for 1 gold, and put it into the hand.",
        "You ended the turn.",
    ):
        await expect(ada.page.locator(".log")).to_contain_text(line)


async def test_a_fallen_commander_leaves_a_card_to_the_emperor(stacked):
    ada = await stacked.visitor(LONG_NAME, phone=True, lessons=True)
    await stacked.seat(GAME, [ada], seats=6, options={"format": "emperor"}, level="normal")
    await ada.turn()
    await expect(ada.region(LONG_NAME)).to_contain_text("Defeated")
    await expect(ada.table.get_by_text("Done", exact=True)).to_have_count(3)
    await fits(ada)
    await ada.screenshots("realms-emperor")
    async with ada.remote() as remote:
        await remote.state(ada.table_id)
        await press(ada, "Bequeath Ruby")
        # The bots play on at once, and the emperor soon shuffles the card into their deck.
        while (patch := await remote.receive())["type"] != "patch":
            pass
    assert "ruby" in patch["public"]["board"]["players"]["1"]["discard"]


@pytest.mark.long
async def test_a_hydra_is_told_what_it_shares_before_it_is_spent(stacked):
    ada, mate = await stacked.visitor("Ada", phone=True), await stacked.visitor(LONG_NAME)
    await stacked.seat(GAME, [ada, mate], seats=4, options={"format": "hydra", "max_rounds": 1})
    await fits(ada)
    await expect(ada.table.locator(".hr-open-hand")).to_have_count(1)
    await expect(ada.table).to_contain_text(
        f"{LONG_NAME} can add 6 gold to buy, or 2 combat to stun."
    )
    await press(ada, "Your hand > Gold > Play")
    await ada.tap(button(ada.region("Market"), "Krythos"))
    await expect(ada.dialog).to_contain_text("sacrifice a card from your hand or discard pile")
    await ada.check("realms-card")
    await press(ada, f"Buy Krythos for 7 gold, 6 of it from {LONG_NAME}")
    await expect(mate.log).to_contain_text("Ada bought Krythos for 7 gold, 6 of it from your pool.")

    await press(ada, "Your hand > Domination > Play")
    await ada.tap(button(ada.table, "Attack"))
    await expect(ada.dialog).to_contain_text("attacks the other team with your own combat")
    await press(ada, f"Stun .*Rake for 7 combat, 1 of it from {LONG_NAME}")
    await expect(ada.dialog).to_have_count(0)
    await ada.tap(ada.button("Reference"))
    await expect(ada.dialog).to_contain_text("Guards shield their owner")
    await ada.check("realms-reference")


async def test_a_spectator_sees_no_hand_and_a_replay_all(hall):
    ada = await hall.against_bots(GAME, seats=4, options={"format": "hydra", "max_rounds": 1})
    await ada.turn()
    await ada.table.locator(".hr-others .hr-banner").last.click()
    await expect(ada.dialog).to_contain_text("Teammates share their health")
    sam = await hall.spectator(ada.table_id)
    await expect(sam.region(ADAS_HAND)).to_be_visible()
    await expect(sam.table.locator(".hr-open-hand, .hr-hand .hr-card")).to_have_count(0)

    await ada.skip()
    await sam.open(ada.table_id, "/replay?view=open&step=0")
    await expect(sam.table.locator(".hr-open-hand:has(.hr-chip)")).to_have_count(3)
    await expect(sam.region(ADAS_HAND).get_by_role("button").first).to_be_visible()
    await sam.check("realms-replay")
