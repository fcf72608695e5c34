"""People in front of real pages: `Hall` makes them, and `Visitor` is one of them."""

import contextlib
import json
import os
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.browser.profiles import DESKTOP, NARROW_PHONE, PHONE
from tests.browser.remote import Remote
from tests.support.web import WEB

PATIENCE_MS = 60_000
ADMIN_TOKEN = "the-operator-of-the-tests"
LAN_HOST = "hall.test"
"""Chromium maps this name to loopback, and its pages are not secure contexts."""

expect.set_options(timeout=PATIENCE_MS)

AUDIT = """async () => {
    // What these rules find would be filtered out below, so they need not run.
    const lesser = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(lesser.map((rule) => [rule.id, {enabled: false}]));
    const found = await axe.run({resultTypes: ["violations"], rules});
    return found.violations
        .filter((each) => ["serious", "critical"].includes(each.impact))
        .flatMap((each) => each.nodes.map((node) => `${node.target}: ${node.failureSummary}`));
}"""
WIDEST = """() => {
    const table = document.querySelector("#table");
    // A caster's desk draws the table scaled.
    const scale = Number(table?.closest(".stage")?.style.scale ?? 1);
    return Math.max(document.documentElement.scrollWidth, (table?.scrollWidth ?? 0) * scale);
}"""
UNCOVERED = """(element) => {
    const {x, y, width, height} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


class Visitor:
    """One person's browser. `page` is Playwright's, and `table` locates the game's own table."""

    def __init__(self, hall, page, token):
        self.hall = hall
        self.page = page
        self.token = token
        self.table_id = None
        self.table = page.locator("#table")
        self.status = page.locator("#status")
        self.log = page.get_by_role("log", name="What happened")
        self.dialog = page.get_by_role("dialog")
        self.expected_errors = []
        """Parts of console errors that the test provokes on purpose."""

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def remote(self):
        """Another socket of the same user, as an async context manager."""
        return Remote.open(self.hall.server, token=self.token)

    async def ask(self, kind, **fields):
        async with self.remote() as remote:
            return await remote.ask(kind, **fields)

    async def open(self, table_id, suffix=""):
        """Go to a table, or with a suffix to its `/overlay` or `/replay?view=open&step=20`."""
        self.table_id = table_id
        await self.page.goto(f"/t/{table_id}{suffix}")
        await self.shows(0)
        return self

    async def arrives(self):
        """Wait until the page's own clicks have led it to a table other than the last."""
        await self.page.wait_for_url(lambda url: "/t/" in url and f"/{self.table_id}" not in url)
        self.table_id = urlsplit(self.page.url).path.split("/")[2]
        await self.shows(0)

    async def shows(self, seq):
        """Wait until the page has drawn the table at `seq` or later, with no move in flight."""
        await self.page.wait_for_function(
            """(seq) => {
                const frame = document.querySelector("[data-seq]:not([data-busy])");
                return frame && Number(frame.dataset.seq) >= seq;
            }""",
            arg=seq,
        )

    async def state(self):
        """This user's snapshot: `seq`, `seat`, `public`, `private` and `prompt`."""
        async with self.remote() as remote:
            return await remote.state(self.table_id)

    async def turn(self):
        """Wait until the page shows a prompt and return the snapshot; None if the game ended."""
        async with self.remote() as remote:
            state = await remote.turn(self.table_id)
        await self.shows(state["seq"])
        return state if state["prompt"] else None

    @contextlib.asynccontextmanager
    async def moving(self):
        """Around clicks that make a move: wait until the open prompt has been answered."""
        frame = self.page.locator("[data-seq]")
        before = await frame.get_attribute("data-decision")
        assert before != "0", "there is no prompt to answer"
        yield
        await self.page.wait_for_function(
            """(before) => {
                const frame = document.querySelector("[data-seq]:not([data-busy])");
                return frame && frame.dataset.decision !== before;
            }""",
            arg=before,
        )
        await self.lift_finger()

    async def lift_finger(self):
        """End the gesture, so that a quick press at the same place is not part of a double one."""
        await self.page.mouse.move(1, 1)

    async def tap(self, target):
        """One deliberate tap, on a phone."""
        await target.tap()
        await self.lift_finger()

    async def sees(self, *targets):
        """Assert that each is whole on the screen as it is now, with nothing over its middle."""
        for target in targets:
            await expect(target).to_be_in_viewport(ratio=0.99)
            assert await target.evaluate(UNCOVERED), f"something covers {target}"

    async def skip(self, until=None, choose=None):
        """Play on behind the page, as `Remote.play` does, and return the last snapshot."""
        async with self.remote() as remote:
            state = await remote.play(self.table_id, until, choose)
        await self.shows(state["seq"])
        return state

    async def finished(self):
        await expect(self.region("Result")).to_be_visible()

    async def check(self, name):
        """Audit the screen on a desktop in light and a phone in dark, and take screenshots."""
        page, size = self.page, self.page.viewport_size
        if not await page.evaluate("'axe' in window"):
            await page.evaluate((WEB / "node_modules/axe-core/axe.min.js").read_text() + ";0")
        for viewport, scheme in ((DESKTOP, "light"), (NARROW_PHONE, "dark")):
            await self.look(viewport, scheme)
            findings = await page.evaluate(AUDIT)
            assert not findings, f"{name}, {scheme}:\n" + "\n".join(findings)
            width = await page.evaluate(WIDEST)
            assert width <= viewport["width"], f"{name} scrolls sideways: {width} px"
        await self.look(size, "light")
        await self.screenshots(name)

    async def screenshots(self, name):
        """Save NAME-{phone,desktop}-{light,dark}.png, if WYRMHALL_SCREENSHOTS names a folder."""
        if not (folder := os.environ.get("WYRMHALL_SCREENSHOTS")):
            return
        size = self.page.viewport_size
        whole = not await self.dialog.count()
        for device, viewport in (("phone", PHONE), ("desktop", DESKTOP)):
            for scheme in ("dark", "light"):
                await self.look(viewport, scheme)
                path = Path(folder, f"{name}-{device}-{scheme}.png")
                await self.page.screenshot(path=path, full_page=whole)
        await self.look(size, "light")

    async def look(self, viewport, scheme):
        await self.page.set_viewport_size(viewport)
        await self.page.emulate_media(color_scheme=scheme)


