import asyncio
import dataclasses

import pytest

from tests.support.accounts import PASSWORD
from tests.support.smtp import MailServer, link_in, token_of
from wyrmhall.users.inbox import Inbox, NewItem

HALL_URL, ADMIN_TOKEN = "https://hall.example.org", "the operator's own token"


class Post:
    """A hall with a real SMTP server."""

    def __init__(self, hall, smtp):
        self.hall, self.smtp = hall, smtp

    def configure(self, **settings):
        self.hall.settings = dataclasses.replace(self.hall.settings, **settings)

    async def deliver(self, after_ms=0):
        """Let time pass and the stored work be done. Returns the letters that then arrived."""
        before = len(self.smtp.letters)
        await self.hall.advance(after_ms)
        # One tick finds that a digest is due, and the next sends it.
        for _ in range(2):
            await self.hall.tick()
            await self.until(lambda: not any(n.scheduler._draining for n in self.hall.nodes))
        return self.smtp.letters[before:]

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.002)

    async def token(self, after_ms=0):
        (letter,) = await self.deliver(after_ms)
        return token_of(link_in(letter))

    async def registered(self, name="Ada", node=None, **hello):
        wire = await self.hall.dial(node, **hello)
        wire.user = (await wire.ask("register", name=name, password=PASSWORD))["user"]
        return wire

    async def confirmed(self, name="Ada", address="ada@example.org", **hello):
        wire = await self.registered(name, **hello)
        await self.confirm(wire, address)
        return wire

    async def confirm(self, wire, address):
        await wire.ask("set_email", address=address, password=PASSWORD)
        await wire.ask("confirm_email", token=await self.token())

    async def in_inbox(self, change):
        node = self.hall.nodes[0]
        inbox = Inbox(node.clock, node.store, node.events)
        await node.store.write(lambda connection: change(inbox, connection))
        await self.hall.settle()

    async def add_item(self, wire, id, **fields):
        item = NewItem(id=id, **{"kind": "your_turn", "words": f"Item {id}.", "table": id} | fields)
        await self.in_inbox(lambda inbox, connection: inbox.add(connection, wire.user["id"], item))

    async def ban(self, wire):
        await self.as_operator("ban-user", wire)

    async def as_operator(self, action, wire):
        headers, body = {"Authorization": f"Bearer {ADMIN_TOKEN}"}, {"target": wire.user["id"]}
        answer = await self.hall.request("POST", f"/api/admin/{action}", json=body, headers=headers)
        answer.raise_for_status()

    async def stored(self):
        """All rows of mail and of stored work, as text."""
        names = ("mail_addresses", "mail_links", "mail_outbox", "scheduled")
        return await self.hall.nodes[0].store.read(
            lambda c: str([c.exec_driver_sql(f"SELECT * FROM {name}").all() for name in names])
        )


@pytest.fixture
async def post(hall):
    with MailServer() as smtp:
        post = Post(hall, smtp)
        # The clock jumps by days here, which the sockets and the nodes' leases must outlast.
        hall.network.lease_ms = 10**11
        post.configure(smtp=smtp.place, public_url=HALL_URL, admin_token=ADMIN_TOKEN)
        post.configure(ping_ms=10**11, hello_ms=10**11)
        yield post


@pytest.fixture(autouse=True)
def every_line_logged(monkeypatch):
    """A line is otherwise held back if another test has logged one like it."""
    monkeypatch.setattr("wyrmhall.features.mail.outbox.log.filters", [])
