"""Dragon's Breath's table, played by pressing its stones and amulets."""

import random
import re

import pytest
from playwright.async_api import expect

from tests.browser.profiles import DESKTOP
from wyrmhall.games.dragons_breath.components import CARDS

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "dragons-breath"
SHORT = {"rounds_each": 1}
SLOTS = ["left", "middle", "right"]
PAIRS = [[colour, colour] for colour in ("red", "blue", "green", "yellow", "violet")]


def moves(state):
    return state["prompt"]["moves"]


def no_shift(state):
    return random.choice([move for move in moves(state) if "shift" not in move])


def presses(ada, state, move):
    """What to press for a move, in order, and what the event that follows must say."""
    floor = ada.region("Fallen stones")

    def heap(colour):
        return floor.get_by_role("button", name=re.compile(rf"^\d {colour}"))

    def space(amulet, name):
        slot = state["public"]["board"]["players"]["0"]["amulets"][amulet]["slot"]
        group = ada.region("Your side").get_by_role("group", name=f"{SLOTS[slot]} amulet")
        return group.get_by_role("button", name=name).first

    match move:
        case {"lift": manner}:
            way = floor.get_by_role("button", name=re.compile(f"^{manner.title()}"))
            return [way, ada.button(f"Lift {manner}")], {"manner": manner}
        case {"hoard": stones}:
            chest = floor.get_by_role("button", name="in the chest")
            return [*map(heap, stones), chest], {"kind": "hoarded", "stones": stones}
        case {"set_aside": stone}:
            aside = ada.button(f"Set a {stone} stone aside")
            return [heap(stone), aside], {"kind": "set_aside", "stone": stone}
    target = space(move["amulet"], f"empty {move['space']} space")
    where = {"amulet": move["amulet"], "space": move["space"]}
    if stone := move.get("place"):
        return [heap(stone), target], {"kind": "placed", "stone": stone, **where}
    source = space(move["from_amulet"], f"{move['shift']} stone on a {move['from_space']} space")
    return [source, target], {"kind": "shifted", "stone": move["shift"], **where}


async def make(ada, state, move, press, check=None):
    (*picks, last), expected = presses(ada, state, move)
    for piece in picks:
        await press(piece)
    if check:
        await ada.check(check)
    async with ada.moving():
        await press(last)
    async with ada.remote() as remote:
        await remote.ask("watch", table=ada.table_id, since=state["seq"])
        assert remote.snapshot["events"][0].items() >= expected.items()


async def reach(ada, wanted, seats=2):
    """Play at random, over as many deals as it takes, until Ada is offered a `wanted` move."""

    def found(state):
        return [move for move in moves(state) if wanted(move, state["public"]["board"])]

    async with ada.remote() as remote:
        for _ in range(50):
            table = (await remote.ask("create", game=GAME, seats=seats))["table"]
            for _ in range(seats - 1):
                await remote.ask("add_bot", table=table, level="easy")
            if (state := await remote.play(table, found, no_shift))["prompt"]:
                await ada.open(table)
                if await (recap := ada.region("While you were away")).count():
                    await recap.get_by_role("button", name="Dismiss").click()
                return state, found(state)[0]
    pytest.fail("no deal offered the move")


@pytest.mark.long
async def test_a_game_is_played_to_its_end_by_touch_in_both_roles(hall):
    ada = await hall.against_bots(GAME, options=SHORT, phone=True, lessons=True)
    kinds = set()
    while state := await ada.turn():
        move = no_shift(state)
        if "lift" in move:
            await expect(ada.region("Explanation")).to_contain_text("You breathe the fire")
            if not state["public"]["board"]["lifted"]:
                await ada.check("dragons-breath-lift")
        if (kind := next(iter(move))) not in kinds:
            kinds.add(kind)
            await ada.sees(ada.status, ada.region("Fallen stones"), ada.region("Your side"))
        await make(ada, state, move, ada.tap)

    await ada.finished()
    await ada.look(DESKTOP, "light")
    for seat, player in (await ada.state())["public"]["board"]["players"].items():
        values = [CARDS[amulet].points for amulet in player["completed"]]
        medals = ada.table.get_by_role("list", name="Completed amulets").nth(int(seat))
        await expect(medals.get_by_role("listitem")).to_have_text([f"+{each}" for each in values])
        parts = " + ".join(map(str, sorted(values, reverse=True)))
        await expect(ada.region("Result")).to_contain_text(
            f"{parts} from" if parts else "No amulet"
        )
    await ada.screenshots("dragons-breath-end")


async def test_a_stone_is_shifted_within_its_amulet_by_touch_and_taken_back(hall):
    def within(move, _):
        return "shift" in move and move["from_amulet"] == move["amulet"]

    ada = await hall.visitor("Ada", phone=True)
    state, move = await reach(ada, within, seats=4)
    await ada.sees(ada.status, *await ada.table.get_by_role("region").all())
    await make(ada, state, move, ada.tap, check="dragons-breath-shift")
    async with ada.moving():
        await ada.button("Undo").tap()
    (stone, space), _ = presses(ada, state, move)
    await expect(stone).to_have_attribute("aria-pressed", "false")

    await stone.press("Enter")
    legal = await space.evaluate("(space) => getComputedStyle(space).boxShadow")
    await space.focus()
    await expect(space).not_to_have_css("box-shadow", legal)

    sam = await hall.spectator(ada.table_id)
    await expect(sam.table.get_by_role("group", name="Amulet")).to_have_count(
        sum(len(player["amulets"]) for player in state["public"]["board"]["players"].values())
    )
    await expect(sam.table.get_by_role("button")).to_have_count(0)
    await sam.screenshots("dragons-breath-spectator")
    await sam.button("Reference").click()
    await expect(sam.dialog).to_contain_text("A dragon child")
    await sam.screenshots("dragons-breath-reference")


@pytest.mark.parametrize(
    "wanted",
    [
        pytest.param(lambda move, _: move.get("hoard") in PAIRS, id="a pair hoarded"),
        pytest.param(lambda move, _: "set_aside" in move, id="a stone set aside"),
    ],
)
async def test_stones_are_taken_by_keyboard(hall, wanted):
    ada = await hall.visitor("Ada", motion=True)
    state, move = await reach(ada, wanted, seats=3)
    await ada.screenshots(f"dragons-breath-{next(iter(move))}")
    await make(ada, state, move, lambda piece: piece.press("Enter"))
    await expect(ada.page.locator("#table:focus-within")).to_have_count(1)


async def test_a_phone_spells_out_the_clock_and_the_childs_name(hall):
    people = [await hall.visitor(name, phone=True) for name in ("Annabel", "Barnaby")]
    await hall.seat("dragons-breath", people, clock={"turn_ms": 60_000, "bank_ms": 270_000})
    child = people[1] if (await people[0].state())["prompt"] else people[0]
    name = child.region("Your side").locator("bdi")
    assert await name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    await child.button("Table").tap()
    await expect(child.page.get_by_text("1 min a turn + 4 min 30 s")).to_be_visible()
