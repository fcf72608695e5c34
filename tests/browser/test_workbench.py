"""`wyrmhall dev`, as the author of a new game uses it."""

import runpy
import subprocess
import sys
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tests.browser.kit import Hall
from tests.support.workbench import edit, new_game, running_dev
from wyrmhall.engine import installed_games

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def author_of(profiles, web_app):
    @asynccontextmanager
    async def opened(name):
        with running_dev(name, web_app) as url:
            hall = Hall(profiles, SimpleNamespace(url=url))
            author = await hall.visitor(uncached=True)
            await author.page.goto("/")
            try:
                yield author
            finally:
                await hall.close()

    return opened


def frame(author, viewer):
    return author.region(viewer).frame_locator("iframe")


async def at_move(author, step, of):
    await expect(author.page.get_by_text(f"Move {step} of {of}", exact=True)).to_be_visible()


async def test_a_new_game_is_played_stepped_through_and_edited(author_of, tmp_path):
    package = new_game(tmp_path) / "chests"
    async with author_of(package.parent) as author:
        seats = [frame(author, f"Seat {seat}") for seat in range(2)]
        spectator = frame(author, "Spectator")
        await expect(spectator.locator("#status")).to_contain_text("to move")
        mover = seats["Seat 1" in await spectator.locator("#status").inner_text()]
        await mover.locator("#table button").first.click()
        await mover.get_by_role("button", name="Play the").click()
        await at_move(author, 1, 1)
        await expect(spectator.locator(".chests__card")).to_have_count(1)
        await expect(author.region("True state").locator("mark").first).to_be_visible()

        await author.button("Let a bot move").click()
        await at_move(author, 2, 2)
        await author.button("Step back").click()
        await at_move(author, 1, 2)

        line = edit(package / "rules.py", ".remove(card)", ".remove(crad)")
        alert = author.page.get_by_role("alert")
        await expect(alert).to_contain_text(f"chests/rules.py, line {line}")
        edit(package / "rules.py", "crad", "card")
        edit(package / "web/table.js", "`${gold} gold`), held", "`${gold} coins`), held")
        await expect(spectator.locator("#table")).to_contain_text("0 coins")
        await at_move(author, 1, 2)
        await expect(alert).to_have_count(0)


@pytest.mark.long
async def test_a_deal_is_chosen_played_by_bots_and_copied(author_of, tmp_path, monkeypatch):
    folder = new_game(tmp_path)
    async with author_of(folder) as author:
        page = author.page
        await page.get_by_text("Preset, seats and options").click()
        await page.get_by_role("radio", name="Short").check()
        await page.get_by_role("radio", name="3", exact=True).check()
        await author.field("Seed").fill(" 41 ")
        await author.button("Deal").click()
        await expect(frame(author, "Seat 2").locator(".chests__cards > *")).to_have_count(4)
        await author.check("workbench")

        for seat in range(3):
            await author.region(f"Seat {seat}").get_by_label("Bot plays").check()
        await expect(author.region("Moves").get_by_role("listitem").nth(1)).to_be_visible()
        await author.button("Play to the end").click()
        await at_move(author, 12, 12)
        await expect(frame(author, "Spectator").locator("#status")).to_contain_text("win")
        await page.reload()
        await at_move(author, 12, 12)

        await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        await author.button("Copy as a test").click()
        await expect(page.get_by_text("Copied a Python test")).to_be_visible()
        copied = await page.evaluate("navigator.clipboard.readText()")
        (tmp_path / "copied.py").write_text(copied + "    return play\n")
        monkeypatch.syspath_prepend(folder)
        assert runpy.run_path(tmp_path / "copied.py")["test_this_position"]().result

        await author.button("Back to the deal").click()
        await at_move(author, 0, 12)
        author.expected_errors += ["The table at", "Unexpected"]
        line = edit(folder / "chests/web/table.js", "version = 1;", "version = ;")
        await expect(frame(author, "Seat 0").locator("body")).to_contain_text(
            f"table.js:{line}", use_inner_text=True
        )


@pytest.mark.long
@pytest.mark.parametrize("game", installed_games())
async def test_a_built_in_game_has_its_own_table(author_of, game):
    async with author_of(game) as author:
        for step in range(1, 9):
            await author.button("Let a bot move").click()
            await at_move(author, step, step)
        await author.button("Step back").click()
        await at_move(author, 7, 8)
        for viewer in ("Seat 0", "Spectator"):
            await expect(
                frame(author, viewer).locator("#table > :not(.generic)").first
            ).to_be_visible()
        await expect(author.page.get_by_role("alert")).to_have_count(0)
        await author.screenshots(f"workbench-{game}")


@pytest.mark.long
async def test_the_new_game_is_played_in_a_real_hall(start_hall, tmp_path):
    offline = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path / "site"]
    subprocess.run([*install, new_game(tmp_path)], check=True)
    hall = start_hall(env={"PYTHONPATH": str(tmp_path / "site")})
    ada = await hall.against_bots("chests", seats=4, phone=True, options={"rounds": 8})
    await ada.turn()
    await ada.tap(ada.table.get_by_role("button").first)
    await ada.check("new-game")
    async with ada.moving():
        await ada.tap(ada.table.get_by_role("button", name="Play the"))
    await ada.skip()
    await ada.finished()
