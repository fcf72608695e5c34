"""Draws `public/icons/` from the logo. Run it with the project's Python after changing that."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

APP = Path(__file__).parent
NIGHT = "background: #1a1f29"
NO_SEAM = "g > :first-child { stroke: #1a1f29; stroke-width: 0.7 }"
"""The dragon and the arch end on one line, where the arch would shine through."""
ICONS = {
    # Its size, the logo's share of that, and what is behind the logo.
    "192": (192, 0.72, f"{NIGHT}; border-radius: 22%"),
    "512": (512, 0.72, f"{NIGHT}; border-radius: 22%"),
    "apple": (180, 0.72, NIGHT),
    "maskable": (512, 0.58, NIGHT),  # Android may cut away all outside a circle of 80%.
    "badge": (96, 1.0, ""),  # Android draws only its outline, so it is the dragon alone.
}

logo = (APP / "src/ui/logo.svg").read_text()
outline = re.search(r'fill="#1a1f29" (d="[^"]+")', logo)[1]
dragon = f'<svg viewBox="0 4 100 100"><path fill="#fff" {outline}/></svg>'

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
    page = browser.new_page()
    for name, (size, share, backdrop) in ICONS.items():
        page.set_viewport_size({"width": size, "height": size})
        page.set_content(
            f"<style>svg {{ width: {share * size}px }} {NO_SEAM}</style>"
            f'<div style="position: fixed; inset: 0; display: grid; place-items: center; '
            f'{backdrop}">{logo if backdrop else dragon}</div>'
        )
        page.screenshot(path=APP / f"public/icons/{name}.png", omit_background=True)
