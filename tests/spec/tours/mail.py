import asyncio
from contextlib import contextmanager

from tests.support.smtp import MailServer, token_of
from wyrmhall_client import mail

ADDRESS, PASSWORD, NEW_PASSWORD = "postie@example.org", "correct horse", "battery staple"
RETIRED_TOKEN = "a" * 32
_running = []


@contextmanager
def services():
    with MailServer() as smtp:
        _running[:] = [smtp]
        yield {"smtp": smtp.place}


def token(action):
    return token_of(_running[0].wait_for_link(ADDRESS, action))


def use(server, dial):
    wire = dial()
    wire.ask("hello")
    wire.ask("register", name="Postie", password=PASSWORD)
    wire.ask("set_email", address=ADDRESS, password=PASSWORD)
    wire.ask("check_mail_link", token=token("confirm"))
    wire.ask("confirm_email", token=token("confirm"))
    wire.hear("email_changed")
    wire.ask("set_digest", on=True)
    wire.ask("get_email")
    wire.ask("unsubscribe", token=RETIRED_TOKEN)
    wire.ask("forgot_password", name_or_address=ADDRESS)
    wire.ask("forgot_password", name_or_address="Postie")
    wire = dial()
    fresh = wire.ask("reset_password", token=token("reset"), password=NEW_PASSWORD)
    wire.ask("hello", token=fresh["token"])
    wire.ask("remove_email", password=NEW_PASSWORD)


async def use_the_sdk(connect):
    client = await connect()
    hall = client.address
    await client.account.register("Postie", PASSWORD)
    await client.mail.set_address(ADDRESS, PASSWORD)
    link = await asyncio.to_thread(token, "confirm")
    assert await mail.check_mail_link(hall, link) == await mail.confirm_email(hall, link)
    await client.mail.set_digest(False)
    assert await client.mail.get() == {"address": ADDRESS, "digest": False}
    await mail.unsubscribe(hall, RETIRED_TOKEN)
    await mail.forgot_password(hall, ADDRESS)
    fresh = await mail.reset_password(hall, await asyncio.to_thread(token, "reset"), NEW_PASSWORD)
    client = await connect(token=fresh["token"])
    assert await client.mail.remove_address(NEW_PASSWORD) == {"digest": False}


async def repeat(twice, dial):
    wire = await dial()
    await wire.ask("register", name="Postie", password=PASSWORD)
    await wire.ask("set_email", address=ADDRESS, password=PASSWORD)
    link = await asyncio.to_thread(token, "confirm")
    await twice.same(wire, "check_mail_link", token=link)
    await twice.same(wire, "confirm_email", token=link)
    await twice.same(wire, "set_digest", on=False)
    await twice.same(wire, "get_email")
    await twice.same(wire, "unsubscribe", token=RETIRED_TOKEN)
    await twice.same(wire, "remove_email", password=PASSWORD)
