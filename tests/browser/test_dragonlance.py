import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser import dragonlance_stage as stage
from tests.support.servers import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

GOLD = "rgb(143, 111, 0)"
COMMITS = re.compile("Roll|Keep|here|Pass|Take the fall|End the turn")


@pytest.fixture(scope="module")
def web_server(tmp_path_factory, hall_settings):
    settings = hall_settings | {
        "command": [sys.executable, "-m", stage.__name__],
        "env": {"PYTHONPATH": str(Path(__file__).parents[2])},
    }
    with Server(tmp_path_factory.mktemp("stage"), **settings) as server:
        yield server


async def staged(hall, scene, seat=0, **how):
    """Ada at `seat` with a page, and Bob, who plays over a socket."""
    ada, bob = await hall.visitor("Ada", **how), await hall.visitor("Bob")
    first, second = (bob, ada) if seat else (ada, bob)
    made = await first.ask("create", game="dragonlance", seats=2, options=stage.options_for(scene))
    await second.ask("join", table=made["table"], invite=made.get("invite"))
    bob.table_id = made["table"]
    return await ada.open(made["table"]), bob


async def answer(bob, ada, **wanted):
    """Play Bob's first listed move with these fields, and wait until Ada sees it."""
    prompt = (await bob.state())["prompt"]
    move = next(move for move in prompt["moves"] if wanted.items() <= move.items())
    await bob.ask("move", table=bob.table_id, n=prompt["n"], move=move)
    await ada.shows((await bob.state())["seq"])


def sky(visitor):
    return visitor.page.get_by_role("application", name="The map")


def hex_at(visitor, place):
    return sky(visitor).locator(f'[data-hex="{place}"]')


def control(visitor, name):
    return visitor.region("Dice and cards").get_by_role("button", name=name)


async def play(visitor, name):
    """Press a button that moves, and wait for the last step that it sends."""
    async with visitor.moving():
        await control(visitor, name).click()


async def board(visitor):
    return (await visitor.state())["public"]["board"]


async def where(visitor, name):
    dragon = (await board(visitor))["dragons"][name]
    return dragon["hex"], dragon["altitude"]


@pytest.mark.long
async def test_leaders_are_chosen_and_a_game_is_played_to_its_end_on_a_phone(hall):
    options = {"advanced": True, "leaders": "chosen", "fast_start": True, "max_rounds": 1}
    ada = await hall.against_bots("dragonlance", seats=5, options=options, phone=True, lessons=True)
    await ada.turn()
    leader = ada.table.get_by_role("group", name="The leaders").locator(":enabled").first
    name = (await leader.locator("b").inner_text()).strip()
    await ada.tap(leader)
    await ada.sees(leader, control(ada, f"Take {name}"))
    await ada.check("dragonlance-leaders")
    await play(ada, f"Take {name}")
    await expect(ada.region("The hordes").get_by_text(f"led by {name}, You")).to_be_attached()

    while state := await ada.turn():
        actions = {move["action"] for move in state["prompt"]["moves"]}
        if actions == {"end_turn"}:
            await ada.shows(state["seq"] + 1)
            continue
        if not actions & {"roll", "pick_die", "pass", "end_turn"}:
            # A dragon that has circled may have no hex left, and can then only change altitude.
            levels = ada.table.locator('.dl-stairs :enabled[aria-pressed="false"]')
            await sky(ada).locator(".dl-lit").or_(levels).first.dispatch_event("click")
        button = ada.region("This turn").get_by_role("button", name=COMMITS).first
        await ada.sees(button)
        async with ada.moving():
            await ada.tap(button)
    await ada.finished()

    await ada.open(ada.table_id, "/replay?view=open&step=0")
    await expect(ada.table.get_by_role("group", name="The leaders")).to_contain_text("Toede")


async def test_a_route_is_previewed_flown_and_undone_as_one_and_the_turn_ends_itself(hall):
    ada, _ = await staged(hall, stage.raid, phone=True, lessons=True)
    await expect(ada.region("Explanation")).to_contain_text("Flying")
    await ada.sees(hex_at(ada, "5,0"), hex_at(ada, "0,0"))
    assert (await hex_at(ada, "0,0").bounding_box())["width"] >= 40
    seq = (await ada.state())["seq"]
    await ada.tap(hex_at(ada, "0,0"))
    await expect(ada.region("This turn")).to_contain_text("The tower, with the lance")
    assert (await ada.state())["seq"] == seq

    await ada.tap(hex_at(ada, "1,0"))
    await ada.tap(control(ada, "Altitude 10"))
    await play(ada, "Fly here, at 10 11 of 12 points")
    await expect(ada.status).to_contain_text("1 point left")
    log = ada.page.locator(".log")
    await expect(log.get_by_text("Gold I")).to_have_text(
        ["Gold I flew 4 hexes, ending at altitude 10."]
    )
    async with ada.moving():
        await ada.button("Undo").click()
    assert await where(ada, "gold-1") == ("5,0", 5)

    await ada.tap(hex_at(ada, "0,0"))
    await play(ada, "Fly here, at 10 12 of 12 points")
    await expect(ada.status).to_contain_text("Blue is about to roll")
    assert (await board(ada))["lancer"] == "gold-1"


