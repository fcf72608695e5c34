"""A master who explores, in an in-process hall."""

from dataclasses import dataclass

from tests.features.eyrie.kit import change, hatched
from tests.support.wire import Wire
from wyrmhall.features.eyrie.travels import Trip


@dataclass
class Explorer:
    hall: object
    wire: Wire
    dragon: str

    @classmethod
    async def new(cls, hall):
        wire = await hall.dial()
        return cls(hall, wire, await hatched(wire))

    async def map(self):
        return await self.wire.ask("eyrie_map")

    async def sites(self):
        return {site["id"]: site for site in (await self.map())["sites"]}

    async def expedition(self):
        return (await self.map()).get("expedition")

    async def set_out(self, site="nether-luke"):
        await self.wire.ask("explore", site=site, dragon=self.dragon)
        return await self.expedition()

    async def finish(self):
        while expedition := await self.expedition():
            await self.wire.ask("explore_choose", **answer(expedition))

    async def visit(self, site="nether-luke"):
        await self.set_out(site)
        await self.finish()

    async def meet_a_wild_dragon(self, then=("beds", "geese")):
        """Returns the request that starts the fight."""

        def put_on_trip(deed):
            scenes = ["henhouse", *then]
            deed.master.travels.trip = Trip("trip", "nether-luke", self.dragon, scenes)

        await change(self.hall, self.wire, put_on_trip)
        return answer(await self.expedition(), fight=True)

    async def fight(self, **options):
        request = await self.meet_a_wild_dragon(**options)
        table = (await self.wire.ask("explore_choose", **request))["outcome"]["table"]
        await self.wire.ask("watch", table=table)
        return table


def answer(expedition, fight=False):
    choice = next(each for each in expedition["choices"] if each.get("fight", False) == fight)
    return {"expedition": expedition["id"], "scene": expedition["scene"], "choice": choice["id"]}
