"""Finding a game: the front page, the queue, the rules, TV and the first load."""

import asyncio
import gzip
import re
import urllib.request

import pytest
from msgspec import msgpack
from playwright.async_api import expect

from tests.browser.kit import ADMIN_TOKEN

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAMES = [
    "dragonheart",
    "reign-of-dragoness",
    "dragons-breath",
    "hero-realms",
    "dragonlance",
    "dragon-arena",
]


async def test_every_game_is_two_clicks_from_the_front_page(hall):
    ada = await hall.visitor()
    await ada.page.goto("/")
    buttons = ada.page.get_by_role("button", name="Play a bot:")
    await expect(buttons).to_have_count(len(GAMES) + 1)
    started = []
    for index in range(len(GAMES) + 1):
        await buttons.nth(index).click()
        await ada.button("Start").click()
        await ada.arrives()
        await expect(ada.table).to_be_visible()
        ada.token = await ada.page.evaluate("JSON.parse(localStorage['wyrmhall.token'])")
        public = (await ada.state())["public"]
        assert (public["status"], public["seats"]["1"]["bot"]) == ("playing", "normal")
        started.append(public["game"])
        await ada.link("Wyrmhall").click()
        await expect(ada.region("Your games").get_by_role("link")).to_have_count(index + 1)
    assert sorted(started) == sorted([*GAMES, "dragon-duel"])
    await ada.check("hall-with-games")


async def test_the_first_load_is_small_and_holds_no_table(hall):
    ada = await hall.visitor(uncached=True)
    urls = set()
    ada.page.on("request", lambda request: urls.add(request.url))
    await ada.page.goto("/")
    await expect(ada.page.get_by_text(re.compile(r"\d+ online"))).to_be_visible()
    await ada.page.wait_for_function("() => [...document.images].every((each) => each.complete)")

    def fetch(url):
        """The bytes that travel, and what they hold."""
        request = urllib.request.Request(url, headers={"Accept-Encoding": "gzip"})
        with urllib.request.urlopen(request) as response:
            sent = response.read()
            packed = response.headers["Content-Encoding"] == "gzip"
        return len(sent), gzip.decompress(sent) if packed else sent

    assert all(url.startswith(hall.server.url) for url in urls)
    loaded = [await asyncio.to_thread(fetch, url) for url in sorted(urls)]
    total = sum(size for size, _ in loaded)
    print(f"first load: {total} bytes in {len(loaded)} responses")
    assert any(b"Take a seat among dragons" in body for _, body in loaded)
    assert total < 150_000

    # Each table has a `lesson`, which the frame only ever calls.
    table = re.compile(rb"\blesson(:|\(\w*\)\{)")
    assert not any(table.search(body) for _, body in loaded)
    before = set(urls)
    ada = await hall.against_bots("dragonheart")
    await expect(ada.region("Your hand")).to_be_visible()
    later = await ada.page.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    scripts = [url for url in set(later) - before if url.endswith(".js")]
    tables = [url for url in scripts if table.search((await asyncio.to_thread(fetch, url))[1])]
    assert ["/assets/dragonheart-" in url for url in tables] == [True]


async def test_the_page_forbids_foreign_and_inline_script(hall):
    ada = await hall.visitor()
    ada.expected_errors.append("Content Security Policy")
    policy = (await ada.page.goto("/")).headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    ran = await ada.page.evaluate(
        """() => {
            const script = document.createElement("script");
            script.textContent = "window.ran = true";
            document.body.append(script);
            return "ran" in window;
        }"""
    )
    assert not ran


async def test_each_game_has_its_rules(hall):
    ada = await hall.visitor("Ada")
    await ada.page.goto("/")
    await ada.link("Rules of Dragonheart").click()
    article = ada.page.get_by_role("article")
    await expect(article).to_contain_text("How to play")
    for game in GAMES:
        await ada.page.goto(f"/games/{game}")
        headings = article.get_by_role("heading", level=2)
        await expect(headings).to_have_text(["How to play", "House rules"])
    await ada.check("rules")


async def look(visitor):
    await visitor.button("Quick match: Dragon Duel").click()
    await visitor.button("Find players").click()
    await expect(visitor.dialog).to_be_hidden()


