import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser import dragonlance_stage as stage
from tests.support.servers import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")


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


async def play(visitor, locator, how="click"):
    """Click something that moves, and wait for the last step that it sends."""
    async with visitor.moving():
        await getattr(locator, how)()
    await expect(sky(visitor)).to_have_attribute("aria-busy", "false")
    await visitor.shows(0)


async def board(visitor):
    return (await visitor.state())["public"]["board"]


async def where(visitor, name):
    dragon = (await board(visitor))["dragons"][name]
    return dragon["hex"], dragon["altitude"]


async def test_a_game_is_played_to_its_end_by_clicking(hall):
    options = {"advanced": True, "terrain": True, "fast_start": True, "max_rounds": 1}
    ada = await hall.against_bots("dragonlance", seats=6, options=options, lessons=True)
    while state := await ada.turn():
        actions = {move["action"] for move in state["prompt"]["moves"]}
        if actions & {"roll", "pass", "end_turn"}:
            await play(ada, ada.region("This turn").get_by_role("button").first)
        else:
            await play(ada, sky(ada).locator(".dl-lit").first)
    await ada.finished()
    await expect(ada.log).to_contain_text(re.compile(r"Gold [IV]+ flew a hex"))
    await ada.check("dragonlance-end")

    await ada.open(ada.table_id, "/replay?view=open&step=0")
    await expect(sky(ada).get_by_role("button", name="at altitude 4")).to_have_count(30)


async def test_one_click_flies_through_the_gate_and_up_to_the_lance(hall):
    ada, _ = await staged(hall, stage.raid, lessons=True)
    await expect(ada.region("Explanation")).to_contain_text("Flying")
    await hex_at(ada, "5,0").click()
    await hex_at(ada, "0,0").hover()
    await expect(
        ada.table.get_by_text("Fly Gold I here, to altitude 10: 12 points")
    ).to_be_visible()
    await play(ada, hex_at(ada, "0,0"))
    assert (await board(ada))["lancer"] == "gold-1"
    await play(ada, control(ada, "End the turn"))
    await expect(ada.status).to_contain_text("Blue is about to roll")


async def test_the_lance_is_brought_home_by_keyboard_alone(hall):
    ada, _ = await staged(hall, stage.homecoming)
    await sky(ada).focus()
    keys = ada.page.keyboard
    await keys.press("2")
    await expect(control(ada, "Gold II on")).to_have_attribute("aria-pressed", "true")
    await keys.press("1")
    async with ada.moving():
        await keys.press("PageUp")
    for key in ["ArrowUp", "ArrowDown", *["ArrowRight"] * 4]:
        await keys.press(key)
    await expect(ada.table.get_by_text("lair. Fly Gold I here")).to_be_visible()
    await keys.press("Enter")
    await expect(ada.status).to_contain_text("4 points left")
    await ada.shows(0)
    await control(ada, "Altitude 0").press("Enter")
    await ada.finished()
    await expect(ada.region("Result")).to_contain_text("The lance was brought home.")


async def test_a_route_stops_at_a_step_that_is_not_listed(hall):
    ada, _ = await staged(hall, stage.last_markers)
    await control(ada, "Gold II on").click()
    await play(ada, control(ada, "Altitude 3"))
    await expect(ada.table.get_by_text("The flight stopped here")).to_be_visible()
    assert (await where(ada, "gold-2"))[1] == 1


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
    await ada.button("Show the whole map").tap()
    await play(ada, hex_at(ada, "5,2"), "tap")
    assert await where(ada, "gold-1") == ("5,2", 5)


