"""An address is confirmed, and a forgotten password is reset, in an invite-only hall."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.support.accounts import PASSWORD
from tests.support.smtp import MailServer

pytestmark = pytest.mark.asyncio(loop_scope="session")

ADDRESS, CODE = "ada.lovelace.countess.of.engines@analytical.example.org", "open sesame"


@pytest.fixture
def smtp():
    with MailServer() as server:
        yield server


async def test_an_address_is_confirmed_and_then_resets_the_password(smtp, start_hall):
    hall = start_hall(smtp=smtp.place, pass_code=CODE)
    ada, phone = await hall.visitor(), await hall.visitor(phone=True)
    await ada.page.goto(f"{hall.server.url}/account")
    await ada.field("Pass code").fill(CODE)
    await ada.button("Enter").click()
    await ada.region("Register").get_by_label("Name").fill("Ada")
    await ada.region("Register").get_by_label("Password").fill(PASSWORD)
    await ada.button("Register").click()
    await ada.field("E-mail address").fill(f"Ada <{ADDRESS.upper()}>")
    await ada.field("Your password").fill(PASSWORD)
    await ada.button("Send a link to confirm it").click()

    await phone.page.goto(await asyncio.to_thread(smtp.wait_for_link, ADDRESS, "confirm"))
    await expect(phone.button("Confirm")).to_be_visible()
    await expect(ada.region("E-mail")).to_contain_text(f"on its way to {ADDRESS}")
    await phone.button("Confirm").click()
    await expect(ada.page.get_by_label("Send me a digest")).to_be_checked()
    await ada.check("mail-settings")

    await phone.link("Go to the hall").click()
    await phone.button("Forgot your password?").click()
    await phone.field("Name or e-mail address").fill("ada")
    await phone.button("Send me a link").click()
    await phone.page.goto(await asyncio.to_thread(smtp.wait_for_link, ADDRESS, "reset"))
    await phone.field("New password").fill("battery staple")
    await phone.check("mail-reset")
    await phone.button("Set the password").click()
    await phone.link("Go to the hall").click()
    await expect(phone.page.get_by_role("link", name="Account: Ada")).to_be_visible()
    await expect(ada.page.get_by_role("heading", name="You are signed out")).to_be_visible()
