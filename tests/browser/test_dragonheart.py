"""Dragonheart's table, played by pressing its cards and spaces."""

import random

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "dragonheart"


def moves(state):
    return state["prompt"]["moves"]


def any_move(state):
    return random.choice(moves(state))


def cards(visitor, move):
    hand = visitor.region("Your side")
    picture = move["play"].replace("_", " ").capitalize()
    for value in move["values"]:
        yield hand.get_by_role("button", name=f"{picture} {value}", exact=True, pressed=False).first


async def reach(ada, wanted):
    """Play at random, over as many deals as it takes, until Ada is offered a `wanted` move."""

    def found(state):
        return [move for move in moves(state) if wanted(move, state["public"]["board"])]

    async with ada.remote() as remote:
        for _ in range(50):
            table = (await remote.ask("create", game=GAME, seats=2))["table"]
            await remote.ask("add_bot", table=table, level="easy")
            if (state := await remote.play(table, found, any_move))["prompt"]:
                await ada.open(table)
                return state, found(state)[0]
    pytest.fail("no deal offered the move")


async def events_since(visitor, state):
    async with visitor.remote() as remote:
        await remote.ask("watch", table=visitor.table_id, since=state["seq"])
        return remote.snapshot["events"]


async def test_a_game_is_played_to_its_end_and_the_log_forgets_until_then(hall):
    ada = await hall.against_bots(GAME, lessons=True)
    await ada.turn()
    await expect(ada.region("Explanation")).to_contain_text("Lay cards, take cards")
    await ada.screenshots("dragonheart-first-turn")
    plays = ada.log.get_by_text(" played ")
    turns = 0
    while state := await ada.turn():
        if turns:
            await expect(plays).to_have_count(2)
        move = max(moves(state), key=lambda move: len(move["values"]))
        for card in cards(ada, move):
            await card.click()
        async with ada.moving():
            await (
                ada.table.get_by_role("group", name="Your play").get_by_role("button").first.click()
            )
        played = {"kind": "played", "seat": 0, "picture": move["play"], "values": move["values"]}
        assert (await events_since(ada, state))[0] == played
        turns += 1

    await ada.finished()
    await expect(ada.log.get_by_text("You played ")).to_have_count(turns)
    await ada.check("dragonheart-end")
    own = (await ada.state())["private"]
    await ada.table.get_by_role("button", name=f"{own['score']} point").click()
    await expect(ada.dialog.get_by_role("img")).to_have_count(len(own["pile"]))

    await ada.open(ada.table_id, "/replay?view=open&step=16")
    await expect(ada.table.get_by_role("img", name="in hand")).to_have_count(0)
    assert await plays.count() > 2
    await ada.screenshots("dragonheart-replay")


async def test_a_sorceress_takes_the_stack_that_is_tapped(hall):
    ada = await hall.visitor("Ada", phone=True)
    state, move = await reach(
        ada,
        lambda move, board: (
            move.get("take") == "petrified_dragon"
            and board["spaces"]["petrified_dragon"]["count"]
            and board["players"]["0"]["pile"]
        ),
    )
    count = state["public"]["board"]["spaces"]["petrified_dragon"]["count"]
    for card in cards(ada, move):
        await card.tap()
    stacks = ada.region("The board").get_by_role("button")
    await expect(stacks).to_have_count(2)
    await ada.check("dragonheart-choice")
    async with ada.moving():
        await stacks.filter(has_text=f"Take {count}").last.tap()
    taken = {"kind": "collected", "seat": 0, "source": "petrified_dragon", "count": count}
    assert taken in await events_since(ada, state)


async def test_the_last_slot_is_filled_by_keyboard_and_takes_what_was_shown(hall):
    ada = await hall.visitor("Ada", motion=True)
    state, move = await reach(
        ada,
        lambda move, board: (
            move["play"] == "ship"
            and len(move["values"] + board["spaces"]["ship"]["cards"]) == 3
            and board["below_ship"]
        ),
    )
    count = len(state["public"]["board"]["below_ship"])
    for card in cards(ada, move):
        await card.press("Space")
    await ada.screenshots("dragonheart-ship")
    async with ada.moving():
        await ada.button(f"Play and take {count} cards from below the ship").press("Enter")
    await expect(ada.log).to_contain_text(f"You took {count} cards from below the ship.")
    await expect(ada.table).to_be_focused()


async def test_a_spectator_sees_no_hand_and_no_score(hall):
    ada = await hall.visitor("Ada")
    await reach(ada, lambda _, board: board["players"]["0"]["deck"] < 32)
    sam = await hall.spectator(ada.table_id)
    await expect(sam.table.get_by_role("img", name="cards in hand")).to_have_count(2)
    await expect(sam.table.get_by_role("button")).to_have_count(0)
    await expect(sam.region("Ada\u2019s side")).not_to_contain_text("point")
    await sam.screenshots("dragonheart-spectator")
    await sam.button("Reference").click()
    await expect(sam.dialog.get_by_role("listitem")).to_have_count(9)
    await sam.check("dragonheart-reference")


async def test_the_dragons_spaces_have_captions_short_enough_for_a_phone(hall):
    ada = await hall.against_bots("dragonheart", phone=True)
    for space, caption in (("fire_dragon", "Fire"), ("petrified_dragon", "Petrified")):
        label = ada.table.locator(f"[data-anchor={space}]").get_by_text(caption, exact=True)
        await expect(label.filter(visible=True)).to_have_count(1)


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


async def test_a_played_card_flies_from_the_hand_to_its_space(hall):
    people = [await hall.visitor(name, motion=True) for name in ("Ada", "Bob")]
    table = await hall.seat("dragonheart", people)
    seat = 0 if (await people[0].state())["prompt"] else 1
    mover, prompt = people[seat], (await people[seat].turn())["prompt"]
    move = prompt["moves"][0]
    await mover.ask("move", table=table, n=prompt["n"], move=move)
    ends = await mover.table.locator(".flight").first.evaluate(ENDS_OF_FLIGHT)
    assert ends == [f"hand-{seat}", move["play"]]
