"""Browser profiles that pass from one test's visitor to the next, emptied in between.

A new profile starts a window and a process, and loads and compiles the app again. That is half of
what a visitor costs. Each visitor gets a new tab, so no route, script or history carries over.
"""

from contextlib import asynccontextmanager
from dataclasses import dataclass

from playwright.async_api import Page

PHONE = {"width": 390, "height": 720}
"""What a visitor with a phone has."""
NARROW_PHONE = {"width": 360, "height": 740}
"""What every screen is audited on."""
DESKTOP = {"width": 1280, "height": 800}
MOST_IDLE = 8

OPEN_TAB = """(stored) => {
    localStorage.clear();
    Object.assign(localStorage, stored);
    open().opener = null;
}"""


@dataclass
class Profile:
    origin: str
    phone: bool
    parked: Page
    """A tab on the origin, without the app. It keeps the process alive and opens the other tabs."""

    async def open_tab(self, stored):
        """A blank tab, whose origin has exactly `stored` in its local storage."""
        async with self.parked.expect_popup() as popup:
            await self.parked.evaluate(OPEN_TAB, stored)
        return await popup.value


class Profiles:
    """They block the app's service worker, which each new profile would otherwise install."""

    def __init__(self, browser, service_workers="block"):
        self._browser = browser
        self._service_workers = service_workers
        self._idle = []

    @asynccontextmanager
    async def with_service_workers(self):
        others = Profiles(self._browser, "allow")
        yield others
        for profile in others._idle:
            await profile.parked.context.close()

    async def take(self, origin, phone):
        for profile in self._idle:
            if (profile.origin, profile.phone) == (origin, phone):
                self._idle.remove(profile)
                return profile
        return await self.new(origin, phone)

    async def new(self, origin, phone):
        context = await self._browser.new_context(
            base_url=origin,
            viewport=PHONE if phone else DESKTOP,
            has_touch=phone,
            service_workers=self._service_workers,
        )
        parked = await context.new_page()
        await parked.goto("/healthz")
        return Profile(origin, phone, parked)

    async def give_back(self, profile):
        context = profile.parked.context
        for page in context.pages:
            if page is not profile.parked:
                await page.close()
        await context.clear_cookies()
        self._idle.append(profile)
        if len(self._idle) > MOST_IDLE:
            await self._idle.pop(0).parked.context.close()