async def test_the_lance_is_brought_home_by_keyboard_alone(hall):
    ada, _ = await staged(hall, stage.homecoming)
    await sky(ada).focus()
    keys = ada.page.keyboard
    await keys.press("2")
    await expect(control(ada, "Gold II on")).to_have_attribute("aria-pressed", "true")
    await keys.press("1")
    await keys.press("PageUp")
    async with ada.moving():
        await keys.press("Enter")
    for key in ["ArrowUp", "ArrowDown", *["ArrowRight"] * 4]:
        await keys.press(key)
    await expect(ada.table.get_by_text("lair. Gold I can fly here")).to_be_visible()
    await keys.press("Enter")
    await control(ada, "Altitude 0").press("Enter")
    await control(ada, "Land and win").press("Enter")
    await ada.finished()
    await expect(ada.region("Result")).to_contain_text("The lance was brought home.")


async def test_only_routes_that_can_be_flown_are_lit(hall):
    ada, _ = await staged(hall, stage.owing)
    await expect(ada.status).to_contain_text("Gold I and Gold II must leave")
    await expect(sky(ada).locator(".dl-lit")).to_have_count(6)
    await hex_at(ada, "6,0").click()
    await play(ada, "Fly here")
    await hex_at(ada, "0,6").click()
    await play(ada, "Fly here")
    await hex_at(ada, "0,5").click()
    await expect(ada.region("This turn")).to_contain_text("A citadel with an unknown item")
    await expect(control(ada, "Fly here")).to_have_count(0)


async def test_the_map_pans_and_zooms_without_making_a_move(hall):
    ada, _ = await staged(hall, stage.raid, phone=True)
    page, tower, seq = ada.page, hex_at(ada, "0,0"), (await ada.state())["seq"]
    await control(ada, "Gold I at").tap()
    touch = await page.context.new_cdp_session(page)
    box = await sky(ada).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def swipe(*frames):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*frames, ()), strict=True):
            points = [{"x": x + dx, "y": y, "id": n} for n, dx in enumerate(xs)]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def drag():
        await page.mouse.move(x, y)
        await page.mouse.down()
        await page.mouse.move(x - 60, y, steps=3)
        await page.mouse.up()

    for gesture, measure, sign in [
        (ada.button("Show the whole map").tap, "width", -1),
        (lambda: swipe((-20, 20), (-70, 70)), "width", 1),
        (lambda: swipe((0,), (60,)), "x", 1),
        (drag, "x", -1),
        (lambda: page.mouse.wheel(0, -200), "width", 1),
        (lambda: sky(ada).press("Shift+ArrowRight"), "x", -1),
        (lambda: sky(ada).press("-"), "width", -1),
    ]:
        before = await tower.evaluate("(hex, key) => hex.getBoundingClientRect()[key]", measure)
        await gesture()
        await page.wait_for_function(
            "([hex, key, was, sign]) => (hex.getBoundingClientRect()[key] - was) * sign > 4",
            arg=[await tower.element_handle(), measure, before, sign],
        )
    assert (await ada.state())["seq"] == seq