async def test_a_fight_shows_its_spells_dice_and_modifiers(hall):
    ada, bob = await staged(hall, stage.spell_duel)
    await hex_at(ada, "7,0").click()
    await play(ada, control(ada, "Fly alongside Blue I: 3 points"))
    await hex_at(ada, "7,0").click()
    await play(ada, control(ada, "Seize the lance from Blue I +3 vs +8"))
    await expect(ada.region("The fight")).to_contain_text("+3 Holding on")
    await play(ada, control(ada, "Cast Fireball"))
    await answer(bob, ada, action="pass")
    await answer(bob, ada, spell="globe_of_invulnerability")
    await expect(ada.region("Being cast")).to_contain_text("Blue I casts Globe")
    await ada.check("dragonlance-dispel")
    await play(ada, control(ada, "Cast Dispel Magic"))
    await answer(bob, ada, action="pass")

    fight = ada.region("The last fight")
    await expect(fight).to_contain_text("+6 Fireball")
    await expect(fight).not_to_contain_text("Globe")
    dice = fight.get_by_role("img", name="Die:")
    ours, *kitiaras = map(int, await dice.all_text_contents())
    await expect(fight.locator("strong")).to_have_text([f"= {ours + 9}", f"= {max(kitiaras) + 8}"])

    await bob.page.close()
    sam = await hall.spectator(ada.table_id)
    await expect(sam.region("The hordes")).to_contain_text("Kitiara")
    await expect(sam.table).not_to_contain_text("Haste")
    await expect(sam.table.locator(".dl-lit")).to_have_count(0)


async def test_a_pass_chosen_ahead_is_sent_only_when_no_spell_fits(hall):
    ada, bob = await staged(hall, stage.spell_duel, seat=1)
    await ada.field("Pass when I have no spell that fits").check()
    for step in ({"to": "7,-2"}, {"to": "7,-1"}, {"action": "climb"}, {"aim": "damage"}):
        await answer(bob, ada, dragon="gold-1", **step)
    await answer(bob, ada, spell="fireball")
    await expect(ada.log).to_contain_text("Fireball took effect.")
    await expect(ada.status).to_contain_text("Defend Blue I")
    await play(ada, control(ada, "Cast Globe"))
    await expect(ada.log).to_contain_text("Blue I cast Globe of Invulnerability.")


async def test_spells_are_cast_before_the_roll_and_between_steps(hall):
    ada, bob = await staged(hall, stage.sorcery)
    await play(ada, control(ada, "Cast Haste"))
    await control(ada, "Cast Passwall").click()
    await ada.check("dragonlance-passwall")
    await play(ada, hex_at(ada, "2,-1"))
    assert await where(ada, "gold-1") == ("2,-1", 8)

    await control(ada, "Cast Teleport").click()
    await play(ada, control(ada, "With Gold III"))
    await play(ada, hex_at(ada, "-6,2"))
    await play(ada, control(ada, "Altitude 7"))
    assert await where(ada, "gold-3") == ("-6,2", 7)

    await control(ada, "Cast Fear").click()
    await play(ada, hex_at(ada, "7,0"))
    await ada.page.close()
    await bob.open(ada.table_id)
    await expect(bob.status).to_contain_text("Choose where Blue I flees to")
    await play(bob, hex_at(bob, "9,0"))
    assert await where(bob, "blue-1") == ("9,0", 5)


@pytest.mark.parametrize("scene", [stage.flute, stage.staff])
async def test_an_item_saves_a_dragon_from_its_fall(hall, scene):
    ada, bob = await staged(hall, scene, seat=1)
    await answer(bob, ada, action="attack", aim="damage")
    await expect(control(ada, "Take the fall")).to_be_visible()
    if scene is stage.flute:
        await play(ada, control(ada, "Use the Flute of Wind Dancing"))
        assert await where(ada, "blue-1") == ("8,0", 8)
    else:
        await play(ada, hex_at(ada, "8,-2"))
        assert await where(ada, "blue-1") == ("8,-2", 2)


async def test_a_dragon_is_moved_out_of_a_citadels_way(hall):
    ada, _ = await staged(hall, stage.rammed, seat=1)
    await play(ada, hex_at(ada, "5,1"))
    await expect(ada.log).to_contain_text("Blue I was pushed aside")


async def test_toede_keeps_a_die_for_one_of_several_hordes(hall):
    ada, _ = await staged(hall, stage.toede, seat=1)
    await play(ada, control(ada, "Keep the 8"))
    await expect(ada.status).to_contain_text("Fly with Green: 8 points left")
    await ada.button("Green horde, You: 5 dragons, 0 spells").click()
    await expect(ada.dialog).to_contain_text("Toede leads this evil horde")