@pytest.mark.long
async def test_a_search_follows_its_user_and_takes_nobody_out_of_a_game(hall):
    ada, bob = await hall.visitor("Ada", phone=True), await hall.visitor("Bob")
    for visitor in (ada, bob):
        await visitor.page.goto("/")
    await look(ada)
    await expect(bob.page.get_by_text("1 waiting")).to_be_visible()
    ticket = await ada.ask("find_ticket")
    await ada.page.reload()
    await expect(ada.region("Quick match")).to_contain_text("Looking for a game of Dragon Duel")
    assert await ada.ask("find_ticket") == ticket
    await ada.screenshots("queue")

    tab = await ada.page.context.new_page()
    await tab.goto("/")
    await tab.get_by_role("button", name="Stop looking").click()
    await expect(ada.page.get_by_role("alert")).to_contain_text("was stopped")
    await expect(bob.page.get_by_text("1 waiting")).to_be_hidden()
    await tab.close()

    await look(ada)
    await ada.button("Play a bot: Dragon Duel").click()
    await ada.button("Start").click()
    await ada.arrives()
    await expect(ada.page.get_by_role("alert")).to_contain_text("you started another game")
    await expect(ada.region("Quick match")).to_be_hidden()
    await ada.button("Dismiss").click()

    # A search that is newer than the game goes on, and asks before it takes her anywhere.
    await ada.ask("queue", game="dragon-duel", seats=2, keep=True)
    await look(bob)
    await bob.arrives()
    await expect(ada.region("Quick match")).to_contain_text("is ready")
    await ada.sees(ada.status, ada.page.locator(".tools"))
    await ada.screenshots("match-found")
    assert ada.table_id in ada.page.url
    assert (await bob.state())["public"]["status"] == "waiting"
    await ada.button("Join").click()
    await ada.arrives()
    for visitor in (ada, bob):
        await expect(visitor.page.locator(".status-bar").get_by_role("timer").first).to_be_visible()
    assert ada.table_id == bob.table_id


@pytest.mark.long
async def test_a_rematch_is_offered_on_any_page_until_it_is_withdrawn_or_answered(hall):
    ada, bob = await hall.visitor("Ada"), await hall.visitor("Bob", phone=True)
    first = await hall.seat("dragon-duel", [ada, bob])
    await bob.ask("resign", table=first)
    await hall.seat("dragon-duel", [bob], seats=2)
    offer = bob.region("Rematch")
    await ada.button("Rematch").click()
    await expect(offer).to_contain_text("Ada wants a rematch")
    await bob.page.reload()
    await bob.sees(offer, bob.status, bob.page.locator(".tools"))
    await bob.check("rematch-offer")
    await ada.button("Cancel the table").click()
    await expect(offer).to_be_hidden()

    await bob.page.goto("/")
    await ada.open(first)
    await ada.button("Rematch").click()
    await expect(offer).to_be_visible()
    await bob.screenshots("rematch-offer-in-the-hall")
    await bob.button("Decline").click()
    await expect(ada.page.get_by_role("alert")).to_contain_text(re.compile("Bob.* declined"))
    await expect(offer).to_be_hidden()
    await ada.screenshots("rematch-declined")


async def test_a_form_explains_its_limits_and_waits_for_the_connection(hall):
    ada = await hall.visitor("Ada", phone=True)
    ada.expected_errors.append("CLOSING or CLOSED")
    links, reachable = [], True

    async def connect(socket):
        if reachable:
            links.append(socket)
            socket.connect_to_server()
        else:
            await socket.close()

    await ada.page.route_web_socket("**/ws", connect)
    await ada.page.goto("/")
    await ada.button("New table: Dragon Duel").click()
    await ada.field("Clock").select_option("Custom")
    await ada.field("Seconds a turn").fill("999999")
    await ada.button("Create table").click()
    await expect(ada.dialog.get_by_role("alert")).to_have_text(
        "“Seconds a turn” must be a whole number from 1 to 604,800."
    )
    await expect(ada.field("Seconds a turn")).to_have_value("999999")
    await ada.screenshots("form-limit")

    await ada.field("Seconds a turn").fill("604800")
    reachable = False
    await links[-1].close()
    await expect(ada.page.get_by_text("The connection is lost")).to_be_visible()
    await ada.button("Create table").click()
    await expect(ada.dialog.get_by_role("status")).to_contain_text("Waiting for the connection")
    await ada.screenshots("form-waiting")
    reachable = True
    await ada.page.evaluate("dispatchEvent(new Event('online'))")
    await ada.arrives()

    await ada.ask("logout")
    await expect(ada.page.get_by_text("This browser was signed out")).to_be_visible()
    await ada.screenshots("signed-out")


