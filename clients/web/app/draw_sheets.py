"""Saves contact sheets of `src/dragons/`: `python draw_sheets.py FOLDER [SHEET ...]`."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

APP = Path(__file__).parent
folder, *wanted = sys.argv[1:] or sys.exit(__doc__)

with TemporaryDirectory() as built, sync_playwright() as playwright:
    build = ["npx", "vite", "build", "src/dragons/sheet", "--outDir", built, "--logLevel", "error"]
    subprocess.run(build, cwd=APP, check=True)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
    page = browser.new_page(viewport={"width": 1800, "height": 1000})
    page.route(
        "**/*", lambda route: route.fulfill(path=Path(built, route.request.url.split("/", 3)[3]))
    )
    page.on("pageerror", lambda error: print(error, file=sys.stderr))
    page.goto("http://localhost/index.html")
    for name in wanted or page.locator("section").evaluate_all("all => all.map(s => s.id)"):
        page.locator(f"#{name}").screenshot(path=Path(folder, f"{name}.png"), animations="disabled")
