"""A master who explores, in an in-process hall."""

from dataclasses import dataclass

from tests.support.wire import Wire
from wyrmhall.app.eyrie import upkeep
from wyrmhall.features.eyrie.travels import Trip


@dataclass
class Explorer:
    hall: object
    wire: Wire
    dragon: str

    @classmethod
    async def new(cls, hall, wire=None, name="Pip"):
        wire = wire or await hall.dial()
        hatched = await wire.ask("hatch", egg="flame", name=name)
        return cls(hall, wire, hatched["outcome"]["dragon"])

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

    async def change(self, change):
        """Change the stored master."""
        node, user = self.hall.nodes[0], self.wire.user["id"]
        deeds = upkeep(node).deeds
        await node.store.write(lambda c: deeds.apply(c, user, lambda deed: change(deed.master)))

    async def meet_a_wild_dragon(self, then=("beds", "geese")):
        """Returns the request that starts the fight."""

        def put_on_trip(master):
            master.travels.trip = Trip("trip", "nether-luke", self.dragon, ["henhouse", *then])

        await self.change(put_on_trip)
        return answer(await self.expedition(), fight=True)

    async def fight(self, **options):
        request = await self.meet_a_wild_dragon(**options)
        table = (await self.wire.ask("explore_choose", **request))["outcome"]["table"]
        await self.wire.ask("watch", table=table)
        return table


def answer(expedition, fight=False):
    choice = next(each for each in expedition["choices"] if each.get("fight", False) == fight)
    return {"expedition": expedition["id"], "scene": expedition["scene"], "choice": choice["id"]}
