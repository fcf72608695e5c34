"""Tables, replays and TV in a frame of another site, and the example site."""

import asyncio
import json
import re
import secrets
import subprocess
import sys
import threading
import urllib.request
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.kit import ADMIN_TOKEN, LAN_HOST, Hall
from tests.browser.remote import Remote
from tests.support.examples import DOCS, install_dragon_duel
from tests.support.servers import Server, free_port, wait_until, wyrmhall
from wyrmhall_client.site import sign_jwt

pytestmark = pytest.mark.asyncio(loop_scope="session")

GAME = "dragonheart"
CLUB = Path(__file__).parents[2] / "docs/examples/club/club.py"
SANDBOX = " ".join(re.findall(r"allow-[a-z-]+", (DOCS / "embedding.md").read_text()))
"""Every frame here has just what the manual asks for."""
PARENT = """<!doctype html><title>A site</title><link rel="icon" href="data:,">
<body style="margin: 0"><script>
const heard = [], frame = document.createElement("iframe");
const send = (message) => frame.contentWindow.postMessage({wyrmhall: 1, ...message}, "*");
addEventListener("message", ({data}) => {
    heard.push(data);
    if (data.type === "size") frame.height = data.height;
});
frame.style = "display: block; width: 100%; border: 0";
frame.sandbox = "SANDBOX";
frame.src = decodeURIComponent(location.hash.slice(1));
document.body.append(frame);
</script>"""
ADD_FRAME = """(src) => new Promise((onload) =>
    document.body.append(Object.assign(document.createElement("iframe"), {src, onload})))"""
NO_STORAGE = """for (const name of parent === window ? [] : ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}"""
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="teal"/></svg>'  # noqa: E501


class Sites:
    """A hall, and the sites around it. `near` shares its storage with the hall's own pages."""

    def __init__(self, folder, port, strangers_port):
        self.folder, self.club_port = folder, free_port()
        self.near, self.far = f"http://127.0.0.1:{port}", f"http://{LAN_HOST}:{port}"
        self.stranger = f"http://127.0.0.1:{strangers_port}"
        self.club = f"http://{LAN_HOST}:{self.club_port}"
        self.server = self.settings = None

    def jwt(self, sub, **claims):
        key = (self.folder / "jwt.key").read_text()
        return sign_jwt(key, issuer="club", audience="hall", sub=sub, name=sub, **claims)


