"""The installed app: its alerts, its screen when offline, and its upgrades."""

import asyncio
import json
import re
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.browser.kit import Hall
from tests.browser.line import Line
from tests.browser.remote import Remote
from tests.support.push_service import PushService
from tests.support.servers import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")

# A real subscription would be made with the browser's maker.
FAKE_PUSH_MANAGER = """((json) => {
    Object.defineProperty(Notification, "permission", {get: () => localStorage.may ?? "default"});
    Notification.requestPermission = async () => (localStorage.may = "granted");
    const own = {...json, toJSON: () => json, unsubscribe: async () => delete localStorage.on};
    PushManager.prototype.subscribe = async () => (localStorage.on = "yes") && own;
    PushManager.prototype.getSubscription = async () => (localStorage.on ? own : null);
})(%s)"""
# The headless shell cannot show a notification.
CATCH_NOTIFICATION = """() => void (self.shown = new Promise((resolve) => {
    registration.showNotification = async (title, options) => resolve(options);
}))"""
TAP_NOTIFICATION = """async () => {
    const notification = {...await shown, close() {}};
    dispatchEvent(Object.assign(new Event("notificationclick"), {notification, waitUntil(work) {
        work.catch(() => {}); // Only a real tap may focus a window.
    }}));
}"""


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def own_app(tmp_path_factory, web_app):
    return shutil.copytree(web_app, tmp_path_factory.mktemp("upgraded") / "app")


@pytest.fixture(scope="module")
def own_server(tmp_path_factory, hall_settings, service, own_app):
    settings = hall_settings | {"push_hosts": service.origin, "web_app": own_app}
    with Server(tmp_path_factory.mktemp("alerts"), **settings) as server:
        yield server


@pytest_asyncio.fixture(loop_scope="session")
async def hall(profiles, own_server):
    async with profiles.with_service_workers() as allowing:
        opened = Hall(allowing, own_server)
        yield opened
        await opened.close()


async def deliver(page, worker, alert):
    """Hand a push to the real worker, as the browser would, and return what it shows."""
    devtools, found = await page.context.new_cdp_session(page), asyncio.Queue()
    devtools.on("ServiceWorker.workerRegistrationUpdated", found.put_nowait)
    await devtools.send("ServiceWorker.enable")
    while not (registrations := (await found.get())["registrations"]):
        pass
    await worker.evaluate(CATCH_NOTIFICATION)
    own = {"origin": registrations[0]["scopeURL"], "data": json.dumps(alert)}
    own["registrationId"] = registrations[0]["registrationId"]
    await devtools.send("ServiceWorker.deliverPushMessage", own)
    return await worker.evaluate("shown")


@pytest.mark.long
async def test_an_alert_comes_with_the_page_closed_and_leads_to_its_table(hall, service):
    ada, device = await hall.visitor("Ada"), service.device()
    await ada.page.add_init_script(FAKE_PUSH_MANAGER % json.dumps(device.subscription))
    await ada.page.goto("/inbox")
    await ada.button("Turn on alerts").click()
    await expect(ada.region("Get alerts")).to_be_hidden()
    await ada.page.goto("/account")
    await ada.field("Friend requests").uncheck()
    await ada.button("Send a test").click()
    await expect(ada.region("Alerts")).to_contain_text("Sent.")
    assert device.texts == ["Alerts work on this device."]
    await ada.check("alerts")

    await ada.page.goto("/healthz")
    async with ada.remote() as remote:
        reserved = {"1": remote.welcome["user"]["id"]}
    async with Remote.open(hall.server, name="Bob") as bob:
        table = (await bob.ask("create", game="dragonheart", seats=2, reserved=reserved))["table"]
    push = await asyncio.to_thread(service.wait_for, device, 2)
    await ada.page.goto("/account")
    await expect(ada.field("Friend requests")).not_to_be_checked()
    (worker,) = ada.page.context.service_workers
    assert "Bob" in (await deliver(ada.page, worker, push.alert))["body"]
    # The worker gives a page only a moment to say where it is.
    await worker.evaluate("self.setTimeout = () => {}")
    await worker.evaluate(TAP_NOTIFICATION)
    await ada.page.wait_for_url(f"**/t/{table}")

    token = json.dumps(bob.welcome["token"])
    await ada.page.evaluate("(it) => void (localStorage['wyrmhall.token'] = it)", token)
    await ada.page.goto("/account")
    await expect(ada.button("Turn on alerts")).to_be_visible()
    assert await ada.page.evaluate("localStorage.on") is None


def upgrade(app):
    """Give every script a new name, as a new build does."""
    for file in [app / "index.html", *(app / "assets").glob("*.js")]:
        text = re.sub(r"(-[\w-]{8})\.js\b", r"\1-new.js", file.read_text())
        file.unlink()
        file.with_name(file.name.replace(".js", "-new.js")).write_text(text)


@pytest.mark.long
async def test_an_upgrade_waits_for_the_game_and_being_offline_has_a_screen(hall, own_app):
    ada = await hall.visitor("Ada")
    line = await Line.to(ada)
    await hall.seat("dragon-duel", [ada], seats=2)
    await ada.page.evaluate("navigator.serviceWorker.ready.then(() => { window.old = true })")
    await line.cut()
    upgrade(own_app)
    async with ada.page.expect_request_finished(lambda it: it.url == f"{hall.server.url}/"):
        await line.mend()
    await ada.turn()
    async with ada.moving():
        await ada.button("End turn").click()
    await expect(ada.region("New version")).to_be_hidden()
    await ada.ask("resign", table=ada.table_id)
    await expect(ada.region("New version")).to_be_visible()
    await ada.screenshots("new-version")
    assert await ada.page.evaluate("window.old")
    ada.expected_errors.append("404")
    async with ada.page.expect_event("load"):
        await ada.link("Wyrmhall").click()
    await expect(ada.page.locator("script[src$='-new.js']")).to_be_attached()
    await expect(ada.link("TV")).to_be_visible()

    ada.expected_errors.append("ERR_INTERNET_DISCONNECTED")
    await ada.page.goto("/healthz")
    await ada.page.context.set_offline(True)
    try:
        await ada.page.goto("/account")
        await expect(ada.page.get_by_role("heading")).to_have_text("The hall is out of reach")
        await ada.check("offline")
    finally:
        await ada.page.context.set_offline(False)
    await expect(ada.region("Alerts")).to_be_visible()
