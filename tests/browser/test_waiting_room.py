"""Making a table, and what happens at it before the deal."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.remote import Remote

pytestmark = pytest.mark.asyncio(loop_scope="session")


def no_seat(visitor):
    return visitor.page.locator("#no-seat")


async def test_a_private_table_is_shared_and_played_on_a_plain_http_origin(hall):
    ada = await hall.visitor("Ada", lan=True)
    await ada.page.goto("/")
    assert await ada.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    await ada.button("New table: Dragon Duel").click()
    await expect(ada.dialog).to_contain_text("about 5 minutes")
    await ada.page.get_by_role("radio", name="Short").check()
    await expect(ada.dialog).to_contain_text("about 3 minutes")
    await ada.page.get_by_text("Game options").click()
    await expect(ada.field("Goal")).to_have_value("8")
    await ada.field("Goal").fill("5")
    await ada.page.get_by_role("checkbox", name="Private").check()
    await ada.check("new-table")
    await ada.button("Create table").click()
    await ada.arrives()

    # A second device has no note of the invite.
    await ada.page.evaluate("localStorage.removeItem('wyrmhall.tables')")
    await ada.page.reload()
    await expect(ada.page.get_by_role("img", name="QR code")).to_be_visible()
    await expect(ada.field("Overlay for streaming software")).to_have_value(re.compile("/overlay$"))
    await ada.check("waiting-room")
    await ada.button("Copy: Link to play").click()
    await ada.field("Message").focus()
    await ada.page.keyboard.press("ControlOrMeta+V")
    await expect(ada.field("Message")).to_have_value(re.compile(f"/t/{ada.table_id}#invite=."))
    link = await ada.field("Message").input_value()

    bob = await hall.visitor(lan=True, phone=True)
    await bob.open(ada.table_id)
    await expect(no_seat(bob)).to_contain_text("This table is private")
    await expect(bob.button("Join this table")).to_be_hidden()
    await bob.screenshots("waiting-room-private")
    await bob.page.goto(f"{link}x")
    await expect(no_seat(bob)).to_contain_text("This invitation does not fit")
    await bob.page.goto(link)
    await bob.field("Your name").fill("Bob")
    await bob.screenshots("waiting-room-guest")
    await bob.button("Sit here: seat 2").tap()
    await expect(ada.page.get_by_role("list", name="Players")).to_contain_text("Bob")
    assert (await ada.state())["public"]["options"] == {"goal": 5}

    await ada.button("End turn").click()
    await bob.button("End turn").tap()
    await ada.button("Resign").click()
    await ada.button("Yes, resign").click()
    await expect(bob.status).to_have_text("You win!")
    await bob.button("The deal checks out").tap()
    await expect(bob.dialog.get_by_text("Yes", exact=True)).to_have_count(3)


@pytest.mark.long
async def test_an_organiser_reserves_seats_removes_a_guest_and_waits_for_ready(hall):
    olga, rex, sam = [await hall.visitor(name) for name in ("Olga", "Rex", "Sam")]
    await rex.ask("register", name="Reserved Rex", password="a long password")
    async with Remote.open(hall.server) as absent:
        await absent.ask("register", name="Absent Al", password="a long password")
    await olga.page.goto("/")
    await olga.button("New table: Hero Realms").click()
    await olga.page.get_by_text("Game options").click()
    await olga.field("Format").select_option("Hydra")
    await olga.button("Create table").click()
    await expect(olga.dialog.get_by_role("alert")).to_contain_text(re.compile("hydra", re.I))
    await olga.page.get_by_role("radio", name="4", exact=True).check()
    await olga.field("Clock").select_option("Custom")
    await olga.field("Seconds a turn").fill("600")
    await olga.page.get_by_text("For streams and events").click()
    await olga.field("Organise without playing").check()
    await olga.field("Start only when everyone is ready").check()
    await olga.field("Reserve seat 2 for").fill("Reserved Rex")
    await olga.field("Reserve seat 3 for").fill("Absent Al")
    await olga.screenshots("new-table-event")
    await olga.button("Create table").click()
    await olga.arrives()
    await expect(olga.page.get_by_text("Reserved for Reserved Rex")).to_be_visible()
    await expect(olga.page.get_by_role("heading", name="Team")).to_have_count(2)

    await sam.open(olga.table_id)
    await expect(sam.page.get_by_role("button", name="Sit here")).to_have_count(2)
    await sam.button("Sit here: seat 1").click()
    await sam.button("Move here: seat 4").click()
    await expect(sam.button("Move here: seat 1")).to_be_visible()
    await olga.check("waiting-room-teams")
    await olga.button("Free the seat: seat 3").click()
    await expect(sam.button("Move here: seat 3")).to_be_visible()
    await olga.button("Remove: Sam").dblclick(delay=100)
    await expect(no_seat(sam)).to_contain_text("The host removed you")
    await expect(sam.page.get_by_role("button", name=re.compile("Sit|Join"))).to_have_count(0)
    await expect(sam.page.get_by_role("alert")).to_contain_text("You no longer have a seat")

    await olga.field("Level of the next bot").select_option("Easy")
    for seat in (1, 3, 4):
        await olga.button(f"Add a bot: seat {seat}").click()
    await expect(olga.button("Add a bot: seat 2")).to_be_visible()
    await rex.open(olga.table_id)
    await rex.button("Join this table").click()
    await expect(olga.status).to_have_text("Waiting until everyone is ready")
    await rex.button("I am ready").click()
    await expect(olga.table).to_be_visible()
    state = await rex.state()
    assert (state["seat"], state["public"]["seats"]["0"]["bot"]) == (1, "easy")
    assert state["public"]["clocks"]["turn_ms"] == 600_000
