"""A reload, a lost connection and a restart all lead back to the same seat."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from playwright.async_api import expect

from tests.browser.line import Line

pytestmark = pytest.mark.asyncio(loop_scope="session")

DUEL = "dragon-duel"


async def test_a_player_who_comes_back_sees_only_what_they_missed(hall):
    ada, bob = await hall.people(DUEL, "Ada", "Bob")
    async with ada.moving():
        await ada.button("End turn").click()
    hand = await ada.region("Seat 1").inner_text()
    await ada.page.reload()
    await expect(ada.region("Seat 1")).to_have_text(hand, use_inner_text=True)
    await expect(ada.log).to_contain_text("You: drew")
    await expect(ada.region("While you were away")).to_be_hidden()

    await ada.page.goto("about:blank")
    await expect(bob.region("Seat 1")).to_contain_text("away")
    async with bob.moving():
        await bob.button("End turn").click()
    await ada.open(ada.table_id)
    await expect(ada.page.get_by_role("log", name="What you missed")).to_have_text("Bob: drew.")
    await ada.page.reload()
    await expect(ada.page.get_by_role("log", name="What you missed")).to_have_text("Bob: drew.")
    await expect(ada.log).to_contain_text("You: drew.Bob: drew.")
    await expect(bob.region("Seat 1")).not_to_contain_text("away")
    await ada.button("End turn").click()
    await expect(ada.region("While you were away")).to_be_hidden()


async def test_a_lost_connection_shows_a_notice_and_then_what_was_missed(hall):
    ada, bob = await hall.visitor("Ada"), await hall.visitor("Bob")
    line = await Line.to(ada)
    await hall.seat(DUEL, [ada, bob])
    async with ada.moving():
        await ada.button("End turn").click()
    await line.cut()
    await expect(ada.page.get_by_role("alert")).to_contain_text("The connection is lost")
    await ada.check("offline")
    async with bob.moving():
        await bob.button("End turn").click()
    await line.mend()
    await expect(ada.page.get_by_role("log", name="What you missed")).to_have_text("Bob: drew.")
    await expect(ada.page.get_by_role("alert")).to_be_hidden()


async def test_a_move_clicked_while_the_server_is_down_is_played_once_after_its_restart(start_hall):
    hall = start_hall()
    ada, bob = await hall.people(DUEL, "Ada", "Bob", options={"goal": 5})
    overlay = await hall.spectator(ada.table_id, "/overlay")
    for visitor in (ada, bob, overlay):
        visitor.expected_errors += ["WebSocket connection", "net::ERR_"]
    await ada.button("End turn").click()
    await bob.turn()

    hall.server.kill()
    await expect(bob.page.get_by_role("alert")).to_contain_text("The connection is lost")
    await bob.button("End turn").click()
    await asyncio.to_thread(hall.server.start)
    for visitor in (ada, bob):
        await visitor.page.evaluate("dispatchEvent(new Event('online'))")

    await expect(ada.status).to_contain_text("Your turn")
    await expect(overlay.status).to_contain_text("Ada to move")
    await expect(ada.log.get_by_text("Bob: drew.")).to_have_count(1)
    assert (await ada.state())["public"]["board"]["players"]["1"]["hand"] == 6
    await asyncio.gather(ada.skip(), bob.skip(choose=lambda state: state["prompt"]["moves"][0]))
    # Ada was seated behind her page, so it added no entropy.
    await expect(ada.button("The deal is only partly confirmed")).to_be_visible()


@pytest.mark.expect_errors(r"table \w+ is suspended")
@pytest.mark.long
async def test_players_are_told_why_their_match_is_suspended(start_hall):
    hall = start_hall()
    ada, bob = await hall.people("dragonheart", "Ada", "Bob")
    for visitor in (ada, bob):
        visitor.expected_errors += ["WebSocket connection", "net::ERR_"]
    hall.server.kill()
    with closing(sqlite3.connect(hall.server.data / "wyrmhall.sqlite")) as store, store:
        store.execute("UPDATE tables SET rules = 99")
    await asyncio.to_thread(hall.server.start)
    await ada.page.evaluate("dispatchEvent(new Event('online'))")
    await bob.page.reload()

    for visitor in (ada, bob):
        await expect(visitor.page.get_by_role("alert")).to_contain_text("This match is suspended")
    await ada.check("suspended")
    await bob.page.get_by_role("link", name="Wyrmhall").click()
    await expect(bob.page.get_by_role("alert")).to_be_hidden()