@contextmanager
def serving(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def sites(tmp_path_factory, hall_settings):
    folder, pages = tmp_path_factory.mktemp("sites"), tmp_path_factory.mktemp("pages")
    (pages / "index.html").write_text(PARENT.replace("SANDBOX", SANDBOX))
    (pages / "empty.html").write_text("<!doctype html><title>Empty</title>")
    (folder / "logo.svg").write_text(LOGO)
    (folder / "jwt.key").write_text(secrets.token_hex(32) + "\n")
    (folder / "webhook.key").write_text(f"whsec_{secrets.token_hex(22)}\n")
    with serving(pages) as port, serving(pages) as strangers_port:
        sites = Sites(folder, port, strangers_port)
        sites.settings = {
            "embed_origins": f"{sites.near},{sites.far},{sites.club}",
            "jwt_key_file": folder / "jwt.key",
            "jwt_issuer": "club",
            "jwt_audience": "hall",
            "webhook_urls": f"http://127.0.0.1:{sites.club_port}/webhook",
            "webhook_secret_file": folder / "webhook.key",
            "games": f"{GAME},hero-realms",
            "hall_name": "The <Teal> Inn",
            "hall_logo": folder / "logo.svg",
        }
        with Server(folder, **hall_settings | sites.settings) as sites.server:
            yield sites


@pytest_asyncio.fixture(loop_scope="session")
async def hall(profiles, sites):
    opened = Hall(profiles, sites.server)
    yield opened
    await opened.close()


async def embed(visitor, site, page):
    await visitor.page.goto("about:blank")
    await visitor.page.goto(f"{site}/#{visitor.hall.server.url}{page}")
    return visitor.page.frame_locator("iframe")


async def heard(visitor, type, **fields):
    """The first such message that the parent has, once it has one."""
    found = await visitor.page.wait_for_function(
        """(wanted) => heard.find((each) =>
            Object.entries(wanted).every(([name, value]) => each[name] === value))""",
        arg={"wyrmhall": 1, "type": type, **fields},
    )
    return await found.json_value()


async def send(visitor, type, **fields):
    await visitor.page.evaluate("(message) => send(message)", {"type": type, **fields})


async def against_a_bot(remote, game=GAME):
    table = (await remote.ask("create", game=game, seats=2))["table"]
    await remote.ask("add_bot", table=table, level="easy")
    await remote.turn(table)
    return table


async def move_in(frame):
    await frame.get_by_role("region", name="Your hand").locator("button:enabled").first.click()
    decision = await frame.locator(".frame").get_attribute("data-decision")
    await frame.locator("#table .button.primary").first.click()
    await expect(frame.locator(".frame")).not_to_have_attribute("data-decision", decision)


async def test_the_hall_has_its_own_name_logo_and_games(hall):
    ada = await hall.visitor("Ada")
    await ada.page.goto("/")
    await expect(ada.page.get_by_role("heading", level=1)).to_have_text("The <Teal> Inn")
    await expect(ada.page).to_have_title("The <Teal> Inn")
    await expect(ada.link("The <Teal> Inn").locator("img")).to_have_attribute(
        "src", "/icons/logo.svg"
    )
    await expect(ada.page.get_by_role("button", name="Play a bot")).to_have_count(2)
    await ada.link("The <Teal> Inn").locator("img").evaluate("(logo) => logo.decode()")
    await ada.check("own-hall")
    await ada.page.goto("/games/dragonlance")
    await expect(ada.page.get_by_text("This hall does not offer DragonLance now.")).to_be_visible()


@pytest.mark.long
async def test_a_spectators_frame_tells_its_size_and_result_with_no_storage(hall, sites):
    ada = await hall.against_bots(GAME)
    await ada.button("Share").click()
    code = await ada.field("Embed code").input_value()
    assert f'<iframe src="{hall.server.url}/embed/t/{ada.table_id}"' in code
    await ada.screenshots("embed-code")

    sam = await hall.visitor()
    await sam.page.add_init_script(NO_STORAGE)
    sockets = []
    sam.page.on("websocket", lambda socket: sockets.append(socket))
    frame = await embed(sam, sites.far, f"/embed/t/{ada.table_id}?theme=dark")
    await heard(sam, "table", table=ada.table_id, status="playing", seat=None)
    await heard(sam, "size", height=640)
    await expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
    await expect(frame.locator(".site-header")).to_have_count(0)
    await sam.screenshots("embed-spectator")
    await sam.page.set_viewport_size({"width": 320, "height": 720})
    await heard(sam, "size", height=720)
    await sam.page.evaluate("frame.height = 320")
    await expect(frame.get_by_role("button", name="Log")).to_be_in_viewport(ratio=0.99)
    await send(sam, "theme", theme="light")
    await expect(frame.locator("html")).to_have_attribute("data-theme", "light")
    await send(sam, "theme", theme="pink")
    await heard(sam, "error", message="`theme` must be light, dark or system")

    await ada.ask("resign", table=ada.table_id)
    told = await heard(sam, "result")
    assert (told["result"]["winners"], told["seats"]["0"]["name"]) == ([1], "Ada")
    async with sam.page.expect_popup() as popup:
        await frame.get_by_role("link", name="Replay").click()
    await expect(await popup.value).to_have_title("Replay · Dragonheart · The <Teal> Inn")
    assert not sockets

    frame = await embed(sam, sites.far, f"/embed/t/{ada.table_id}/replay?step=999")
    await heard(sam, "result", table=ada.table_id)
    await sam.screenshots("embed-replay")
    await frame.get_by_role("button", name="Share").click()
    async with sam.page.expect_download():
        await frame.locator("a[download]").click()


async def test_tv_in_a_frame_follows_its_channel(hall, sites):
    sam = await hall.visitor()
    frame = await embed(sam, sites.far, "/embed/tv/hero-realms")
    await heard(sam, "table", table=None)
    await heard(sam, "size")
    await sam.screenshots("embed-off-air")
    fits = "() => document.documentElement.scrollHeight <= innerHeight"
    await sam.page.frames[1].wait_for_function(fits)
    async with Remote.open(hall.server, name="Ada") as ada:
        table = (await ada.ask("create", game="hero-realms", seats=2))["table"]
        await ada.ask("add_bot", table=table, level="easy")
        await heard(sam, "table", table=table)
        await expect(frame.locator("#table")).to_be_visible()


async def test_the_parent_signs_a_player_in_and_the_visitors_own_user_is_untouched(hall, sites):
    own = await hall.visitor("Own")
    async with Remote.open(hall.server, jwt=sites.jwt("Cy")) as remote:
        table, user = await against_a_bot(remote), remote.welcome["user"]["id"]
    page = f"/embed/t/{table}?sign_in"

    frame = await embed(own, sites.near, page)
    await heard(own, "jwt_wanted")
    await send(own, "jwt", jwt=sites.jwt("Cy", seconds=-600))
    await heard(own, "error")
    await expect(frame.get_by_role("heading", name="You are not signed in")).to_be_visible()
    await own.screenshots("embed-refused")

    await own.page.reload()
    await heard(own, "jwt_wanted")
    await send(own, "jwt", jwt=sites.jwt("Cy"))
    await heard(own, "signed_in", user=user)
    await heard(own, "table", seat=0, your_turn=True)
    await move_in(frame)

    await own.page.evaluate("heard.length = 0")
    await own.page.frames[1].evaluate("location.reload()")
    await heard(own, "jwt_wanted")
    await send(own, "jwt", jwt=None)
    await heard(own, "table", seat=None)
    stored = await own.page.frames[1].evaluate("({...localStorage})")
    assert {key: value for key, value in stored.items() if "-embedded." not in key} == {
        "wyrmhall.lessons": "false",
        "wyrmhall.token": json.dumps(own.token),
    }


@pytest.mark.long
async def test_a_frame_whose_session_has_run_out_asks_for_a_fresh_jwt(start_hall, sites):
    hall = start_hall(**sites.settings, site_session_ms=2000, cleanup_ms=200)
    async with Remote.open(hall.server, jwt=sites.jwt("Cy")) as remote:
        table = await against_a_bot(remote)
    cy = await hall.visitor()
    await cy.page.add_init_script(NO_STORAGE)
    frame = await embed(cy, sites.far, f"/embed/t/{table}?sign_in")
    await heard(cy, "jwt_wanted")
    await send(cy, "jwt", jwt=sites.jwt("Cy"))
    await heard(cy, "table", your_turn=True)
    await cy.page.evaluate("heard.length = 0")
    await heard(cy, "jwt_wanted")
    answer = """(jwt) => addEventListener("message", ({data}) =>
        data.type === "jwt_wanted" && send({type: "jwt", jwt}))"""
    await cy.page.evaluate(answer, sites.jwt("Cy"))
    await expect(frame.locator(".frame:not(.offline)")).to_be_visible()
    await move_in(frame)


@pytest.mark.long
async def test_tv_of_a_closed_hall_comes_back_with_a_fresh_jwt(start_hall, sites):
    closed = {"closed_api": True, "pass_code": "open sesame"}
    hall = start_hall(**sites.settings | closed, site_session_ms=3000, cleanup_ms=200)
    cy = await hall.visitor()
    cy.expected_errors.append("401")
    frame = await embed(cy, sites.far, f"/embed/tv/{GAME}?sign_in")
    await heard(cy, "jwt_wanted")
    await send(cy, "jwt", jwt=sites.jwt("Cy"))
    await heard(cy, "error")
    await expect(frame.get_by_role("heading", name="This cannot be shown")).to_be_visible()
    await send(cy, "jwt", jwt=sites.jwt("Cy"))
    await expect(frame.get_by_role("heading", name="Nothing on right now")).to_be_visible()


async def test_only_an_allowed_site_frames_and_only_the_embedded_pages(hall, sites):
    sam = await hall.visitor()
    sam.expected_errors.append("frame-ancestors")
    for site, page in ((sites.near, "/tv"), (sites.stranger, "/embed/tv/dragonheart")):
        async with sam.page.expect_console_message(lambda line: "frame-ancestors" in line.text):
            await embed(sam, site, page)


async def test_a_frame_hears_only_its_parent(hall, sites):
    sam = await hall.visitor()
    frame = await embed(sam, sites.near, "/embed/tv/hero-realms?sign_in&theme=light")
    await heard(sam, "jwt_wanted")
    post = "(message) => parent[0].postMessage({wyrmhall: 1, ...message}, '*')"
    await sam.page.frames[1].evaluate("got = 0; addEventListener('message', () => got++)")
    for site in (sites.stranger, sites.far):
        await sam.page.evaluate(ADD_FRAME, f"{site}/empty.html")
        await sam.page.frames[-1].evaluate(post, {"type": "theme", "theme": "dark"})
        await sam.page.frames[-1].evaluate(post, {"type": "jwt", "jwt": sites.jwt("Eve")})
    await sam.page.frames[1].wait_for_function("() => got === 4")
    await send(sam, "jwt", jwt=sites.jwt("Sam"))
    assert (await heard(sam, "signed_in"))["name"] == "Sam"
    await expect(frame.first.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.long
async def test_more_frames_than_a_browser_has_connections_all_follow_their_table(hall, sites):
    sam = await hall.visitor()
    async with Remote.open(hall.server, name="Ada") as ada:
        table = await against_a_bot(ada)
        # TV is the oldest, so it has to give its stream up.
        await embed(sam, sites.far, f"/embed/tv/{GAME}")
        await heard(sam, "table", status="playing")
        for page in [f"t/{table}"] * 7 + [f"tv/{GAME}"]:
            await sam.page.evaluate(ADD_FRAME, f"{hall.server.url}/embed/{page}")
        for frame in sam.page.frames[1:]:
            await expect(frame.locator("#table")).to_be_visible()
        await ada.ask("resign", table=table)
    for frame in sam.page.frames[2:9]:
        await expect(frame.get_by_text("Easy bot wins").first).to_be_visible()


@pytest.mark.long
async def test_a_closed_hall_shows_a_plug_ins_table_only_to_a_signed_in_frame(
    start_hall, sites, tmp_path
):
    closed = {"closed_api": True, "pass_code": "open sesame", "games": ""}
    hall = start_hall(**sites.settings | closed, env=install_dragon_duel(tmp_path / "duel"))
    cy = await hall.visitor(phone=True)
    cy.expected_errors.append("401")
    async with Remote.open(hall.server, jwt=sites.jwt("Cy")) as remote:
        table = await against_a_bot(remote, "dragon-duel")

    async def sign_in(page):
        frame = await embed(cy, sites.far, f"{page}?sign_in")
        await heard(cy, "jwt_wanted")
        await send(cy, "jwt", jwt=sites.jwt("Cy"))
        return frame

    async def is_closed(page):
        frame = await embed(cy, sites.far, page)
        await heard(cy, "error")
        await expect(frame.get_by_text("members can watch")).to_be_visible()

    async with Remote.open(hall.server, jwt=sites.jwt("Cy")) as remote:
        await remote.turn(table)  # TV shows no match that its players have left.
        for page in (f"/embed/t/{table}", "/embed/tv/dragon-duel"):
            await is_closed(page)
            frame = await sign_in(page)
            await expect(frame.get_by_role("group", name="Lair").first).to_be_visible()
    await cy.screenshots("embed-closed-tv")

    frame = await sign_in(f"/embed/t/{table}")
    decision = await frame.locator(".frame").get_attribute("data-decision")
    await cy.screenshots("embed-plug-in")
    await frame.get_by_role("button", name="End turn").tap()
    await expect(frame.locator(".frame")).not_to_have_attribute("data-decision", decision)
    async with Remote.open(hall.server, jwt=sites.jwt("Cy")) as remote:
        await remote.ask("resign", table=table)
    await heard(cy, "result")
    await sign_in(f"/embed/t/{table}/replay")
    await heard(cy, "table", table=table)
    await is_closed(f"/embed/t/{table}/replay")
    await cy.screenshots("embed-closed")


@pytest.mark.long
async def test_the_offline_screen_has_the_halls_name_and_logo(profiles, sites):
    async with profiles.with_service_workers() as allowing:
        hall = Hall(allowing, sites.server)
        ada = await hall.visitor("Ada")
        ada.expected_errors.append("ERR_INTERNET_DISCONNECTED")
        await ada.page.goto("/")
        await ada.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        await ada.page.goto("/healthz")
        await ada.page.context.set_offline(True)
        await ada.page.goto("/account")
        await expect(ada.page).to_have_title("Offline · The <Teal> Inn")
        await ada.page.locator("main img").evaluate("(logo) => logo.decode()")
        await ada.screenshots("own-hall-offline")
        await hall.close()


@pytest.fixture
def club(sites):
    token = {"WYRMHALL_ADMIN_TOKEN": ADMIN_TOKEN}
    made = wyrmhall("admin", "--server", sites.server.url, "add-key", "club", env=token)
    assert made.returncode == 0, made.stderr
    (sites.folder / "api.key").write_text(made.stdout)
    flags = ["--hall", sites.server.url, "--port", str(sites.club_port), "--keys", sites.folder]

    def answers():
        assert process.poll() is None
        with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{sites.club_port}"):
            return True

    with subprocess.Popen([sys.executable, CLUB, *flags]) as process:
        try:
            wait_until(answers, "the club's site")
            yield sites.club
        finally:
            process.kill()


async def get_ready(frames):
    for frame in frames:
        await frame.get_by_role("button", name="I am ready").click()


async def test_the_example_site_seats_its_members_and_hears_their_result(hall, club):
    ada, bo = people = [await hall.visitor(), await hall.visitor(phone=True)]
    for person, name in ((ada, "Ada"), (bo, "Bo")):
        await person.page.goto(club)
        await person.button(f"Log in as {name}").click()
    await ada.button("Open a table").click()
    frames = [person.page.frame_locator("iframe") for person in people]
    await expect(frames[1].get_by_role("button", name="I am ready")).to_be_visible()
    await bo.screenshots("club-waiting")
    await get_ready(frames)

    await bo.page.reload()
    for frame in frames:
        await expect(frame.get_by_role("region", name="Your hand")).to_be_visible()
    first = int("Your turn" in await frames[1].locator("#status").inner_text())
    await expect(people[first].page.get_by_text("It is your turn.")).to_be_visible()
    await move_in(frames[first])
    await bo.screenshots("club-playing")

    await frames[0].get_by_role("button", name="Resign").click()
    await ada.page.mouse.move(1, 1)
    await frames[0].get_by_role("dialog").get_by_role("button", name="Resign").click()
    await asyncio.gather(
        *(
            expect(each.region("Results").get_by_role("listitem")).to_have_text(["Bo won."])
            for each in people
        )
    )
    await ada.screenshots("club-result")

    for frame, label in zip(frames, ("Rematch", "Accept rematch"), strict=True):
        await frame.get_by_role("button", name=label, exact=True).click()
    await get_ready(frames)
    await bo.page.reload()
    await expect(frames[1].get_by_role("region", name="Your hand")).to_be_visible()
    await expect(frames[1].get_by_role("button", name="Result")).to_have_count(0)
    assert "/embed/t/" in bo.page.frames[1].url
