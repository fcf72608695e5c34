"""A turn of each game in Firefox and WebKit, on a phone's screen. `make browsers` runs this."""

import os

import pytest
import pytest_asyncio

from tests.browser.other_browsers.drivers import Firefox, WebKit
from tests.browser.other_browsers.tab import AT_REST, Tab
from tests.browser.profiles import DESKTOP, PHONE

pytestmark = pytest.mark.asyncio(loop_scope="module")

TURNS = int(os.environ.get("WYRMHALL_TURNS", 2))
PRESSES_PER_TURN = 60
HINTED = ":is(.hinted, [data-hinted])"
UNCHOSEN = f"#table button{HINTED}:not(.button, [aria-pressed=true])"
COMMIT = [f"#table .button{HINTED}", "#table .button.primary"]
# What to press next, in order of preference, so as to follow a hint with the table's own controls.
CONTROLS = {
    "Dragonheart": [UNCHOSEN.replace("button", "button:not(.dh-space)", 1), *COMMIT, UNCHOSEN],
    "Reign of Dragoness": [UNCHOSEN, *COMMIT],
    "Dragon's Breath": [COMMIT[1], UNCHOSEN, COMMIT[0]],
    "Hero Realms": [*COMMIT, UNCHOSEN],
    "DragonLance": [*COMMIT, UNCHOSEN, "#table .dl-hint"],
    "Dragon Arena": [UNCHOSEN, COMMIT[1], "#table .da-card[aria-pressed=false]"],
}
PROMPT_OR_END = """document.querySelector(".result") ? "end"
    : Number(document.querySelector(".frame:not([data-busy])")?.dataset.decision)"""
BOT_HAS_MOVED = """[...document.querySelectorAll(".log .line:not([data-read])")]
    .map((line) => (line.dataset.read = line.textContent))
    .some((text) => /^(Round \\d+: )?Normal bot/.test(text))"""
IN_DIALOG = 'document.querySelector("dialog[open]") !== null'
WIDEST = 'Math.max(...["html", "#table"].map((each) => document.querySelector(each).scrollWidth))'


@pytest_asyncio.fixture(scope="module", loop_scope="module", params=[Firefox, WebKit])
async def tab(request, tmp_path_factory):
    async with request.param.start(tmp_path_factory.mktemp("browser")) as driver:
        yield Tab(driver)


async def play_turn(tab, controls):
    """Follow hints until the bot has answered. Returns False if the game has ended instead."""
    hinted = None
    for _ in range(PRESSES_PER_TURN):
        if (prompt := await tab.until(PROMPT_OR_END)) == "end":
            return False
        if await tab.driver.evaluate(BOT_HAS_MOVED) and hinted:
            return True
        if prompt != hinted and not await tab.driver.evaluate(IN_DIALOG):
            await tab.press('.tools [title="Hint"]')
            await tab.until('document.querySelector(".offer") !== null')
            hinted = prompt
        await tab.press(*controls)
    await tab.screenshot("stuck")
    pytest.fail("the turn never ended")


@pytest.mark.parametrize("game", CONTROLS)
async def test_a_turn_is_played_without_scrolling(tab, web_server, game):
    name = game.lower().replace(" ", "-").replace("'", "")
    await tab.open(web_server.url, PHONE)
    await tab.press(f'[aria-label^="Play a bot: {game}"]', scroll=True)
    await tab.press("[type=submit]", scroll=True)

    turns = 0
    while turns < TURNS and await play_turn(tab, CONTROLS[game]):
        turns += 1
    assert turns
    await tab.until(AT_REST)
    assert await tab.driver.evaluate(WIDEST) <= PHONE["width"]
    await tab.screenshot(f"{name}-phone")
    await tab.driver.resize(DESKTOP)
    await tab.until(f"innerWidth === {DESKTOP['width']}")
    await tab.screenshot(f"{name}-desktop")
    assert await tab.errors() == []
