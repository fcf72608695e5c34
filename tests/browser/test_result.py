import re

import pytest
from playwright.async_api import expect

from tests.support.accounts import PASSWORD
from wyrmhall.features.ratings.fairness import LEAVER_MOVES

pytestmark = pytest.mark.asyncio(loop_scope="session")

FAIR = "The deal checks out"


async def test_a_rated_game_shows_its_change_and_reaches_the_leaderboard_and_history(hall):
    ida, max_ = await hall.visitor("Ida"), await hall.visitor("Max")
    for visitor, name in ((ida, "Ida Rated"), (max_, "Max Rated")):
        await visitor.ask("register", name=name, password=PASSWORD)
    await ida.page.goto("/")
    await ida.button("New table: Dragon Duel").click()
    await ida.page.get_by_role("checkbox", name="Rated").check()
    await expect(ida.field("Clock")).not_to_contain_text("No clock")
    await expect(ida.field("Clock")).to_have_value(re.compile("Standard"))
    await ida.button("Create table").click()
    await ida.arrives()
    await max_.ask("join", table=ida.table_id)
    await expect(ida.button("Undo")).to_be_visible()
    await ida.button("Hint").click(force=True)
    await expect(ida.page.get_by_role("alert")).to_have_text("A rated game has no hints.")
    await expect(ida.button("Pause")).to_be_disabled()
    await ida.button("End turn").click()
    await expect(ida.status).to_contain_text("Waiting for Max Rated")
    for _ in range(LEAVER_MOVES):
        for visitor in (max_, ida):
            async with visitor.remote() as remote:
                prompt = (await remote.turn(ida.table_id))["prompt"]
                await remote.ask("move", table=ida.table_id, n=prompt["n"], move=prompt["moves"][0])
    await max_.ask("resign", table=ida.table_id)
    result = ida.region("Result")
    await expect(result).to_contain_text(
        re.compile(r"Ida Rated.*Rating \+158 now 1658\?.*Max Rated.*Rating .158 now 1342\?")
    )
    loser = (await ida.state())["public"]["seats"]["1"]["user"]
    await expect(ida.link("Max Rated")).to_have_attribute("href", f"/u/{loser}")
    await ida.screenshots("rated-result")

    await ida.link("Leaderboards").click()
    await expect(ida.region("Dragon Duel")).to_contain_text("Ida Rated")
    await ida.screenshots("leaderboards")
    await ida.region("Dragon Duel").get_by_role("link", name="Whole list").click()
    rows = ida.page.get_by_role("rowheader")
    await expect(rows).to_have_text(["Ida Rated", "Max Rated"])
    await ida.link("Bots").click()
    await expect(ida.page.get_by_text("No bot account has a rating in Dragon Duel")).to_be_visible()
    await ida.link("People").click()
    await ida.page.get_by_text("How ratings work").click()
    await ida.check("leaderboard")
    await rows.first.get_by_role("link").click()
    played = ida.region("History").get_by_role("link")
    await expect(played).to_contain_text(re.compile(r"Won \+\d+.*\d:\d\d"))
    await ida.check("profile")
    await played.click()
    await expect(ida.field("Step")).to_be_visible()


async def test_the_deals_verdict_outlasts_a_reload_and_a_look_at_the_replay(hall):
    ada = await hall.visitor("Ada", phone=True)
    await ada.page.goto("/")
    await ada.button("Play a bot: Dragon Duel").click()
    await ada.dialog.locator("[type=submit]").click()
    await ada.arrives()
    await ada.ask("resign", table=ada.table_id)
    await expect(ada.button(FAIR)).to_be_visible()
    await ada.page.reload()
    await expect(ada.button(FAIR)).to_be_visible()

    await ada.link("Replay").click()
    await ada.button("Step forward").click()
    await ada.button("Share").click()
    await expect(ada.field("From this move")).to_have_value(
        f"{hall.server.url}/t/{ada.table_id}/replay?view=open&step=1"
    )
    await ada.screenshots("replay-share")
    await ada.button("Close").click()
    await ada.screenshots("replay-phone")
    await ada.link("Back to the table").click()
    await expect(ada.button(FAIR)).to_be_visible()

    # Someone who first sees the table after its end has seen no promise to check.
    await ada.page.evaluate("localStorage.removeItem('wyrmhall.tables')")
    for _ in range(2):
        await ada.page.reload()
        await expect(ada.button("The deal is only partly confirmed")).to_be_visible()


async def test_a_result_of_eight_opens_at_the_winner(hall):
    ada = await hall.against_bots("reign-of-dragoness", seats=8, phone=True)
    await ada.ask("resign", table=ada.table_id)
    result = ada.region("Result")
    await ada.sees(result.get_by_role("heading").first, result.get_by_role("rowheader").first)
    await ada.screenshots("result-of-eight")
