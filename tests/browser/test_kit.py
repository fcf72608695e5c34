"""The kit finds what it is meant to find, and keeps visitors apart."""

import pytest

from tests.browser.kit import Hall

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_reused_profile_keeps_nothing_and_its_errors_fail_the_right_test(
    profiles, web_server, hall
):
    earlier = Hall(profiles, web_server)
    ada = await earlier.visitor("Ada", lan=True, phone=True)
    await ada.page.goto("/healthz")
    async with ada.page.expect_console_message():
        await ada.page.evaluate("localStorage.left = sessionStorage.left = 1; console.error('Oh')")
    with pytest.raises(AssertionError, match="Oh"):
        await earlier.close()

    bob = await hall.visitor(lan=True, phone=True, lessons=True)
    assert bob.page.context is ada.page.context
    await bob.page.goto("/healthz")
    assert await bob.page.evaluate("({...localStorage, ...sessionStorage})") == {}


async def test_the_audit_finds_a_button_without_a_name(hall):
    ada = await hall.visitor()
    await ada.page.goto("/cellar")
    await ada.page.evaluate("document.body.append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="does not have inner text"):
        await ada.check("nameless")
