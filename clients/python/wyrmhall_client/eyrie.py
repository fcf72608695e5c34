"""`Client.eyrie`. Each deed has a key, so a resend after a lost reply never repeats it."""

import secrets
from collections.abc import Iterable
from typing import cast

import msgspec

from wyrmhall_client.feeds import Feed, Feeds
from wyrmhall_client.link import Link
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics import expeditions, hoard
from wyrmhall_protocol.topics import eyrie as topic
from wyrmhall_protocol.topics.eyrie import EyrieAfter


class Eyrie:
    """A deed returns the whole Eyrie as it is afterwards, with the deed's `outcome`."""

    def __init__(self, link: Link, feeds: Feeds) -> None:
        self._link = link
        self._feeds = feeds

    async def get(self) -> topic.Eyrie:
        return cast(topic.Eyrie, await self._link.request(topic.GetEyrie(0)))

    def changes(self) -> Feed[topic.EyrieChanged]:
        """From now on, each change to your Eyrie. Care that comes with time is not one."""
        return self._feeds.open(["eyrie_changed"])

    async def hatch(self, egg: topic.EggKind, name: str) -> EyrieAfter:
        return await self._deed(topic.Hatch(0, egg, name))

    async def feed(self, dragon: str, food: str | None = None) -> EyrieAfter:
        return await self._deed(topic.Feed(0, dragon, food))

    async def train(
        self, dragon: str, *, health: int = 0, claw: int = 0, breath: int = 0, level: bool = False
    ) -> EyrieAfter:
        """Replace what the dragon's points add. With `level`, its plan for level battles."""
        return await self._deed(topic.Train(0, dragon, health, claw, breath, level))

    async def rename(self, dragon: str, name: str) -> EyrieAfter:
        return await self._deed(topic.NameDragon(0, dragon, name))

    async def favour(self, dragon: str) -> EyrieAfter:
        return await self._deed(topic.FavourDragon(0, dragon))

    async def release(self, dragon: str) -> EyrieAfter:
        return await self._deed(topic.ReleaseDragon(0, dragon))

    async def set_team(self, dragons: Iterable[str], artifact: str | None = None) -> EyrieAfter:
        return await self._deed(topic.SetTeam(0, list(dragons), artifact))

    async def map(self) -> expeditions.EyrieMap:
        return cast(expeditions.EyrieMap, await self._link.request(expeditions.GetMap(0)))

    async def journal(self) -> expeditions.EyrieJournal:
        return cast(expeditions.EyrieJournal, await self._link.request(expeditions.GetJournal(0)))

    async def explore(self, site: str, dragon: str) -> EyrieAfter:
        return await self._deed(expeditions.Explore(0, site, dragon))

    async def choose(self, expedition: expeditions.Expedition, choice: str) -> EyrieAfter:
        """Answer the scene that `map` shows. If that starts a fight, the outcome has its table."""
        request = expeditions.ExploreChoose(0, expedition["id"], expedition["scene"], choice)
        return await self._deed(request)

    async def turn_back(self, expedition: str) -> EyrieAfter:
        return await self._deed(expeditions.ExploreLeave(0, expedition))

    def hoard_changes(self) -> Feed[hoard.HoardChanged]:
        return self._feeds.open(["hoard_changed"])

    async def give(self, goods: str, count: int = 1) -> EyrieAfter:
        return await self._deed(hoard.HoardGive(0, goods, count))

    async def take_from_hoard(self, goods: str, count: int = 1) -> EyrieAfter:
        return await self._deed(hoard.HoardTake(0, goods, count))

    async def hoard(self) -> hoard.Hoard:
        return cast(hoard.Hoard, await self._link.request(hoard.GetHoard(0)))

    async def _deed(self, request: Request) -> EyrieAfter:
        keyed = msgspec.structs.replace(request, key=secrets.token_hex(16))
        return cast(EyrieAfter, await self._link.request(keyed))
