"""The rules of an expedition. Each changes a master in place, and stores nothing."""

from collections.abc import Collection

from wyrmhall.engine import Random
from wyrmhall.features.eyrie.care import spend_care
from wyrmhall.features.eyrie.goods import add_goods, listed
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.travels import Memory, Travels, Trip
from wyrmhall.features.eyrie.world import outcomes
from wyrmhall.features.eyrie.world.atlas import RULES, SITES
from wyrmhall.features.eyrie.world.progress import give_prize, has_prize, open_sites, plan_scenes
from wyrmhall.features.eyrie.world.shapes import Choice, Scene
from wyrmhall.ids import unguessable
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.expeditions import Explore, ExploreChoose, ExploreLeave
from wyrmhall_protocol.topics.eyrie import DeedOutcome


def told(text: str, dragon: str) -> str:
    return text.replace("{dragon}", dragon)


def scene_of(trip: Trip) -> Scene:
    return SITES[trip.site].scenes[trip.scenes[trip.at]]


def set_out(
    master: Master, request: Explore, shared: Collection[str], random: Random
) -> DeedOutcome:
    travels, dragon = master.travels, master.dragon(request.dragon)
    if travels.trip is not None:
        raise Refusal("forbidden", "you are on an expedition already; finish it or turn back")
    if request.site not in SITES:
        raise Refusal("not_found", "there is no such site")
    if request.site not in open_sites(travels, shared):
        raise Refusal("forbidden", "you have not found the way to that site yet")
    spend_care(master)
    scenes = plan_scenes(master, SITES[request.site], random)
    greeting = _greeting(travels, request.site)
    travels.trip = Trip(unguessable(12), request.site, dragon.id, scenes, story=greeting)
    return {"dragon": dragon.id, "story": list(greeting)}


def chosen(master: Master, request: ExploreChoose) -> tuple[Trip, Choice]:
    """What the request asks for, if it may."""
    trip = _current(master, request.expedition)
    if request.scene != trip.at + 1:
        raise Refusal("forbidden", "your expedition is at another scene")
    if trip.table is not None:
        raise Refusal("forbidden", "your dragon is in a fight; finish it or turn back")
    choices = outcomes.offered(scene_of(trip), master.dragon(trip.dragon).fighter())
    if request.choice not in choices:
        raise Refusal("not_found", "this scene has no such choice")
    return trip, choices[request.choice]


def choose(master: Master, request: ExploreChoose, random: Random) -> DeedOutcome:
    """Answer a scene with anything but a fight."""
    trip, choice = chosen(master, request)
    if choice.kind == "fight":
        raise Refusal("forbidden", "that fight is over; choose again")
    won = outcomes.attempt(choice, master.dragon(trip.dragon).fighter(), SITES[trip.site], random)
    return _end_scene(master, trip, choice, won, random)


def begin_fight(master: Master, request: ExploreChoose, table: str) -> DeedOutcome:
    trip, _ = chosen(master, request)
    trip.table, trip.fights = table, trip.fights + 1
    return {"dragon": trip.dragon, "table": table}


def end_fight(master: Master, table: str, won: bool | None, random: Random) -> None:
    """With no result the scene waits again. The end of any other table changes nothing."""
    if (trip := master.travels.trip) is None or trip.table != table:
        return
    trip.table = None
    if won is not None:
        master.wins += won
        fight = next(choice for choice in scene_of(trip).choices if choice.kind == "fight")
        _end_scene(master, trip, fight, won, random)


def turn_back(master: Master, request: ExploreLeave, random: Random) -> DeedOutcome:
    trip = _current(master, request.expedition)
    story, found = _come_home(master, trip, random)
    return DeedOutcome(dragon=trip.dragon, story=story, found=listed(found))


def _current(master: Master, expedition: str) -> Trip:
    if (trip := master.travels.trip) is None or trip.id != expedition:
        raise Refusal("not_found", "that expedition is over")
    return trip


def _greeting(travels: Travels, site: str) -> list[str]:
    if (memory := travels.memories.get(site)) is None:
        return []
    person = SITES[site].story.person
    remembered = person.pleased if memory.pleased else person.rueful
    has_news = travels.ended and site not in travels.told_news
    if has_news:
        travels.told_news.append(site)
    return [told(person.afterwards if has_news else remembered, memory.dragon)]


def _end_scene(
    master: Master, trip: Trip, choice: Choice, won: bool, random: Random
) -> DeedOutcome:
    travels, site, scene = master.travels, SITES[trip.site], scene_of(trip)
    name, was_open = master.dragon(trip.dragon).name, open_sites(travels)
    story = [told(choice.won if won or choice.lost is None else choice.lost, name)]
    found = outcomes.finds(choice, site, won=won)
    _keep(master, trip, [told(scene.text, name), *story], found)
    outcome = DeedOutcome(dragon=trip.dragon)
    if trip.scenes[trip.at] not in (seen := travels.seen.setdefault(site.id, [])):
        seen.append(trip.scenes[trip.at])
    if scene.role == "meeting":
        travels.memories[site.id] = Memory(name, won)
    # A guest who signed in during the trip may have brought the prize with them.
    if scene.role == "prize" and won and not has_prize(master, site):
        give_prize(master, site)
        trip.won_prize = True
        if site.story.prize.kind == "artifact":
            outcome["artifact"] = site.story.prize.artifact
        else:
            outcome["secret"] = site.id
    trip.at += 1
    if trip.at == len(trip.scenes):
        travels.visits[site.id] = travels.visits.get(site.id, 0) + 1
        on_the_way, eggs = _come_home(master, trip, random)
        story, found = story + on_the_way, found | eggs
    if opened := sorted(open_sites(travels) - was_open - {site.id}):
        trip.opened += opened
        outcome["opened"] = opened
    return {**outcome, "story": story, "found": listed(found)}


def _come_home(master: Master, trip: Trip, random: Random) -> tuple[list[str], dict[str, int]]:
    """Every trip counts towards the rare egg, even one that turned back."""
    travels, eggs, name = master.travels, RULES.eggs, master.dragon(trip.dragon).name
    travels.trip, travels.last_trip = None, trip
    travels.since_rare_egg += 1
    if travels.since_rare_egg >= eggs.rare_within or random.chance(eggs.rare_percent):
        travels.since_rare_egg = 0
        story, found = [told(eggs.rare_story, name)], {"rare-egg": 1}
    elif random.chance(eggs.common_percent):
        story, found = [told(eggs.common_story, name)], {f"{SITES[trip.site].story.element}-egg": 1}
    else:
        return [], {}
    _keep(master, trip, story, found)
    return story, found


def _keep(master: Master, trip: Trip, story: list[str], found: dict[str, int]) -> None:
    trip.story += story
    add_goods(trip.found, found)
    add_goods(master.goods, found)