async def test_bots_fill_a_quick_match_that_nobody_joins(hall):
    ada = await hall.visitor("Ada")
    waits = []

    def skip_the_wait(socket):
        server = socket.connect_to_server()

        @socket.on_message
        def forward(frame):
            request = msgpack.decode(frame)
            if request["type"] == "queue":
                waits.append(request["fill_after_ms"])
                request["fill_after_ms"] = 0
            server.send(msgpack.encode(request))

    await ada.page.route_web_socket("**/ws", skip_the_wait)
    await ada.page.goto("/")
    await ada.button("Quick match: Reign of Dragoness").click()
    await ada.dialog.get_by_role("radio", name="3", exact=True).check()
    await ada.field("If nobody comes").select_option(index=1)
    await ada.button("Find players").click()
    await ada.arrives()
    await expect(ada.table).to_be_visible()
    await expect(ada.button("Stop looking")).to_be_hidden()
    assert waits == [10_000]
    seats = (await ada.state())["public"]["seats"].values()
    assert [seat["bot"] for seat in seats if "bot" in seat] == ["normal", "normal"]


@pytest.mark.long
async def test_the_hall_lists_tables_and_tv_follows_the_live_one(start_hall):
    hall = start_hall(tv_linger_ms=0, public_url="http://hall.test:8000")
    sam = await hall.visitor("Sam")
    await sam.page.goto("/tv/dragon-duel")
    await expect(sam.page.get_by_role("heading", name="Nothing on right now")).to_be_visible()
    ada = await hall.against_bots("dragon-duel")
    await expect(sam.status).to_contain_text("Ada to move")
    await sam.check("tv")

    await ada.ask("create", game="hero-realms", seats=4, options={"format": "hydra"})
    await ada.ask("create", game="dragonheart", seats=2, private=True)
    await sam.link("Wyrmhall").click()
    waiting = sam.region("Open tables").get_by_role("link")
    await expect(waiting).to_have_text([re.compile("Hero Realms.*Ada.*hydra.*3 free seats")])
    await expect(sam.region("Live now").get_by_role("link")).to_contain_text(["Dragon Duel"])
    address = sam.region("Bring a friend").get_by_role("textbox")
    await expect(address).to_have_value("http://hall.test:8000")
    await sam.check("hall")

    await sam.link("TV").click()
    await expect(sam.status).to_contain_text("Ada to move")
    await ada.button("Share").click()
    await expect(ada.field("Link to watch")).to_have_value(
        f"http://hall.test:8000/t/{ada.table_id}"
    )
    await ada.page.goto("/tv/dragon-duel/overlay")
    await expect(ada.status).to_contain_text("Ada to move")
    await ada.ask("resign", table=ada.table_id)
    await expect(sam.page.get_by_role("heading", name="Nothing on right now")).to_be_visible()
    await sam.check("tv-off-air")


async def test_an_operators_notice_is_shown_as_text(hall):
    ada = await hall.against_bots("dragon-duel")
    text = "<i>Back in five minutes</i>"
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    await ada.page.request.post("/api/admin/announce", data={"target": text}, headers=headers)
    await expect(ada.page.get_by_role("alert")).to_have_text(text)
    await ada.button("Dismiss").click()
    await expect(ada.page.get_by_role("alert")).to_be_hidden()


async def test_a_wrong_address_says_so(hall):
    ada = await hall.visitor("Ada")
    await ada.page.goto("/t/nowhere")
    await expect(ada.page.get_by_role("heading", level=1)).to_have_text(
        "This table cannot be opened"
    )
    await ada.page.goto("/cellar")
    await expect(ada.page.get_by_role("heading", level=1)).to_have_text("No such page")
    await ada.screenshots("not-found")
