"""The pure rules of an expedition."""

import msgspec
import pytest

from tests.features.eyrie.world.walker import Walker
from wyrmhall.engine.randomness import FastRandom
from wyrmhall.features.eyrie.merging import merge_travels
from wyrmhall.features.eyrie.travels import Memory, Travels, Trip
from wyrmhall.features.eyrie.world import outcomes, trips
from wyrmhall.features.eyrie.world.atlas import LAST_SITE, SECRET_SITES, SITES
from wyrmhall.features.eyrie.world.documents import describe_map
from wyrmhall.features.eyrie.world.progress import open_sites
from wyrmhall.games.dragon_arena.teams import Dragon, Strength
from wyrmhall_protocol.topics.expeditions import Explore, ExploreChoose, ExploreLeave

HOME = "nether-luke"


class Unlucky(FastRandom):
    def chance(self, percent):
        return percent >= 100


@pytest.fixture
def walker():
    walker = Walker(0)
    walker.master.care, walker.random = 80, Unlucky(0)
    return walker


def set_out(walker):
    trips.set_out(walker.master, Explore(0, HOME, walker.dragon), (), walker.random)
    return walker.master.travels.trip


def test_a_second_visit_is_new_but_for_a_missed_prize_which_comes_back_until_it_is_won(walker):
    travels = walker.master.travels
    walker.explore(HOME)
    first = travels.last_trip.scenes
    walker.explore(HOME)
    assert set(first) & set(travels.last_trip.scenes) == {"statue"}
    walker.random = FastRandom(0)
    while not travels.secrets:
        walker.explore(HOME)
        assert travels.last_trip.scenes[-1] == "statue"
    for _ in range(10):
        walker.explore(HOME)
        assert len(set(travels.last_trip.scenes) - {"statue", "pageant"}) == 3


def test_the_unluckiest_master_finds_a_rare_egg_on_every_tenth_trip_even_turning_back(walker):
    for number in range(1, 31):
        assert describe_map(walker.master, ())["rare_egg_within"] == 10 - (number - 1) % 10
        if number % 4:
            walker.explore(HOME)
        else:
            trips.turn_back(walker.master, ExploreLeave(0, set_out(walker).id), walker.random)
        assert walker.master.goods.get("rare-egg", 0) == number // 10


def test_a_person_remembers_the_dragon_that_they_met_and_tells_their_news_once(walker):
    walker.explore(HOME)
    walker.master.dragons[0].name, walker.master.travels.ended = "Other", True
    greetings = []
    for _ in range(2):
        walker.explore(HOME)
        greetings.append(walker.master.travels.last_trip.story[0])
    assert "rewritten the pageant" in greetings[0]
    assert "No hard feelings towards Pip" in greetings[1]


def test_no_outcome_is_shown_before_its_choice(walker):
    walker.master.dragons[0].name = "{dragon}"
    trip = set_out(walker)
    while walker.master.travels.trip:
        shown = msgspec.json.encode(describe_map(walker.master, ())).decode()
        for choice in trips.scene_of(trip).choices:
            assert choice.won not in shown
            assert choice.lost is None or choice.lost not in shown
        assert SITES[HOME].story.prize.title not in shown
        trips.choose(walker.master, ExploreChoose(0, trip.id, trip.at + 1, "1"), walker.random)


def test_growth_and_training_improve_a_chance_and_a_harder_site_worsens_it():
    climb = SITES[HOME].scenes["statue"].choices[0]
    young, drake = Dragon("ashback", age="hatchling"), Dragon("ashback", age="drake")
    trained = Dragon("ashback", age="drake", training=Strength(claw=1))
    hills = SITES["chalk-end"]
    assert outcomes.chance(climb, drake, hills) < outcomes.chance(climb, trained, hills)
    assert outcomes.chance(climb, young, SITES["salt-door"]) < outcomes.chance(
        climb, young, SITES[HOME]
    )


def test_only_the_whole_secret_opens_the_last_site():
    travels = Travels(visits=dict.fromkeys(SITES.keys() - {LAST_SITE}, 1), secrets=SECRET_SITES[1:])
    assert LAST_SITE not in open_sites(travels, shared=SITES)
    travels.secrets.append(SECRET_SITES[0])
    assert LAST_SITE in open_sites(travels)


def test_merging_keeps_all_that_either_has_seen():
    trip = Trip("trip", HOME, "dragon", ["geese"])
    heir = Travels({"a": 1}, ["a"], seen={"a": ["x"]}, memories={"a": Memory("Pip", True)})
    guest = Travels({"a": 2, "b": 1}, ["b", "a"], True, {"a": ["y"]}, since_rare_egg=7, trip=trip)
    assert merge_travels(heir, guest) == Travels(
        {"a": 3, "b": 1}, ["a", "b"], True, {"a": ["x", "y"]}, heir.memories, [], 7, trip
    )
