"""Two nodes change masters and a hoard at once. SQLite has one writer, so only PostgreSQL races."""

import asyncio
import random
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select

from tests.features.clans.test_races import roster_on
from tests.features.eyrie.kit import counts
from tests.support.rows import Rows
from tests.support.stores import opened
from wyrmhall.features.clans.charter import Charter
from wyrmhall.features.clans.joining import Joining
from wyrmhall.features.eyrie.deed_runner import DeedRunner
from wyrmhall.features.eyrie.feature import EyrieFeature
from wyrmhall.features.eyrie.hoard.closing import Closing
from wyrmhall.features.eyrie.hoard.feature import HoardFeature
from wyrmhall.features.eyrie.schema import hoards
from wyrmhall.features.eyrie.upkeep import Upkeep
from wyrmhall.features.eyrie.world.shared_map import count_shared
from wyrmhall.settings import Settings
from wyrmhall.users.clans import clans
from wyrmhall.users.inbox import Inbox
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.eyrie import Feed, Hatch
from wyrmhall_protocol.topics.hoard import HoardGive, HoardTake

pytestmark = [pytest.mark.services, pytest.mark.parametrize("kind", ["postgresql"])]

EEL = "smoked-eel"
NOBODY = SimpleNamespace(
    broadcast=lambda _: None, send_to_users=lambda *_: None, push=lambda *_: None
)


class EyrieRows(Rows):
    def __init__(self, store):
        super().__init__(store)
        clock = self.clock
        self.deeds = deeds = DeedRunner(Settings(no_rate_limits=True), clock, store, NOBODY, NOBODY)
        hoard = HoardFeature(clock, store, NOBODY, NOBODY, deeds, count_shared)
        self._handlers = {**EyrieFeature(deeds).declare().requests, **hoard.declare().requests}
        closing = Closing(clock, store, Inbox(clock, store, self.events), deeds)
        for handler in Upkeep(clock, deeds, closing).declare().events:
            self.events.subscribe(handler)

    async def attempt(self, user, request):
        """The reply, or `None` for a refusal by the rules."""
        try:
            return await self._handlers[type(request)](SimpleNamespace(me={"id": user}), request)
        except Refusal as refusal:
            if refusal.code != "forbidden":
                raise
            return None


@pytest.fixture
async def pair(empty_url):
    async with opened(empty_url) as one, opened(empty_url) as two:
        yield [EyrieRows(one), EyrieRows(two)]


async def test_one_free_egg_and_six_care_are_spent_once_however_many_tabs_ask(pair):
    await pair[0].add_users("abc")
    for user in "abc":
        hatch = Hatch(0, "flame", "Pip")
        (hatched,) = filter(None, await asyncio.gather(*(n.attempt(user, hatch) for n in pair * 3)))
        dragon = hatched["outcome"]["dragon"]
        resent = await asyncio.gather(
            *(n.attempt(user, Feed(0, dragon, key="k")) for n in pair * 3)
        )
        assert {reply["care"] for reply in resent} == {5}
        fed = await asyncio.gather(*(n.attempt(user, Feed(0, dragon)) for n in pair * 4))
        assert sorted(reply["care"] for reply in fed if reply) == [0, 1, 2, 3, 4]


async def test_goods_are_conserved_while_members_give_take_and_the_clan_closes(pair):
    (one, two), users, chance = pair, "abcd", random.Random(1)
    roster = roster_on(one)
    await one.add_users(users)

    def found(connection):
        Charter(roster).found(connection, user="a", details={"name": "Embers"})
        clan = connection.scalar(select(clans.c.id))
        for user in users[1:]:
            Joining(roster).join(connection, clan=clan, user=user, message="")
        return clan

    def endow(connection):
        for user in users:
            one.deeds.apply(connection, user, lambda deed: deed.master.goods.update({EEL: 20}))

    async def meddle(node):
        for _ in range(3):
            await node.attempt(chance.choice(users), chance.choice([HoardGive, HoardTake])(0, EEL))

    await one.store.write(endow)
    for _ in range(4):
        clan = await one.store.write(found)
        await asyncio.gather(*map(meddle, pair * 2))
        closing = one.store.write(lambda c, clan=clan: Charter(roster).close(c, clan, "a"))
        await asyncio.gather(*map(meddle, pair * 2), closing)
        await one.settle()
        bags = [counts(await two.deeds.eyrie(user)) for user in users]
        assert sum(bag.get(EEL, 0) for bag in bags) == 80
        assert await two.store.fetch_value(select(func.count()).select_from(hoards)) == 0