@pytest.mark.long
async def test_a_fight_shows_its_spells_dice_and_modifiers(hall):
    ada, bob = await staged(hall, stage.spell_duel, phone=True, lessons=True)
    await ada.tap(hex_at(ada, "7,0"))
    await expect(ada.region("This turn")).to_contain_text("Kitiara: Fights with the better")
    await play(ada, "Fly alongside 3 of 4 points")
    await ada.tap(control(ada, "Aim at Blue I"))
    await play(ada, "Seize the lance +3 against +8")
    await expect(ada.region("The fight")).to_contain_text("+3 Holding on")
    await ada.tap(control(ada, "Fireball"))
    await expect(ada.region("This turn")).to_contain_text("+6 to an attack")
    await play(ada, "Cast Fireball")
    await answer(bob, ada, action="pass")
    await answer(bob, ada, spell="globe_of_invulnerability")
    await expect(ada.region("Being cast")).to_contain_text("Blue I casts Globe")
    await ada.check("dragonlance-dispel")
    await ada.tap(control(ada, "Dispel Magic"))
    await play(ada, "Cast Dispel Magic")
    await answer(bob, ada, action="pass")

    fight = ada.region("The last fight")
    await expect(fight).to_contain_text("+6 Fireball")
    await expect(fight).not_to_contain_text("Globe")
    dice = fight.get_by_role("img", name="Die:")
    await ada.sees(*await dice.all())
    assert (await sky(ada).bounding_box())["height"] >= 160
    ours, *kitiaras = map(int, await dice.all_text_contents())
    await expect(fight.locator("strong")).to_have_text([f"{ours + 9}", f"{max(kitiaras) + 8}"])

    await bob.page.close()
    sam = await hall.spectator(ada.table_id)
    await expect(sam.region("The hordes")).to_contain_text("Kitiara")
    shield = sam.page.locator(".seat-tag", has_text="Ada").locator(".seat-mark").first
    await expect(shield).to_have_css("background-color", GOLD)
    await expect(sam.table).not_to_contain_text("Haste")
    await expect(sam.table.locator(".dl-lit")).to_have_count(0)


@pytest.mark.long
async def test_a_pass_chosen_ahead_is_sent_only_when_no_spell_fits(hall):
    ada, bob = await staged(hall, stage.spell_duel, seat=1)
    await ada.field("Pass if no spell fits").check()
    for step in ({"to": "7,-2"}, {"to": "7,-1"}, {"action": "climb"}, {"aim": "damage"}):
        await answer(bob, ada, dragon="gold-1", **step)
    await answer(bob, ada, spell="fireball")
    await expect(ada.log).to_contain_text("Fireball took effect.")
    await expect(ada.status).to_contain_text("Defend Blue I")
    await control(ada, "Globe").click()
    await play(ada, "Cast Globe")
    await expect(ada.log).to_contain_text("Blue I cast Globe of Invulnerability.")


@pytest.mark.long
async def test_spells_are_cast_before_the_roll_and_between_steps(hall):
    ada, bob = await staged(hall, stage.sorcery)
    await control(ada, "Haste").click()
    await play(ada, "Cast Haste")
    await control(ada, "Passwall").click()
    await hex_at(ada, "2,-1").click()
    await ada.check("dragonlance-passwall")
    await play(ada, "Cast Passwall with Gold I")
    assert await where(ada, "gold-1") == ("2,-1", 8)

    await control(ada, "Teleport").click()
    await control(ada, "Gold III").click()
    await play(ada, "Cast Teleport with Gold III")
    await hex_at(ada, "-6,2").click()
    await play(ada, "Teleport here")
    await control(ada, "Altitude 7").click()
    await play(ada, "Appear at altitude 7")
    assert await where(ada, "gold-3") == ("-6,2", 7)

    await control(ada, "Fear").click()
    await hex_at(ada, "7,0").click()
    await play(ada, "Cast Fear with Gold II")
    await ada.page.close()
    await bob.open(ada.table_id)
    await expect(bob.status).to_contain_text("Choose where Blue I flees to")
    await hex_at(bob, "9,0").click()
    await play(bob, "Flee here")
    assert await where(bob, "blue-1") == ("9,0", 5)


@pytest.mark.parametrize("scene", [stage.flute, stage.staff])
async def test_an_item_saves_a_dragon_from_its_fall(hall, scene):
    ada, bob = await staged(hall, scene, seat=1)
    await answer(bob, ada, action="attack", aim="damage")
    await expect(control(ada, "Take the fall")).to_be_visible()
    await expect(ada.region("This turn")).to_contain_text("It then returns to its citadel")
    if scene is stage.flute:
        await play(ada, "Use the Flute")
        assert await where(ada, "blue-1") == ("8,0", 8)
    else:
        await hex_at(ada, "8,-2").click()
        await play(ada, "Jump here")
        assert await where(ada, "blue-1") == ("8,-2", 2)


async def test_a_dragon_is_moved_out_of_a_citadels_way(hall):
    ada, _ = await staged(hall, stage.rammed, seat=1)
    await hex_at(ada, "5,1").click()
    await play(ada, "Move here")
    await expect(ada.log).to_contain_text("Blue I was pushed aside")


async def test_toede_keeps_a_die_for_one_of_several_hordes(hall):
    ada, _ = await staged(hall, stage.toede, seat=1)
    await play(ada, "Keep the 8")
    await expect(ada.status).to_contain_text("Fly with Green: 8 points left")
    await ada.button("Green horde, led by Toede, You: 5 dragons, 0 spells").click()
    await expect(ada.dialog).to_contain_text("Toede leads this evil horde")
