import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.kit import ADMIN_TOKEN, LAN_HOST, Hall
from tests.browser.profiles import Profiles
from tests.support.examples import install_dragon_duel
from tests.support.servers import Server
from tests.support.web import WEB, turn_to_build

UNWANTED_FEATURES = [
    # Pages of the browser's own, which cost a second of CPU for each visitor.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess",
    # With these, each navigation builds its frame or its process anew.
    "RenderDocument,ProactivelySwapBrowsingInstance",
    # This list replaces Playwright's, so it repeats what matters of that.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding",
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,AimEnabled,LensOverlay,MediaRouter",
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
]
FLAGS = [
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--no-proxy-server",
    "--disable-gpu",
    # No page lives long enough to repay the optimising compilers.
    "--js-flags=--max-optimized-bytecode-size=0",
]


def build_app(folder):
    built = subprocess.run(
        ["npm", "run", "build", "-w", "app"],
        cwd=WEB,
        env=os.environ | {"WYRMHALL_WEB_APP": str(folder)},
        capture_output=True,
        text=True,
    )
    assert built.returncode == 0, built.stdout + built.stderr
    return folder


@pytest.fixture(scope="session")
def web_app(tmp_path_factory):
    """The folder of the built app: WYRMHALL_WEB_APP as it is, or else one build for all workers."""
    if given := os.environ.get("WYRMHALL_WEB_APP"):
        return Path(given).resolve()
    if not (WEB / "node_modules").is_dir():
        pytest.fail("The browser tests need `npm ci` in clients/web.", pytrace=False)
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "built-app"
    with turn_to_build():
        if not folder.exists():
            build_app(tmp_path_factory.mktemp("app")).rename(folder)
    return folder


@pytest.fixture(scope="session")
def hall_settings(tmp_path_factory, web_app):
    """Bots answer at once, and Dragon Duel is installed as a game with no table of its own."""
    env = install_dragon_duel(tmp_path_factory.mktemp("duel"), plain=True)
    pace = {"bot_pace_ms": 0, "tick_ms": 100}
    return {"web_app": web_app, "admin_token": ADMIN_TOKEN, "env": env, **pace}


@pytest.fixture(scope="session")
def web_server(tmp_path_factory, hall_settings):
    with Server(tmp_path_factory.mktemp("hall"), **hall_settings) as server:
        yield server


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def profiles():
    if not (chromium := shutil.which("chromium-headless-shell")):
        pytest.fail("The browser tests need chromium-headless-shell: make programs", pytrace=False)
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield Profiles(launched)
        await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def hall(profiles, web_server):
    """A hall on the shared server."""
    opened = Hall(profiles, web_server)
    yield opened
    await opened.close()


@pytest.fixture(scope="module")
def stacked_server(request, tmp_path_factory, hall_settings):
    """A server run by the test module's `STACKED`: a script that fixes the deal, then serves."""
    command = [sys.executable, "-c", request.module.STACKED]
    with Server(tmp_path_factory.mktemp("stacked"), command=command, **hall_settings) as server:
        yield server


@pytest_asyncio.fixture(loop_scope="session")
async def stacked(profiles, stacked_server):
    """A hall on the module's stacked server."""
    opened = Hall(profiles, stacked_server)
    yield opened
    await opened.close()


@pytest_asyncio.fixture(loop_scope="session")
async def start_hall(profiles, hall_settings, start_server):
    """Open a hall on a server of the test's own; the arguments are those of `Server`."""
    opened = []

    def start(*flags, **settings):
        opened.append(Hall(profiles, start_server(*flags, **hall_settings | settings)))
        return opened[-1]

    yield start
    for each in opened:
        await each.close()
