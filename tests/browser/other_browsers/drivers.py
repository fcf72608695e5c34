"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, behind one small interface.

Debian has no geckodriver, so Firefox is spoken to in WebDriver BiDi. WebKit has a classic driver.
"""

import asyncio
import base64
import contextlib
import itertools
import json
import os
import signal
import socket
import subprocess

import httpx
from websockets.asyncio.client import connect

from tests.support.servers import free_port, wait_until

FIREFOX_PREFERENCES = 'user_pref("network.dns.disabled", true);\n'
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; }"
"""Without it, the toolbar of WebKit's window is wider than a phone."""


@contextlib.contextmanager
def running(command, home, *, port, **env):
    """Start a program in a home of its own, wait for its port, and end it with its children."""
    env = {"PATH": os.environ["PATH"], "HOME": str(home), **env}
    with (home / "log").open("w") as log:
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log, process_group=0)

    def listens():
        assert process.poll() is None, (home / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listens, command[0])
        yield
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def pointer_actions(x, y):
    press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
    moves = [{"type": "pointerMove", "x": at_x, "y": at_y} for at_x, at_y in ((1, 1), (x, y))]
    return [{"type": "pointer", "id": "mouse", "actions": moves + press}]


class Firefox:
    def __init__(self, link):
        self._link, self._ids, self._tab = link, itertools.count(1), None

    @classmethod
    @contextlib.asynccontextmanager
    async def start(cls, home):
        port = free_port()
        (home / "user.js").write_text(FIREFOX_PREFERENCES)
        command = ["firefox-esr", "--headless", "--profile", home, "--remote-debugging-port"]
        with running([*command, str(port)], home, port=port):
            async with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as link:
                driver = cls(link)
                await driver._ask("session.new", capabilities={})
                driver._tab = (await driver._ask("browsingContext.create", type="tab"))["context"]
                yield driver

    async def _ask(self, method, **params):
        number = next(self._ids)
        await self._link.send(json.dumps({"id": number, "method": method, "params": params}))
        async with asyncio.timeout(60):
            while (reply := json.loads(await self._link.recv())).get("id") != number:
                pass
        assert reply["type"] == "success", reply
        return reply["result"]

    async def resize(self, size):
        await self._ask("browsingContext.setViewport", context=self._tab, viewport=size)

    async def goto(self, url):
        await self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def evaluate(self, expression):
        outcome = await self._ask(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    async def click(self, x, y):
        actions = pointer_actions(x, y)
        await self._ask("input.performActions", context=self._tab, actions=actions)

    async def screenshot(self):
        shot = await self._ask("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(shot["data"])


class WebKit:
    def __init__(self, http):
        self._http, self._session = http, "/session"

    @classmethod
    @contextlib.asynccontextmanager
    async def start(cls, home):
        port = free_port()
        (home / "gtk-3.0").mkdir()
        (home / "gtk-3.0/gtk.css").write_text(NARROW_TOOLBAR)
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
        command = [*screen, "WebKitWebDriver", f"--port={port}"]
        address = f"http://127.0.0.1:{port}"
        with running(command, home, port=port, XDG_CONFIG_HOME=str(home)):
            async with httpx.AsyncClient(base_url=address, timeout=60, trust_env=False) as http:
                driver = cls(http)
                driver._session += "/" + (await driver._ask("", capabilities={}))["sessionId"]
                yield driver

    async def _ask(self, path, method="POST", **body):
        body = body if method == "POST" else None
        reply = await self._http.request(method, self._session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    async def resize(self, size):
        """The driver sizes the window, which also holds a toolbar."""
        extra = await self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        await self._ask(
            "/window/rect", width=size["width"] + extra[0], height=size["height"] + extra[1]
        )

    async def goto(self, url):
        await self._ask("/url", url=url)

    async def evaluate(self, expression):
        return await self._ask("/execute/sync", script=f"return ({expression})", args=[])

    async def click(self, x, y):
        await self._ask("/actions", actions=pointer_actions(x, y))

    async def screenshot(self):
        return base64.b64decode(await self._ask("/screenshot", "GET"))
