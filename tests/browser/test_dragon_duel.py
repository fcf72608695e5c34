"""The table, cover and rules of Dragon Duel, from its wheel, in an app built without them."""

import contextlib
import re

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.kit import Hall
from tests.browser.profiles import PHONE
from tests.browser.test_desk import move, open_cup
from tests.support.examples import install_dragon_duel
from tests.support.servers import Server
from tests.support.skipping_server import COMMAND, NO_PINGS, skip_a_minute

pytestmark = pytest.mark.asyncio(loop_scope="session")

DUEL = "dragon-duel"
LONG_GAME = {
    "level": "normal",
    "options": {"goal": 30},
    "clock": {"turn_ms": 600_000, "bank_ms": 600_000},
}


@pytest.fixture(scope="module")
def duel_server(tmp_path_factory, hall_settings):
    env = install_dragon_duel(tmp_path_factory.mktemp("whole-duel"))
    with Server(tmp_path_factory.mktemp("duel-hall"), **hall_settings | {"env": env}) as server:
        yield server


@pytest_asyncio.fixture(loop_scope="session")
async def hall(profiles, duel_server):
    opened = Hall(profiles, duel_server)
    yield opened
    await opened.close()


def piece(visitor, verb):
    return visitor.table.get_by_role("button", name=re.compile(f"^{verb} ")).first


def can_attack(state):
    moves = state["prompt"]["moves"] if state["prompt"] else []
    return any(move["action"] == "attack" for move in moves)


async def test_two_people_duel_and_each_sees_only_their_own_hand(hall):
    ada, bo = await hall.people(DUEL, "Ada", "Bo")
    for player in (ada, bo):
        hand = (await player.turn())["private"]["hand"]
        await expect(player.table.locator(".duel-hand .duel-value")).to_have_text([*map(str, hand)])
        await expect(player.table.locator(".duel-shown")).to_have_count(0)
        await piece(player, "Choose").click()
        async with player.moving():
            await player.button(f"Play the {hand[0]}").click()
        await piece(player, "Attack with").click()
        await piece(player, "Aim at").click()
        async with player.moving():
            await player.button("Attack").click()
    await expect(ada.log).to_contain_text("You attacked Bo\u2019s empty lair")
    await expect(ada.log).to_contain_text("Bo attacked your")
    await bo.page.reload()
    tokens = (await ada.state())["public"]["board"]["players"]["0"]["tokens"]
    await expect(
        bo.region("Ada\u2019s side").get_by_label(f"{tokens} of 15 tokens")
    ).to_be_visible()


async def test_the_hall_shows_its_cover_and_rules(hall):
    ada = await hall.visitor("Ada")
    await ada.page.goto(f"/games/{DUEL}")
    await expect(ada.page.get_by_role("cell", name="It defends at +2")).to_be_visible()
    cover = ada.page.locator("img[src$='/cover.svg']")
    await cover.evaluate("(image) => image.decode()")
    await ada.check("duel-rules")


@pytest.mark.long
@pytest.mark.parametrize("seats", [2, 3, 4])
async def test_it_fits_a_phone_and_a_hint_leads_to_its_move(hall, seats):
    ada = await hall.against_bots(DUEL, seats=seats, phone=True, **LONG_GAME)
    await ada.turn()
    await ada.check(f"duel-{seats}-start")
    await ada.skip(until=lambda state: state["seq"] > 8 * seats and can_attack(state))
    await ada.tap(piece(ada, "Attack with"))
    await ada.tap(piece(ada, "Aim at"))
    await ada.sees(ada.button("Attack"), ada.button("End turn"), piece(ada, "Attack with"))
    assert await ada.table.evaluate("(felt) => felt.scrollHeight <= felt.clientHeight")
    await ada.check(f"duel-{seats}-aiming")
    await ada.page.set_viewport_size({"width": 844, "height": 390})
    await ada.sees(ada.button("Attack"))
    await ada.page.set_viewport_size(PHONE)
    await ada.tap(ada.button("Hint"))
    async with ada.moving():
        await ada.tap(ada.table.locator(".hinted"))


@pytest.mark.long
async def test_the_keyboard_keeps_its_place_while_the_table_is_redrawn(hall):
    ada = await hall.against_bots(DUEL)
    await ada.turn()
    await piece(ada, "Choose").focus()
    for pressed in ("true", "false"):
        await ada.page.keyboard.press("Enter")
        await expect(piece(ada, "Choose")).to_have_attribute("aria-pressed", pressed)
        await expect(piece(ada, "Choose")).to_be_focused()


@pytest.mark.long
async def test_it_is_drawn_for_everyone_who_watches(hall):
    ada = await hall.against_bots(DUEL, seats=3, level="normal")
    await ada.skip(until=lambda state: state["seq"] > 12)
    sam = await hall.visitor("Sam")
    table = f"/t/{ada.table_id}"
    pages = {
        "spectator": table,
        "overlay": f"{table}/overlay",
        "tv": f"/tv/{DUEL}",
        "tv-overlay": f"/tv/{DUEL}/overlay",
    }
    for name, path in pages.items():
        await sam.page.goto(path)
        await expect(sam.table.locator(".duel-side .seat-name").first).to_be_visible()
        await expect(sam.table.locator("button, .duel-hand, .duel-shown")).to_have_count(0)
        await sam.check(f"duel-{name}")
    await ada.skip()
    await ada.finished()
    await expect(ada.region("Result")).to_contain_text("Tokens")
    await ada.check("duel-result")
    await sam.open(ada.table_id, "/replay?view=open&step=14")
    await expect(sam.table.locator(".duel-shown")).to_have_count(3)
    await sam.check("duel-replay")
    await sam.button("Reference").click()
    await expect(sam.dialog).to_contain_text("It always beats a 10")
    await sam.check("duel-reference")


@pytest.mark.long
async def test_a_caster_shows_it_from_the_desk_and_opens_its_hands(start_hall, tmp_path):
    hall = start_hall(command=COMMAND, ping_ms=NO_PINGS, env=install_dragon_duel(tmp_path / "duel"))
    cy, obs = await hall.visitor("Cy"), await hall.visitor()
    async with contextlib.AsyncExitStack() as stack:
        cup, tables = await open_cup(hall, stack, cy, DUEL)
        table, players = next(iter(tables.items()))
        moved = await move(table, players)
        await cy.page.goto(f"/desk?tournament={cup}")
        await cy.button("Overlay address").click()
        await obs.page.goto(await cy.field("Address").input_value())
        await cy.button("Close").click()
        await cy.region("Boards").get_by_role("button").filter(has_text="Ada").click()
        await expect(obs.page.get_by_role("timer")).to_be_visible()
        skip_a_minute(hall.server)
        await obs.shows(moved)
        await expect(obs.table.locator(".duel-shown")).to_have_count(2)
        await obs.screenshots("duel-cast")
        await cy.check("duel-desk")
        await cy.button("Open hands").click()
        await expect(obs.table.locator(".duel-shown")).to_have_count(0)
        await expect(obs.table.locator(".duel-side")).to_have_count(2)
