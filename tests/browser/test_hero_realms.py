"""Hero Realms, played by clicking its table."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.kit import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "hero-realms"
ADAS_HAND = "Ada\N{RIGHT SINGLE QUOTATION MARK}s hand"

# The real server and rules, but seat 0 begins, in a position with every kind of decision.
# In Emperor, seat 3 begins instead, and can defeat seat 0.
STACKED = """
from wyrmhall.cli import main
from wyrmhall.games.hero_realms import rules
from wyrmhall.games.hero_realms.state import Piece

HAND = "bribe darian death-touch deception domination elven-gift fire-bomb smash-and-grab spark"
shuffled = rules.setup

def setup(seats, options, *deal):
    emperor = options["format"] == "emperor"
    while (state := shuffled(seats, options, *deal)).first != emperor:
        pass
    first, second = state.players[:2]
    if emperor:
        first.health, state.players[3].combat = 1, 1
        return state
    first.hand, first.discard = tuple(HAND.split()), ("dagger", "arkus")
    first.deck = ("gold",) * 9
    second.play = {f"{card}.1": Piece(card, n) for n, card in enumerate(["orc-grunt", "rayla"])}
    if seats == 4:
        state.players[3].play = {"dire-wolf.1": Piece("dire-wolf", 0)}
    state.market = ("profit", "krythos", "grak", "tithe-priest", "tyrannor")
    return state

