"""Two nodes change one clan at once. SQLite has one writer, so only PostgreSQL can race."""

import asyncio
import random
from functools import partial
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from tests.support.rows import Rows
from tests.support.stores import opened
from wyrmhall.features.clans.accounts import AccountChanges
from wyrmhall.features.clans.applications import Applications
from wyrmhall.features.clans.charter import Charter
from wyrmhall.features.clans.joining import Joining
from wyrmhall.features.clans.lines import Draft, Lines
from wyrmhall.features.clans.news import News
from wyrmhall.features.clans.offices import Offices
from wyrmhall.features.clans.roster import Roster
from wyrmhall.users.clans import clans, members
from wyrmhall.users.inbox import Inbox
from wyrmhall_protocol.errors import Refusal

USERS = list("abcdefghijkl")


def roster_on(rows):
    cluster = SimpleNamespace(broadcast=lambda _: None, send_to_users=lambda *_: None)
    news = News(cluster, None, Inbox(rows.clock, rows.store, rows.events))
    return Roster(rows.clock, rows.events, news, Applications(rows.clock, news))


async def meddle(rows, chance):
    roster = roster_on(rows)
    joining, offices, lines = (
        Joining(roster),
        Offices(roster),
        Lines(rows.clock, roster.news, False),
    )
    user, other = chance.sample(USERS, 2)
    owners = await rows.store.fetch_rows(select(members).where(members.c.role == "owner"))
    clan, owner = (owners[0].clan, owners[0].user_id) if owners else ("none", user)
    if chance.random() < 0.03:
        return await rows.users.delete(owner, AccountChanges(roster).deleting)
    changes = [
        partial(Charter(roster).found, user=user, details={"name": "Embers"}),
        *[partial(joining.join, clan=clan, user=user, message="")] * 4,
        partial(joining.leave, clan=clan, user=user, successor=None),
        partial(joining.leave, clan=clan, user=owner, successor=other),
        partial(offices.set_role, clan=clan, by=owner, user=other, role="owner"),
        partial(offices.remove, clan=clan, by=owner, user=other),
        partial(lines.add, draft=Draft(clan, owner, "Hello", None)),
    ]
    return await rows.store.write(chance.choice(changes))


@pytest.mark.services
@pytest.mark.parametrize("kind", ["postgresql"])
async def test_a_clan_has_one_owner_one_name_and_a_true_size_whatever_races(empty_url):
    async with opened(empty_url) as one, opened(empty_url) as two:
        nodes, chance, owners = [Rows(one), Rows(two)], random.Random(1), set()
        await nodes[0].add_users(USERS)
        for _ in range(25):
            attempts = (meddle(rows, chance) for rows in nodes * 2)
            for outcome in await asyncio.gather(*attempts, return_exceptions=True):
                if isinstance(outcome, Exception):
                    assert isinstance(outcome, Refusal)
                    assert outcome.code != "unavailable"
            places = await one.fetch_rows(select(members))
            sizes = await one.fetch_column(select(clans.c.size))
            owning = [place.user_id for place in places if place.role == "owner"]
            assert (sizes, len(owning)) == (([len(places)], 1) if places else ([], 0))
            owners.update(owning)
        assert len(owners) > 1
