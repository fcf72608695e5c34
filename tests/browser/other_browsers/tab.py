"""What a test does with a page in Firefox or WebKit: wait, press with a real pointer, and look."""

import asyncio
import json
import os
from pathlib import Path

PATIENCE_S = 60

COLLECT_ERRORS = """(() => {
    const errors = (window.errorsSeen = []);
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
    console.error = (...parts) => errors.push(parts.join(" "));
})()"""

AT_REST = """document.getAnimations().every(
    (each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity
)"""

FIND = """((selectors, scroll) => {
    const root = document.querySelector("dialog[open]") ?? document;
    const usable = ":not(:disabled, [aria-disabled=true])";
    for (const selector of selectors) {
        for (const element of root.querySelectorAll(selector + usable)) {
            if (scroll) element.scrollIntoView({block: "center"});
            const box = element.getBoundingClientRect();
            const target = element.closest("svg") ?? element;
            // Cards overlap, so only their left edge may show.
            for (const across of [0.5, 0.15]) {
                const [x, y] = [box.x + box.width * across, box.y + box.height / 2].map(Math.round);
                if (target.contains(document.elementFromPoint(x, y))) return [x, y];
            }
        }
    }
})"""


class Tab:
    def __init__(self, driver):
        self.driver = driver

    async def open(self, url, size):
        await self.driver.goto(url)
        await self.driver.resize(size)
        await self.until(f"innerWidth === {size['width']} && innerHeight === {size['height']}")
        await self.driver.evaluate(COLLECT_ERRORS)

    async def until(self, expression):
        """The expression's first value that is true."""
        try:
            async with asyncio.timeout(PATIENCE_S):
                while not (value := await self.driver.evaluate(expression)):
                    await asyncio.sleep(0.05)
        except TimeoutError:
            await self.screenshot("stuck")
            raise AssertionError(f"still false: {expression[-200:]}") from None
        return value

    async def press(self, *selectors, scroll=False):
        """Press what the first selector finds on the screen, or else the next one."""
        await self.until(AT_REST)
        x, y = await self.until(f"{FIND}({json.dumps(selectors)}, {json.dumps(scroll)})")
        await self.driver.click(x, y)

    async def errors(self):
        return await self.driver.evaluate("window.errorsSeen")

    async def screenshot(self, name):
        if folder := os.environ.get("WYRMHALL_SCREENSHOTS"):
            path = Path(folder, f"{type(self.driver).__name__.lower()}-{name}.png")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(await self.driver.screenshot())
