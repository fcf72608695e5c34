import contextlib
import re

import pytest
from playwright.async_api import expect

from tests.browser.remote import Remote
from tests.support.skipping_server import COMMAND, NO_PINGS, skip_a_minute

pytestmark = pytest.mark.asyncio(loop_scope="session")

CLOCK = {"turn_ms": 600_000, "bank_ms": 600_000}


async def seated(player):
    """Wait to be called to a table, and pass its ready check."""
    while not (tables := (await player.ask("my_tables"))["tables"]):
        await player.receive()
    await player.ask("ready", table=tables[0]["id"])
    return tables[0]["id"]


async def open_cup(hall, stack, caster, game="dragonheart"):
    """A knockout whose two boards have been dealt. Returns it, and the players at each table."""
    players = [
        await stack.enter_async_context(Remote.open(hall.server, name=name))
        for name in ("Ada", "Bo", "Dee", "Eli")
    ]
    async with caster.remote() as organiser:
        terms = {"game": game, "seats": 2, "format": "knockout", "best_of": 3}
        terms |= {"casters": [organiser.welcome["user"]["id"]], "delay_ms": 60_000, "clock": CLOCK}
        cup = (await organiser.ask("tournament_create", name="Ember Cup", **terms))["tournament"]
        for player in players:
            await player.ask("tournament_join", tournament=cup)
        await organiser.ask("tournament_start", tournament=cup)
    tables = {}
    for player in players:
        tables.setdefault(await seated(player), []).append(player)
    return cup, tables


async def move(table, players):
    """Returns its seq."""
    for player in players:
        if prompt := (await player.state(table))["prompt"]:
            made = await player.ask("move", table=table, n=prompt["n"], move=prompt["moves"][0])
            return made["seq"]
    raise AssertionError("nobody is to move")


@pytest.mark.long
async def test_a_caster_drives_an_overlay_from_a_phone_and_revokes_it(start_hall):
    hall = start_hall(command=COMMAND, ping_ms=NO_PINGS)
    cy, obs = await hall.visitor("Cy", phone=True), await hall.visitor()
    picture = obs.page.locator(".stage-picture")
    async with contextlib.AsyncExitStack() as stack:
        cup, tables = await open_cup(hall, stack, cy)
        table, players = next(iter(tables.items()))
        dealt = (await players[0].state(table))["seq"]
        moved = await move(table, players)

        await cy.page.goto(f"/desk?tournament={cup}")
        await cy.tap(cy.button("Overlay address"))
        address = await cy.field("Address").input_value()
        await cy.tap(cy.button("Close"))
        await obs.page.goto(address)
        await expect(picture).to_contain_text(re.compile("Ember Cup.*Back in a moment"))

        boards = cy.region("Boards").get_by_role("button")
        await cy.tap(boards.filter(has_text="Ada"))
        await expect(obs.page.get_by_role("timer")).to_contain_text("The game appears in")
        await expect(obs.table).to_have_count(0)
        await obs.screenshots("overlay-waiting")

        skip_a_minute(hall.server)
        await obs.shows(moved)
        await expect(obs.region("Series")).to_contain_text("Best of 3")
        await expect(obs.region("Standings").get_by_role("listitem")).to_have_count(4)
        await expect(cy.region("Steps")).to_contain_text("Live, 1 min behind")
        hands = obs.table.locator(".dh-faces[data-anchor^=hand]")
        await expect(hands).to_have_count(2)
        await obs.screenshots("overlay")
        await cy.check("desk")

        await cy.tap(cy.button("Step back"))
        await expect(picture).to_have_attribute("data-seq", str(dealt))
        latest = await move(table, players)
        skip_a_minute(hall.server)
        await cy.page.reload()
        await expect(cy.region("Steps")).to_contain_text(re.compile(r"Held, \d:\d\d behind"))
        await cy.page.keyboard.press("ArrowRight")
        await expect(picture).to_have_attribute("data-seq", str(moved))
        await cy.tap(cy.button("Open hands"))
        await expect(hands).to_have_count(0)
        await cy.tap(cy.button("Back to live"))
        await obs.shows(latest)
        await expect(picture).not_to_contain_text("Replay")

        await cy.tap(boards.filter(has_not_text=re.compile("Ada|Holding")))
        await expect(obs.region("Players").get_by_role("listitem")).to_have_count(2)
        await expect(obs.region("Players")).not_to_contain_text("Ada")
        assert address.partition("#")[2] not in await obs.page.content() + hall.server.log

        for visitor in (cy, obs):
            visitor.expected_errors.append("401")
        await cy.tap(cy.button("Overlay address"))
        await cy.tap(cy.button("Revoke this address"))
        await expect(obs.page.get_by_role("status")).to_contain_text("no longer works")
        await expect(cy.field("Address")).not_to_have_value(address)
        await obs.screenshots("overlay-revoked")
        await obs.page.goto(await cy.field("Address").input_value())
        await expect(obs.table).to_be_visible()
        await expect(cy.table).to_be_attached()
