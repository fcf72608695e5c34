"""Guests, registered players, their devices, ratings and bots."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.remote import Remote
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
    await expect(desk.page.get_by_role("alert")).to_contain_text("You are registered as")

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


@pytest.mark.long
async def test_signing_out_ends_one_session_or_all_of_them(hall):
    desk = await hall.visitor("Visitor")
    await desk.ask("register", name="Una Leaving", password=PASSWORD)
    phone, tablet = await hall.visitor(), await hall.visitor()
    for device in (phone, tablet):
        await device.page.goto("/account")
        await submit(device, "Sign in", "Sign in", Name="Una Leaving", Password=PASSWORD)
        await expect(account(device)).to_have_text("Una Leaving")

    await desk.page.goto("/tournaments/new")
    await desk.field("Name").fill("A secret cup")
    await account(desk).click()
    assert "A secret cup" in await desk.page.evaluate("JSON.stringify(localStorage)")
    await desk.button("Sign out").click()
    await expect(account(desk)).to_contain_text("Sign in")
    assert "A secret cup" not in await desk.page.evaluate("JSON.stringify(localStorage)")
    with pytest.raises(Refusal, match="unauthorized"):
        await desk.ask("ping")

    await phone.page.goto("/account")
    await phone.button("Sign out everywhere").click()
    await expect(account(phone)).to_contain_text("Sign in")
    await expect(tablet.page.get_by_role("heading", name="You are signed out")).to_be_visible()


async def test_a_code_joins_two_guests_and_a_password_brings_their_games_to_the_account(hall):
    desk = await hall.against_bots("dragon-duel", private=True)
    await account(desk).click()
    await desk.button("Get a code").click()
    code = await desk.page.get_by_role("textbox", name="Your code").input_value()
    phone = await hall.against_bots("dragon-duel", phone=True)
    await phone.ask("resign", table=phone.table_id)
    await phone.page.goto("/account")
    await submit(phone, "Another device", "Use the code", Code_from_your_other_device=code)
    await expect(phone.dialog).to_contain_text("1 finished game joined your history")
    await phone.button("Continue").tap()
    await expect(phone.region("Your games").get_by_role("link")).to_be_visible()

    async with Remote.open(hall.server) as owner:
        await owner.ask("register", name="Cara Carried", password=PASSWORD)
        shared = (await owner.ask("create", game="dragonheart", seats=2))["table"]
    await desk.ask("join", table=shared)
    await phone.page.goto("/account")
    await expect(phone.region("Sign in")).to_contain_text("Your 2 unfinished games")
    await phone.screenshots("sign-in")
    await submit(phone, "Sign in", "Sign in", Name="Cara Carried", Password=PASSWORD)
    await expect(phone.dialog).to_contain_text("1 unfinished game came with you")
    await expect(phone.dialog).to_contain_text(re.compile("the guest.s is given up.*Dragonheart"))
    await phone.check("carried")
    await phone.dialog.get_by_role("link", name="Dragon Duel").tap()
    await expect(phone.status).to_contain_text("Your turn")
    await expect(phone.dialog).to_be_hidden()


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
