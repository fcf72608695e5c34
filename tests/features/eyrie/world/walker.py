"""A simulated master, who walks the whole map by the real rules and never fights."""

from wyrmhall.engine.randomness import FastRandom
from wyrmhall.features.eyrie import care, growing, hatching
from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.world import trips
from wyrmhall.features.eyrie.world.documents import describe_map
from wyrmhall_protocol.fields import DAY_MS
from wyrmhall_protocol.topics.expeditions import Explore, ExploreChoose
from wyrmhall_protocol.topics.eyrie import Feed, Hatch


class _NoClans:
    """A store in which nobody is in a clan."""

    def execute(self, _query):
        return self

    def first(self):
        return None


class Walker:
    """It plays once a day, and decides only by what a client is shown."""

    def __init__(self, seed, egg="flame"):
        self.master, self.random = Master(), FastRandom(seed)
        self.deed = Deed("walker", self.master, 0, self.random, _NoClans())
        self.dragon = hatching.hatch(self.deed, Hatch(0, egg, "Pip"))["dragon"]
        self.trips = 0
        self.days_with_news = 0
        self.arrivals = {}
        """The first dragon as it was on first setting out for each site."""

    def walk(self):
        """Returns the days that it took to leave no site unvisited and no rumour standing."""
        for day in range(1, 100):
            before = self._discoveries()
            self._care_for_dragons()
            while self.master.care and (site := self._next_site()):
                self.explore(site)
            self.days_with_news += self._discoveries() > before
            if self._next_site() is None:
                return day
            care.accrue(self.master, day * DAY_MS)
        raise AssertionError("the walk does not end")

    def explore(self, site):
        trips.set_out(self.master, Explore(0, site, self.dragon), (), self.random)
        self.trips += 1
        self.arrivals.setdefault(site, self.master.dragon(self.dragon).fighter())
        while expedition := describe_map(self.master, ()).get("expedition"):
            peaceful = [each for each in expedition["choices"] if "fight" not in each]
            best = max(peaceful, key=lambda each: each.get("chance", 100 * each.get("suits", True)))
            request = ExploreChoose(0, expedition["id"], expedition["scene"], best["id"])
            trips.choose(self.master, request, self.random)

    def _care_for_dragons(self):
        """Half of a day's care: a hatching if it holds an egg, or else meals, the eldest first."""
        master = self.master
        if eggs := [goods for goods in master.goods if goods.endswith("-egg")]:
            hatching.hatch(self.deed, Hatch(0, eggs[0].removesuffix("-egg"), "Pip"))
            return
        for _ in range(NUMBERS.care.per_day // 2):
            if young := [dragon for dragon in master.dragons if dragon.age != "adult"]:
                food = next((goods for goods in master.goods if goods in NUMBERS.foods), None)
                growing.feed(self.deed, Feed(0, young[0].id, food))

    def _next_site(self):
        """The least visited of those that have a rumour, and of those the nearest to home."""
        wanted = [site for site in describe_map(self.master, ())["sites"] if "rumour" in site]
        return min(wanted, key=lambda site: (site["visits"], -site["y"]))["id"] if wanted else None

    def _discoveries(self):
        travels = self.master.travels
        return len(travels.visits) + len(travels.secrets) + len(self.master.artifacts)