class Hall:
    """A server and the browsers that visit it."""

    def __init__(self, profiles, server):
        self.server = server
        self.errors = []
        self._profiles = profiles
        self._leaving = contextlib.AsyncExitStack()

    async def visitor(
        self, name=None, *, phone=False, lan=False, lessons=False, motion=False, uncached=False
    ):
        """A browser with no page open. With a name, it already holds that guest's token.

        Its cache may hold the app from an earlier test, unless it is `uncached`.
        """
        stored, token = {} if lessons else {"wyrmhall.lessons": "false"}, None
        if name:
            async with Remote.open(self.server, name=name) as remote:
                token = remote.welcome["token"]
            stored["wyrmhall.token"] = json.dumps(token)
        origin = f"http://{LAN_HOST}:{self.server.port}" if lan else self.server.url
        profile = await (self._profiles.new if uncached else self._profiles.take)(origin, phone)
        self._leaving.push_async_callback(self._profiles.give_back, profile)
        page = await profile.open_tab(stored)
        page.context.set_default_timeout(PATIENCE_MS)
        await page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        visitor = Visitor(self, page, token)

        def report(text):
            if not any(part in text for part in visitor.expected_errors):
                self.errors.append(text)

        listeners = {
            "console": lambda line: line.type == "error" and report(line.text),
            "weberror": lambda thrown: report(thrown.error.stack or str(thrown.error)),
        }
        for event, listener in listeners.items():
            page.context.on(event, listener)
            self._leaving.callback(page.context.remove_listener, event, listener)
        return visitor

    async def seat(self, game, people, *, seats=None, level="easy", **create):
        """Start and open a table with these visitors in its first seats and bots in the rest."""
        seats = seats or len(people)
        async with people[0].remote() as creator:
            made = await creator.ask("create", game=game, seats=seats, **create)
            for person in people[1:]:
                await person.ask("join", table=made["table"], invite=made.get("invite"))
            for _ in range(seats - len(people)):
                await creator.ask("add_bot", table=made["table"], level=level)
        for person in people:
            await person.open(made["table"])
        return made["table"]

    async def against_bots(self, game, *, seats=2, phone=False, lessons=False, **create):
        """Ada, at seat 0 of a running table. `create` holds `options`, `clock`, `level`..."""
        ada = await self.visitor("Ada", phone=phone, lessons=lessons)
        await self.seat(game, [ada], seats=seats, **create)
        return ada

    async def spectator(self, table_id, suffix="", **how):
        return await (await self.visitor("Sam", **how)).open(table_id, suffix)

    async def people(self, game, *names, **create):
        """Visitors of these names, at a running table of their own."""
        people = [await self.visitor(name) for name in names]
        await self.seat(game, people, **create)
        return people

    async def close(self):
        await self._leaving.aclose()
        assert not self.errors, "the console showed errors:\n" + "\n".join(self.errors)
