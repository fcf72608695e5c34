"""Guests, registered players, their devices, ratings and bots."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.remote import Remote
from wyrmhall.features.ratings.fairness import LEAVER_MOVES
from wyrmhall_protocol.errors import Refusal

pytestmark = pytest.mark.asyncio(loop_scope="session")

PASSWORD = "a long password"


async def submit(visitor, region, button, **fields):
    form = visitor.region(region)
    for label, text in fields.items():
        await form.get_by_label(label.replace("_", " "), exact=True).fill(text)
    await form.get_by_role("button", name=button, exact=True).click()
    return form


def account(visitor):
    return visitor.page.get_by_role("link", name="Account:")


async def test_a_guest_registers_signs_in_elsewhere_changes_the_password_and_leaves(hall):
    desk, phone = await hall.visitor("Visitor"), await hall.visitor()
    await desk.page.goto("/")
    await account(desk).click()
    await submit(desk, "Play as a guest", "Change name", Your_name="Åsa")
    await expect(account(desk)).to_contain_text("Åsa")
    await desk.check("account-guest")
    await submit(desk, "Register", "Register", Name="Åsa Drake", Password=PASSWORD)
    await expect(account(desk)).to_have_text("Åsa Drake")

    await phone.page.goto("/account")
    form = await submit(phone, "Sign in", "Sign in", Name="Åsa Drake", Password="not this one")
    await expect(form.get_by_role("alert")).to_contain_text("password")
    await submit(phone, "Sign in", "Sign in", Password=PASSWORD)
    await expect(account(phone)).to_have_text("Åsa Drake")

    form = await submit(desk, "Your bots", "Make a token", **{"The bot\u2019s name": "Åsa Bot"})
    token = await form.get_by_label("Token of Åsa Bot").first.input_value()
    async with Remote.open(hall.server, token=token) as bot:
        assert bot.welcome["user"]["bot_account"]
    await desk.check("account")
    await desk.button("Revoke Åsa Bot").click()
    await expect(desk.button("Revoke Åsa Bot")).to_be_hidden()
    with pytest.raises(Refusal, match="unauthorized"):
        async with Remote.open(hall.server, token=token):
            pass

    fields = {"Current_password": PASSWORD, "New_password": "another password"}
    await submit(desk, "Password", "Change password", **fields)
    await expect(phone.page.get_by_role("heading", name="You are signed out")).to_be_visible()

    await desk.button("Delete account").click()
    await desk.dialog.get_by_label("Password").fill("another password")
    await desk.button("Delete it for good").click()
    await expect(account(desk)).to_contain_text("Sign in")
    assert (await desk.page.request.get("/api/users/Åsa Drake")).status == 404


async def test_signing_out_ends_one_session_or_all_of_them(hall):
    desk = await hall.visitor("Visitor")
    await desk.ask("register", name="Una Leaving", password=PASSWORD)
    phone, tablet = await hall.visitor(), await hall.visitor()
    for device in (phone, tablet):
        await device.page.goto("/account")
        await submit(device, "Sign in", "Sign in", Name="Una Leaving", Password=PASSWORD)
        await expect(account(device)).to_have_text("Una Leaving")

    await desk.page.goto("/account")
    await desk.button("Sign out").click()
    await expect(account(desk)).to_contain_text("Sign in")
    with pytest.raises(Refusal, match="unauthorized"):
        await desk.ask("ping")

    await phone.page.goto("/account")
    await phone.button("Sign out everywhere").click()
    await expect(account(phone)).to_contain_text("Sign in")
    await expect(tablet.page.get_by_role("heading", name="You are signed out")).to_be_visible()


async def test_a_code_carries_a_guest_and_their_seat_to_another_device(hall):
    desk = await hall.against_bots("dragon-duel", private=True)
    await account(desk).click()
    await desk.button("Get a code").click()
    code = await desk.page.get_by_role("textbox", name="Your code").input_value()
    phone = await hall.visitor(phone=True)
    await phone.page.goto("/account")
    await submit(phone, "Another device", "Use the code", Code_from_your_other_device=code)
    await phone.region("Your games").get_by_role("link").tap()
    await expect(phone.status).to_contain_text("Your turn")


async def test_a_rated_game_has_no_hints_and_reaches_the_leaderboard_and_history(hall):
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
    await expect(ida.button("Hint").or_(ida.button("Pause"))).to_have_count(0)
    await ida.button("End turn").click()
    await expect(ida.status).to_contain_text("Waiting for Max Rated")
    for _ in range(LEAVER_MOVES):
        for visitor in (max_, ida):
            async with visitor.remote() as remote:
                prompt = (await remote.turn(ida.table_id))["prompt"]
                await remote.ask("move", table=ida.table_id, n=prompt["n"], move=prompt["moves"][0])
    await max_.ask("resign", table=ida.table_id)
    await ida.finished()

    # Ratings are applied just after the result is stored.
    while not (await (await ida.page.request.get("/api/users/Ida Rated")).json())["ratings"]:
        await ida.ask("ping")
    await ida.link("Leaderboards").click()
    await ida.link("Dragon Duel").click()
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


async def test_a_token_that_the_server_does_not_know_gives_way_to_a_new_guest(hall):
    ada = await hall.visitor("Ada")
    async with ada.remote() as remote:
        await remote.ask("logout")
    await ada.page.goto("/account")
    await ada.page.get_by_role("radio", name="Dark").check()
    await expect(account(ada)).not_to_contain_text("Ada")
    await ada.page.reload()
    await expect(ada.page.locator("html")).to_have_css("color-scheme", "dark")


async def test_an_invite_only_hall_asks_for_its_pass_code_once(start_hall):
    hall = start_hall(pass_code="open sesame")
    ada = await hall.visitor()
    await ada.page.goto("/")
    form = await submit(ada, "First visit", "Enter", Pass_code="open barley", Your_name="Ada")
    await expect(form.get_by_role("alert")).to_have_text("That is not the pass code.")
    await ada.check("invitation")
    await submit(ada, "First visit", "Enter", Pass_code="open sesame")
    await expect(account(ada)).to_contain_text("Ada")
    await ada.page.reload()
    await expect(ada.button("Play a bot: Dragonheart")).to_be_visible()
