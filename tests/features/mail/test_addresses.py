"""Setting, confirming and removing an address."""

import pytest

from tests.features.mail.conftest import HALL_URL
from tests.support.accounts import PASSWORD
from tests.support.smtp import link_in
from wyrmhall.features.mail import limits
from wyrmhall.features.mail.addresses import parse_address
from wyrmhall_protocol.fields import DAY_MS

ADA = "ada@example.org"


@pytest.mark.parametrize(
    "pasted",
    [
        " Ada@Example.ORG\n",
        '"Lovelace, Ada" <ada@example.org>,',
        "ada@example.org <mailto:ada@example.org>",
        "MAILTO:ada%40example.org?subject=Hello",
        "\u202aada\uff20example.org\u202c\u00a0",
        "<ada@example.org>.",
    ],
)
def test_a_pasted_address_is_the_clean_one(pasted):
    assert parse_address(pasted) == ADA


def test_an_address_keeps_what_makes_it_another():
    assert parse_address("O\u2019Neil+a--b@Straße.example") == "o'neil+a--b@xn--strae-oqa.example"


@pytest.mark.parametrize(
    "typed",
    [
        *("ada", "ada@", "@example.org", "ada@localhost", "ada@[127.0.0.1]", "ada@127.0.0.1"),
        *("a b@example.org", "a..b@example.org", "ada@example..org", "zoë@example.org"),
        *(f"{ADA}, bo@example.org", f"{ADA}, Bo <bo@example.org>", f"{ADA}\r\nBcc: bo@example.org"),
        *("=?utf-8?q?bo?=@example.org", "bo%example.net@example.org", f"{'a' * 65}@example.org"),
    ],
)
def test_anything_but_one_address_is_refused(typed):
    assert parse_address(typed) is None


async def test_without_smtp_nothing_is_offered(hall):
    wire = await hall.dial()
    assert "mail" not in wire.welcome["server"]["features"]
    refusal = await wire.refusal("set_email", address=ADA, password=PASSWORD)
    assert (refusal.code, "--smtp" in refusal.message) == ("forbidden", True)
    assert (await hall.request("POST", f"/mail/unsubscribe?token={32 * 'a'}")).status_code == 403


