"""Two nodes at once on PostgreSQL, where their transactions overlap."""

import asyncio
from email.headerregistry import Address
from functools import partial

import pytest

from tests.support.rows import Rows
from tests.support.smtp import MailServer, link_in, token_of
from tests.support.stores import opened
from wyrmhall.features.mail.letters import Letters
from wyrmhall.features.mail.links import Links
from wyrmhall.features.mail.smtp import Smtp
from wyrmhall.features.mail.smtp_settings import parse_smtp

pytestmark = [pytest.mark.services, pytest.mark.parametrize("kind", ["postgresql"])]

USERS = "abcdefgh"


def links_of(node, server):
    smtp = Smtp(parse_smtp(server.place), Address("", "hall", "example.org"), node.clock)
    return Links(node.clock, node.store, node.timers, smtp, Letters(lambda: "http://example.org"))


def use_up(links, token, connection):
    links.void(connection, links.lock(connection, token, "reset").account.user["id"])


async def test_a_link_is_sent_once_and_used_once(rows, reused_database):
    await rows.add_users(USERS)
    async with opened(reused_database) as other:
        with MailServer() as server:
            nodes = {node: links_of(node, server) for node in (rows, Rows(other, rows.clock))}
            for user in USERS:
                account, address = await rows.directory.by_id(user), f"{user}@example.org"
                add = partial(nodes[rows].add, purpose="reset", account=account, address=address)
                await rows.store.write(partial(add, send=True))
            waiting = await rows.store.read(
                lambda c: c.exec_driver_sql("SELECT id FROM mail_outbox").scalars().all()
            )
            sends = [links.timers[0].run(letter) for links in nodes.values() for letter in waiting]
            await asyncio.gather(*sends)
        assert len(server.letters) == len(USERS)

        for token in (token_of(link_in(letter)) for letter in server.letters):
            uses = [node.store.write(partial(use_up, it, token)) for node, it in nodes.items()]
            answers = await asyncio.gather(*uses, return_exceptions=True)
            assert sorted(getattr(each, "code", "ok") for each in answers) == ["not_found", "ok"]
