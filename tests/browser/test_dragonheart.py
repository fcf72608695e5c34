"""Dragonheart's table, played by pressing its cards and spaces."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "dragonheart"

# The real server and rules, but every game begins near its end, with seat 0 to move.
STACKED = """
from wyrmhall.cli import main
from wyrmhall.games.dragonheart import rules
from wyrmhall.games.dragonheart.state import Player, State

def setup(random):
    hand = (("sorceress", 1), ("ship", 0), ("treasure", 1), ("treasure", 2), ("treasure", 3))
    own = Player(tuple(sorted(hand)), [("treasure", 1)] * 9, (("troll", 3),), 3)
    other = Player((("dwarf", 1),) * 5, [("dwarf", 1)] * 30)
    state = State((own, other), turn=0, below_ship=(("knight", 1), ("knight", 2)), voyages=2)
    state.put("ship", (0, 0))
    state.put("petrified_dragon", (2, 2))
    return state

rules.setup = setup
main()
"""


def cards(visitor, move):
    hand = visitor.region("Your hand")
    picture = move["play"].replace("_", " ").capitalize()
    for value in move["values"]:
        yield hand.get_by_role("button", name=f"{picture} {value}", exact=True, pressed=False).first


async def test_the_end_is_warned_of_and_the_result_opens_the_piles(stacked):
    ada = await stacked.against_bots(GAME, phone=True, lessons=True)
    end, hand, board = map(ada.region, ("The end of the game", "Your hand", "The board"))
    await expect(ada.region("Explanation")).to_be_visible()
    await expect(end).to_contain_text("The next voyage ends the game.")
    await ada.sees(*(board.get_by_text(name, exact=True).last for name in ("Fire", "Petrified")))
    await ada.tap(board.get_by_role("button", name="Ships:"))
    await expect(ada.dialog).to_contain_text("The third takes all below the ship")
    await ada.tap(ada.button("Close"))

    await ada.tap(ada.button("Sorceress 1"))
    stacks = board.get_by_role("button", name="Take ")
    await expect(stacks).to_have_count(2)
    await ada.sees(board, end, hand, ada.button("Take 2 petrified dragons"))
    await ada.check("dragonheart-choice")
    async with ada.moving():
        await ada.tap(stacks.filter(has_text="Take 2"))
    await ada.turn()
    await expect(end).to_contain_text("Your deck has 7 cards.")

    await ada.tap(ada.button("Ship 0"))
    sail = ada.button("Play and take 2 cards from below the ship Ends the game")
    await expect(end).to_contain_text("This play sails the third voyage.")
    await ada.sees(board, end, hand, sail)
    await ada.screenshots("dragonheart-warning")
    await ada.tap(sail)

    result = ada.region("Result")
    await expect(result).to_contain_text("10 + 3 for the Great Dragon")
    await expect(ada.region("Your score pile").get_by_role("img")).to_have_count(5)
    await ada.check("dragonheart-end")


async def test_the_log_forgets_but_a_player_who_was_away_is_told_every_play(stacked):
    ada = await stacked.against_bots(GAME)
    await ada.button("Treasure 3").press("Space")
    async with ada.moving():
        await ada.button("Play").press("Enter")
    await ada.turn()

    await ada.page.goto("/healthz")
    async with ada.remote() as remote:
        await remote.play(
            ada.table_id,
            until=lambda state: "deck" in str(state["private"].get("ending")),
            choose=lambda state: {"play": "treasure", "values": [1]},
        )
    await ada.open(ada.table_id)
    plays = ada.log.get_by_text(" played ")
    await expect(ada.region("While you were away").get_by_text(" played ")).to_have_count(10)
    await expect(plays).to_have_count(2)

    for card in cards(ada, {"play": "treasure", "values": [1, 1, 2]}):
        await card.click()
    await expect(ada.region("The end of the game")).to_contain_text("This play empties your deck.")
    await ada.button("Play Ends the game").click()
    await ada.finished()
    await expect(ada.region("Result")).not_to_contain_text("Great Dragon")
    await expect(plays).to_have_count(14)


async def test_a_spectator_sees_no_hand_and_no_score_pile_until_the_end(stacked):
    ada, bo = await stacked.people(GAME, "Ada", "Bo")
    sam = await stacked.spectator(ada.table_id)
    await expect(sam.table.get_by_role("img", name="cards in hand")).to_have_count(2)
    await expect(sam.region("Ada\u2019s side")).not_to_contain_text("point")
    await sam.button("Reference").click()
    await expect(sam.dialog.get_by_role("listitem")).to_have_count(9)
    await sam.check("dragonheart-reference")
    await sam.button("Close").click()

    await ada.button("Ship 0").click()
    await ada.table.get_by_role("button", name="Play here").click()
    await expect(bo.region("The end of the game")).to_contain_text("Your turn is the last.")
    await bo.skip()
    await expect(sam.region("Ada\u2019s score pile").get_by_role("img")).to_have_count(3)
    await sam.table.get_by_role("button", name="6 points").click()
    await expect(sam.dialog.get_by_role("img")).to_have_count(3)


ENDS_OF_FLIGHT = """(flight) => {
    const [animation] = flight.getAnimations();
    const anchors = [...document.querySelectorAll("[data-anchor]")];
    const centre = (element) => {
        const box = element.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    return [0, animation.effect.getComputedTiming().endTime].map((time) => {
        animation.currentTime = time;
        const [x, y] = centre(flight);
        const gap = (anchor) => Math.hypot(centre(anchor)[0] - x, centre(anchor)[1] - y);
        return anchors.toSorted((a, b) => gap(a) - gap(b))[0].dataset.anchor;
    });
}"""


async def test_a_played_card_flies_to_its_space_and_the_replay_opens_both_hands(hall):
    people = [await hall.visitor(name, motion=True) for name in ("Ada", "Bob")]
    table = await hall.seat("dragonheart", people)
    seat = 0 if (await people[0].state())["prompt"] else 1
    mover, prompt = people[seat], (await people[seat].turn())["prompt"]
    move = prompt["moves"][0]
    await mover.ask("move", table=table, n=prompt["n"], move=move)
    ends = await mover.table.locator(".flight").first.evaluate(ENDS_OF_FLIGHT)
    assert ends == [f"hand-{seat}", move["play"]]

    await mover.ask("resign", table=table)
    await mover.open(table, "/replay?view=open&step=0")
    for name in ("Ada", "Bob"):
        faces = mover.region(f"{name}\u2019s side").locator(".dh-faces").get_by_role("img")
        await expect(faces).to_have_count(5)
