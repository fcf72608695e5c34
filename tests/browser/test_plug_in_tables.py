"""A plug-in's table in the app: what it is told, and what happens when it fails."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.kit import Hall
from tests.support.examples import code_blocks
from tests.support.plugins import with_web_games
from tests.support.servers import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

TABLE = """export const version = 1;
export function mount(root, { play }) {
  root.innerHTML = '<wyrmhall-seat seat="1"></wyrmhall-seat><button class="button">Own</button>';
  let view;
  root.lastChild.onclick = async () => { CLICK; play({ ...view.moves[0] }); };
  MOUNT;
  return { update(next) { view = next; UPDATE; }, unmount() { UNMOUNT; } };
}
REST;
"""
BOOM = 'throw new Error("boom")'


def table(**code):
    text = TABLE
    for place in ("CLICK", "UNMOUNT", "MOUNT", "UPDATE", "REST"):
        text = text.replace(place, code.get(place.lower(), ""))
    return text


AT_ONCE = {
    "syntax": (table(rest="1 1"), "table.js:9: SyntaxError"),
    "load": (table(rest=BOOM), "table.js:9: Error: boom"),
    "import": (table(rest='import "./gone.js"'), "or a module that it imports, could not be"),
    "version": (table().replace("= 1", "= 2"), "exports version 2, and this app knows version 1"),
    "no-mount": ("export const version = 1;", "exports no function mount"),
    "mount": (table(mount=BOOM), "table.js:6: Error: boom"),
    "no-update": (table(mount="return {}"), "mount must return an object with a function update"),
    "timer": (table(mount='setTimeout(() => { throw "boom"; })'), "table.js:6: boom"),
    "asking": (table(rest="export const asking = () => ({})"), "asking must return a string"),
}
AFTER_A_CLICK = {
    "click": (table(click=BOOM), "table.js:5: Error: boom"),
    "update": (table(update=f"if (view.events.length) {BOOM}", unmount=BOOM), "table.js:7: Error"),
    "log": (table(rest=f"export function describeEvent() {{ {BOOM} }}"), "table.js:9: Error"),
}
FAILING = AT_ONCE | AFTER_A_CLICK
RULES = """# Toy
Plain **bold** <img src=x onerror="window.ran = 1"> <code><img/src=x onerror=window.ran=1 </code>

<script>window.ran = 1</script>

[A script](javascript:window.ran=1) and [a site](https://example.test/), ![a picture](cover.svg)
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script href="ran.js"/></svg>'
MANUAL = code_blocks("plug-in-tables.md", "js")[0]
COUNTING = table(
    update="window.updates = (window.updates ?? 0) + 1; view.board.table = view.seats = null",
    unmount="window.unmounted = true",
    rest="export const describeEvent = (event, view) => `${view.seats.length} seats saw it.`",
)


@pytest.fixture(scope="module")
def plug_in_server(tmp_path_factory, hall_settings):
    folders = {name: {"table.js": script} for name, (script, _) in FAILING.items()} | {
        "hangs": {"table.js": table(rest="await new Promise(() => {})")},
        "counting": {"table.js": COUNTING},
        # The toy's events name no seat.
        "manual": {"table.js": MANUAL.replace("event.seat", "0")},
        "markup": {"rules.md": RULES, "cover.svg": SVG, "ran.js": "window.ran = 1"},
    }
    env = with_web_games(tmp_path_factory.mktemp("plug-ins"), folders)
    with Server(tmp_path_factory.mktemp("plug-in-hall"), **hall_settings | {"env": env}) as server:
        yield server


@pytest_asyncio.fixture(loop_scope="session")
async def hall(profiles, plug_in_server):
    opened = Hall(profiles, plug_in_server)
    yield opened
    await opened.close()


async def at_table(hall, game):
    ada = await hall.visitor("Ada")
    ada.expected_errors += ["The table at /plug-ins/", "boom", "Unexpected number", "404"]
    await hall.seat(game, [ada], seats=2)
    return ada


async def plays_on_the_plain_table(ada, complaint):
    await ada.table.get_by_text("own table failed").click()
    await expect(ada.table.locator("code")).to_contain_text(complaint)
    await expect(ada.button("Own")).to_have_count(0)
    await ada.turn()
    async with ada.moving():
        await ada.region("Your moves").get_by_role("button").first.click()
    await expect(ada.log).to_contain_text("aid (")


def usual(name):
    return name if name in ("syntax", "update") else pytest.param(name, marks=pytest.mark.long)


@pytest.mark.parametrize("game", [usual(name) for name in FAILING])
async def test_a_failing_table_gives_way_to_the_plain_one_and_says_why(hall, game):
    ada = await at_table(hall, game)
    if game in AFTER_A_CLICK:
        await ada.turn()
        await ada.button("Own").click()
        await ada.lift_finger()
    await plays_on_the_plain_table(ada, FAILING[game][1])
    if game == "syntax":
        await ada.check("plug-in-failed")


@pytest.mark.long
async def test_a_table_that_never_loads_is_given_up(hall):
    await plays_on_the_plain_table(await at_table(hall, "hangs"), "did not load within 10 seconds")


@pytest.mark.long
async def test_an_overlay_falls_back_without_a_note(hall):
    ada = await at_table(hall, "mount")
    await ada.open(ada.table_id, "/overlay")
    await expect(ada.region("Board")).to_be_visible()
    await expect(ada.table.get_by_text("own table failed")).to_have_count(0)


async def test_a_table_gets_a_copy_of_each_new_view_and_is_unmounted(hall):
    ada, bo = await hall.people("counting", "Ada", "Bo")
    await ada.turn()
    await expect(ada.table.locator("wyrmhall-seat")).to_have_text("Bo")
    before = await ada.page.evaluate("updates")
    await bo.page.goto("about:blank")
    await expect(ada.table.locator("wyrmhall-seat")).to_contain_text("away")
    assert await ada.page.evaluate("updates") == before
    async with ada.moving():
        await ada.button("Own").click()
    await expect(ada.log).to_contain_text("2 seats saw it.")
    assert await ada.page.evaluate("updates") == before + 1
    await ada.page.locator("a[href='/']:visible").first.click()
    await ada.page.wait_for_function("() => window.unmounted")


@pytest.mark.long
async def test_the_manuals_table_makes_a_move(hall):
    ada = await hall.against_bots("manual")
    await ada.turn()
    async with ada.moving():
        await ada.table.get_by_role("button", name="Take").first.click()
    await expect(ada.log).to_contain_text("You took")


async def test_neither_rules_nor_a_cover_can_run_a_script(hall):
    ada = await hall.visitor("Ada")
    ada.expected_errors += ["Blocked script execution", "Content Security Policy"]
    await ada.page.goto("/games/markup")
    rules = ada.page.locator(".prose")
    await expect(rules).to_contain_text("<script>window.ran = 1</script>")
    tags = await rules.locator("*").evaluate_all("(all) => all.map((each) => each.localName)")
    assert tags == ["p", "strong", "p", "p", "a", "img"]
    await expect(rules.get_by_role("link")).to_have_attribute("href", "https://example.test/")
    await rules.locator("img").evaluate("(image) => image.decode()")
    await ada.page.goto(await rules.locator("img").get_attribute("src"))
    assert await ada.page.evaluate("window.ran") is None
