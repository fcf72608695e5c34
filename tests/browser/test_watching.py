"""Replays, overlays and TV."""

import pytest
from playwright.async_api import expect

pytestmark = pytest.mark.asyncio(loop_scope="session")

HIDDEN = "Hidden from the others"


async def test_a_replay_is_scrubbed_from_either_side_or_with_all_hands_open(hall):
    ada = await hall.against_bots("dragon-duel", options={"goal": 8})
    dealt = [str(dragon) for dragon in (await ada.turn())["private"]["hand"]]
    await ada.skip()
    await ada.link("Replay").click()
    await expect(ada.table.get_by_text(HIDDEN)).to_have_count(2)
    hand = ada.region("Seat 1").locator(".note").get_by_role("listitem")
    await expect(hand).to_have_text(dealt)
    await expect(ada.table.get_by_role("button")).to_have_count(0)

    await ada.button("Step forward").click()
    await expect(ada.log).to_contain_text("Ada: played")
    await ada.check("replay")
    await ada.field("Step").press("End")
    await ada.finished()
    await ada.field("Step").fill("0")
    await expect(ada.log).to_have_text("The game began.")

    await ada.field("Show").select_option(index=2)
    await expect(ada.region("Seat 1").get_by_text(HIDDEN)).to_be_hidden()
    await expect(ada.region("Seat 2").get_by_text(HIDDEN)).to_be_visible()
    await ada.field("Show").select_option("No hands")
    await expect(ada.table.get_by_text(HIDDEN)).to_have_count(0)
    await ada.field("Speed").select_option("5\N{MULTIPLICATION SIGN}")
    await ada.button("Play").click()
    await expect(ada.log).to_contain_text("Ada: drew")


async def test_the_replay_of_a_delayed_table_is_offered_once_the_delay_has_passed(hall):
    ada = await hall.against_bots("dragon-duel", delay_ms=1000)
    await ada.button("Resign").click()
    await ada.button("Yes, resign").click()
    await ada.link("Replay").click()
    await expect(ada.field("Step")).to_be_visible()


async def test_a_replay_is_asked_for_again_when_the_server_was_busy(hall):
    ada = await hall.against_bots("dragon-duel")
    await ada.ask("resign", table=ada.table_id)
    ada.expected_errors.append("503")
    busy = {"code": "unavailable", "message": "the node is busy"}
    await ada.page.route("**/frames?*", lambda route: route.fulfill(status=503, json=busy), times=1)
    async with ada.page.expect_response(lambda response: response.status == 503):
        await ada.link("Replay").click()
    await expect(ada.field("Step")).to_be_visible()


async def test_an_overlay_shows_no_hand_and_no_control_even_in_a_players_browser(hall):
    ada = await hall.against_bots("dragon-duel", options={"goal": 5})
    await ada.button("Share").click()
    link = await ada.field("Overlay for streaming software").input_value()
    await ada.screenshots("share")
    await ada.page.goto(link)
    await expect(ada.status).to_contain_text("Ada to move")
    await expect(ada.page.get_by_text(HIDDEN)).to_have_count(0)
    await expect(ada.page.locator("button, a, input")).to_have_count(0)
    await ada.check("overlay")
    await ada.skip()
    await expect(ada.status).not_to_contain_text("to move")

    await ada.page.goto(f"{link}?transparent&theme=dark")
    await expect(ada.table).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    await expect(ada.page.locator("html")).to_have_css("color-scheme", "dark")


async def test_tv_shows_a_player_their_delayed_match_as_anyone_sees_it_to_its_end(start_hall):
    hall = start_hall(tv_linger_ms=600_000)
    ada, bo = await hall.visitor("Ada"), await hall.visitor("Bo")
    table = await hall.seat("dragon-duel", [ada, bo], delay_ms=1000)
    await expect(ada.page.get_by_text(HIDDEN)).to_have_count(1)

    await ada.link("TV").click()
    await ada.link("Dragon Duel").click()
    await expect(ada.status).to_contain_text("Ada to move")
    await expect(ada.page.get_by_text(HIDDEN)).to_have_count(0)
    for control in (ada.table.get_by_role("button"), ada.button("Resign"), ada.button("Send")):
        await expect(control).to_have_count(0)
    await ada.screenshots("tv-own-game")
    await ada.button("Overlay").click()
    link = ada.field("Overlay for streaming software")
    await expect(link).to_have_value(f"{hall.server.url}/tv/dragon-duel/overlay")
    await ada.screenshots("tv-overlay-link")
    await ada.button("Close").click()

    await ada.link("Your game").click()
    await expect(ada.page.get_by_text(HIDDEN)).to_have_count(1)
    await ada.link("TV").click()
    await expect(ada.status).to_contain_text("Ada to move")
    await bo.ask("resign", table=table)
    await bo.page.goto("about:blank")
    await ada.finished()
    await expect(ada.button("Rematch")).to_have_count(0)