rules.setup = setup
main()
"""


def button(visitor, label):
    """The first button on the table whose label starts with this pattern."""
    return visitor.table.get_by_role("button", name=re.compile(f"^({label})")).first


async def press(visitor, *labels):
    for label in labels:
        async with visitor.moving():
            target = button(visitor, label)
            await (target.tap() if visitor.page.viewport_size == PHONE else target.click())


def pool(visitor, amount):
    return visitor.region("Pools and actions").get_by_role("img", name=amount, exact=True).first


async def test_a_game_is_played_to_its_end_by_clicking(hall):
    ada = await hall.against_bots(GAME, options={"max_rounds": 3})
    labels = {
        "play_all": "Play all",
        "play": "Play ",
        "buy": "Buy ",
        "attack": "Attack ",
        "attack_champion": "Stun ",
        "discard": "Discard ",
        "choose": "Gain ",
        "skip": "Skip",
    }
    while state := await ada.turn():
        offered = {move["do"] for move in state["prompt"]["moves"]}
        if label := next((labels[do] for do in labels if do in offered), None):
            await press(ada, label)
        elif "end_turn" in offered:
            await press(ada, "[^:]*: (Expend|Ally)|End turn")
        else:
            await press(ada, "Stun |Prepare |Recover |Make ")
    await ada.finished()
    await expect(ada.log).to_contain_text("You bought")
    await expect(ada.region("Result")).to_contain_text("the most health wins")
    await ada.screenshots("realms-end")


async def test_a_card_and_an_attack_are_taken_back(stacked):
    ada = await stacked.against_bots(GAME)
    await expect(ada.button("Undo")).to_be_disabled()
    before = await ada.state()
    async with ada.moving():
        await button(ada, "Play Spark").press("Enter")
    await expect(pool(ada, "3 combat")).to_be_visible()
    await press(ada, "Stun .*Orc Grunt")
    await expect(button(ada, "Read Orc Grunt")).to_have_count(0)

    async with ada.moving():
        await ada.button("Undo").click()
    await expect(button(ada, "Stun .*Orc Grunt")).to_be_visible()
    async with ada.moving():
        await ada.button("Undo").click()
    await expect(pool(ada, "0 combat")).to_be_visible()
    await expect(button(ada, "Play Spark")).to_be_visible()
    after = await ada.state()
    assert after["private"] == before["private"]
    assert after["public"]["board"] == before["public"]["board"]

    await press(ada, "Play Deception")
    await expect(ada.button("Undo")).to_be_disabled()


async def test_every_question_of_a_card_is_answered_on_the_table(stacked):
    ada = await stacked.against_bots(GAME, seats=3, lessons=True)
    await button(ada, "End turn").click()
    await ada.button("Keep playing").click()
    await ada.button("Hint").click()
    await expect(ada.table.locator("[data-hinted]").first).to_be_visible()

    await press(ada, "Play Darian", "Darian: Expend", "Gain 4 health", "Play Domination")
    await press(ada, "Domination: Ally", "Darian: Expend", "Gain 3 combat")
    await press(ada, "Play Elven Gift", "Draw 1 card", "Discard Gold", "Play Death Touch")
    await expect(ada.region("Explanation")).to_contain_text("Thin your deck")
    await ada.check("realms-sacrifice")
    await press(ada, "Sacrifice Dagger from your discard pile")
    await press(ada, "Play Spark", "Make .* discard", "Play Smash and Grab", "Recover Arkus")
    await press(ada, "Play Fire Bomb", "Fire Bomb: Sacrifice", "Stun .*Rayla", "Attack .* 1 combat")
    await press(ada, "Play all", "Bribe: Ally", "Deception: Ally")
    await ada.check("realms-busy")
    await button(ada, "Buy Profit").click()
    async with ada.moving():
        await ada.button("Into the hand").click()

    for line in (
        "You prepared Darian.",
        "You discarded Gold.",
        "You put Arkus back on top of the deck.",
        "Rayla for 4 combat.",
        "for 1, leaving 49.",
        "You bought Profit for 1 gold, and put it into the hand.",
    ):
        await expect(ada.log).to_contain_text(line)
    await button(ada, "The sacrifice pile").click()
    cards = ada.dialog.get_by_role("listitem")
    await expect(cards).to_have_text([re.compile("^Fire Bomb"), re.compile("^Dagger")])
    await ada.screenshots("realms-pile")
    await ada.button("Close").click()
    await button(ada, "End turn").click()
    async with ada.moving():
        await ada.button("End it anyway").click()
    await expect(ada.log).to_contain_text("You ended the turn.")


async def test_a_champion_is_picked_to_prepare_by_touch(stacked):
    ada = await stacked.against_bots(GAME, phone=True)
    await press(ada, "Play Spark", "Stun .*Orc Grunt", "Play Darian", "Darian: Expend", "Gain 3")
    await press(ada, "Play Smash and Grab", "Recover Arkus", "Play Domination", "Play Arkus")
    await press(ada, "Arkus: Expend", "Domination: Ally", "Prepare Arkus")
    await expect(button(ada, "Arkus: Expend")).to_be_visible()
    await expect(button(ada, "Darian: Expend")).to_have_count(0)
    await ada.button("Reference").click()
    await expect(ada.dialog).to_contain_text("Guards shield their owner")
    await ada.check("realms-reference")


async def test_a_fallen_commander_leaves_a_card_to_the_emperor(stacked):
    ada = await stacked.against_bots(GAME, seats=6, options={"format": "emperor"}, level="normal")
    await ada.turn()
    await expect(ada.region("Ada")).to_contain_text("Defeated")
    await expect(ada.table.get_by_text("Done", exact=True)).to_have_count(3)
    await ada.screenshots("realms-emperor")
    async with ada.remote() as remote:
        await remote.state(ada.table_id)
        await press(ada, "Bequeath Ruby to your emperor")
        # The bots play on at once, and the emperor soon shuffles the card into their deck.
        while (patch := await remote.receive())["type"] != "patch":
            pass
    assert "ruby" in patch["public"]["board"]["players"]["1"]["discard"]


async def test_a_hydra_sees_two_hands_a_spectator_none_and_a_replay_all(hall):
    options = {"format": "hydra", "max_rounds": 1}
    ada = await hall.against_bots(GAME, seats=4, options=options)
    await ada.turn()
    await expect(ada.table.locator(".hr-open-hand")).to_have_count(1)
    await ada.screenshots("realms-hydra")
    sam = await hall.spectator(ada.table_id)
    await expect(sam.region(ADAS_HAND)).to_be_visible()
    await expect(sam.table.locator(".hr-open-hand, .hr-hand .hr-card")).to_have_count(0)
    await sam.screenshots("realms-spectator")

    await ada.skip()
    await sam.open(ada.table_id, "/replay?view=open&step=0")
    await expect(sam.table.locator(".hr-open-hand")).to_have_count(3)
    await expect(sam.region(ADAS_HAND).get_by_role("button").first).to_be_visible()
    await sam.check("realms-replay")


async def test_a_free_stun_is_aimed_at_one_of_two_champions(stacked):
    ada = await stacked.against_bots(GAME, seats=4, options={"format": "hunter-first-blood"})
    await press(ada, "Play Fire Bomb")
    await expect(ada.status).to_contain_text("Fire Bomb: Stun an enemy champion.")
    await press(ada, "Stun .*Dire Wolf")
    await expect(button(ada, "Read Dire Wolf")).to_have_count(0)
    await expect(pool(ada, "8 combat")).to_be_visible()