async def test_an_address_counts_once_its_link_is_used_on_any_node(post, hall):
    ada = await post.registered()
    assert "mail" in ada.welcome["server"]["features"]
    pending = {"pending": ADA, "digest": False}
    assert await ada.ask("set_email", address=f"Ada <{ADA.upper()}>", password=PASSWORD) == pending
    (letter,) = await post.deliver()
    page, _, token = link_in(letter).partition("#")
    assert (letter.recipients, page) == ([ADA], f"{HALL_URL}/mail/confirm")
    assert token not in await post.stored()

    await post.add_item(ada, "t1")
    await ada.ask("forgot_password", name_or_address="Ada")
    await ada.ask("check_mail_link", token=token)
    assert await post.deliver(DAY_MS // 2) == []
    assert await ada.ask("get_email") == pending
    assert (await ada.refusal("set_digest", on=True)).code == "forbidden"
    assert (await ada.refusal("reset_password", token=token, password="x" * 9)).code == "not_found"

    phone = await hall.dial(await hall.start(), hello=False)
    ada.received.clear()
    assert await phone.ask("confirm_email", token=f"{token}>") == {"user": ada.user, "address": ADA}
    await ada.push("email_changed")
    assert await ada.ask("get_email") == {"address": ADA, "digest": True}


async def test_only_a_person_who_gives_their_password_can_change_it(post, hall):
    ada, guest = await post.confirmed(), await hall.dial()
    bot = await hall.dial(token=(await ada.ask("bot_token", name="Adabot"))["token"])
    for wire, password in ((ada, "a wrong one"), (guest, PASSWORD), (bot, PASSWORD)):
        refusal = await wire.refusal("set_email", address="bo@example.org", password=password)
        assert refusal.code == (await wire.refusal("remove_email", password=password)).code
        assert refusal.code == "forbidden"


async def test_the_old_address_stays_until_the_new_one_is_confirmed(post):
    ada = await post.confirmed()
    await ada.ask("set_email", address="typo@example.org", password=PASSWORD)
    mistyped = await post.token()
    state = await ada.ask("set_email", address="new@example.org", password=PASSWORD)
    assert state == {"address": ADA, "pending": "new@example.org", "digest": True}
    first = await post.token()
    await ada.ask("set_email", address="new@example.org", password=PASSWORD)
    await post.token()
    assert (await ada.refusal("confirm_email", token=mistyped)).code == "not_found"
    await ada.ask("confirm_email", token=first)
    assert await ada.ask("get_email") == {"address": "new@example.org", "digest": True}


@pytest.mark.parametrize("change", ["replaced", "removed"])
async def test_the_old_address_is_told_once_whatever_a_thief_does_next(post, change):
    ada = await post.confirmed()
    await ada.ask("set_email", address="thief@example.org", password=PASSWORD)
    token = await post.token()
    post.smtp.data_answer = "451 Try again"
    if change == "replaced":
        for _ in range(2):
            await ada.ask("confirm_email", token=token)
    else:
        await ada.ask("remove_email", password=PASSWORD)
    await ada.ask("change_password", password=PASSWORD, new_password="battery staple")
    await post.deliver()
    post.smtp.data_answer = "250 OK"
    (letter,) = await post.deliver(DAY_MS)
    assert letter.recipients == [ADA]
    assert 'no longer the e-mail address of "Ada"' in letter.get_content()
    assert ADA not in await post.stored()


@pytest.mark.parametrize("cause", ["time", "new password", "removal", "deletion"])
async def test_a_pending_address_lapses_and_is_not_kept(post, hall, cause):
    ada, stranger = await post.registered(), await hall.dial(hello=False)
    await ada.ask("set_email", address=ADA, password=PASSWORD)
    token = await post.token()
    if cause == "time":
        await hall.advance(DAY_MS)
    elif cause == "new password":
        await ada.ask("change_password", password=PASSWORD, new_password="battery staple")
    else:
        await ada.ask("remove_email" if cause == "removal" else "delete_account", password=PASSWORD)
    assert (await stranger.refusal("confirm_email", token=token)).code == "not_found"
    await post.deliver(DAY_MS)
    assert ADA not in await post.stored()


async def test_a_mailbox_cannot_be_flooded_and_no_answer_shows_its_use(post):
    await post.confirmed()
    for number in range(limits.CONFIRMATIONS_TO_MAILBOX + 1):
        pest, address = await post.registered(f"Pest {number}"), f"a.da+{number}@example.org"
        state = await pest.ask("set_email", address=address, password=PASSWORD)
        assert state == {"pending": address, "digest": False}
    await post.deliver()
    assert len(post.smtp.letters) == limits.CONFIRMATIONS_TO_MAILBOX
    for _ in range(limits.ASKED_FOR_ONE_ADDRESS - 1):
        await pest.ask("set_email", address=ADA, password=PASSWORD)
    assert (await pest.refusal("set_email", address=ADA, password=PASSWORD)).code == "rate_limited"


async def test_the_address_is_in_the_download_without_secrets_and_goes_with_the_account(post, hall):
    ada = await post.confirmed()
    await ada.ask("set_email", address="new@example.org", password=PASSWORD)
    answer = await hall.get("/api/account/data", headers={"Authorization": f"Bearer {ada.token}"})
    records = answer.json()["account"]["records"]
    (address,), (link,) = records["mail_addresses"], records["mail_links"]
    assert (address["address"], link["address"]) == (ADA, "new@example.org")
    assert not {"unsubscribe_token", "hash", "password_salt"} & {*address, *link}
    assert "@" not in (await hall.get("/api/users/Ada")).text
    await ada.ask("delete_account", password=PASSWORD)
    assert await post.deliver() == []
    assert "@" not in await post.stored()
