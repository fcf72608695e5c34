"""The map and the journal, as a client is shown them. No outcome is here before its choice."""

from collections.abc import Collection

from wyrmhall.features.eyrie.dragons import portrait
from wyrmhall.features.eyrie.goods import listed
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.travels import Trip
from wyrmhall.features.eyrie.world import outcomes
from wyrmhall.features.eyrie.world.atlas import LAST_SITE, RULES, SECRET_SITES, SITES, Site
from wyrmhall.features.eyrie.world.progress import has_prize, open_sites
from wyrmhall.features.eyrie.world.shapes import Choice
from wyrmhall.features.eyrie.world.trips import scene_of, told
from wyrmhall.games.dragon_arena.bestiary import SPECIES
from wyrmhall.games.dragon_arena.teams import Dragon
from wyrmhall_protocol.topics.expeditions import (
    Expedition,
    EyrieJournal,
    EyrieMap,
    JournalPage,
    MapSite,
    PastExpedition,
    SceneChoice,
)


def describe_map(master: Master, shared: Collection[str]) -> EyrieMap:
    travels = master.travels
    own, with_clan = open_sites(travels), open_sites(travels, shared)
    sites = [_site(master, site, is_open=site.id in with_clan) for site in SITES.values()]
    for site in sites:
        if site["id"] in with_clan - own:
            site["shared"] = True
    shown = EyrieMap(sites=sites, rare_egg_within=RULES.eggs.rare_within - travels.since_rare_egg)
    if travels.trip is not None:
        shown["expedition"] = _expedition(master, travels.trip)
    if travels.last_trip is not None:
        shown["last_expedition"] = _past(travels.last_trip)
    return shown


def describe_journal(master: Master) -> EyrieJournal:
    """Pieces and artifacts are in the order in which they were found."""
    travels = master.travels
    holders = {site.story.prize.artifact: site for site in SITES.values()}
    people = [(site, SITES[site].story.person) for site in travels.memories]
    journal = EyrieJournal(
        secrets=[_prize(SITES[site]) for site in travels.secrets],
        pieces=len(SECRET_SITES),
        people=[
            JournalPage(id=site, title=person.name, text=person.about, site=site)
            for site, person in people
        ],
        artifacts=[_prize(holders[artifact]) for artifact in master.artifacts],
    )
    if travels.ended:
        journal["ending"] = _prize(SITES[LAST_SITE])
    return journal


def _site(master: Master, site: Site, *, is_open: bool) -> MapSite:
    place, visits = site.place, master.travels.visits.get(site.id, 0)
    shown = MapSite(
        id=site.id,
        land=place.land,
        x=place.x,
        y=place.y,
        paths=site.neighbours,
        status="visited" if visits else "open" if is_open else "hidden",
        visits=visits,
    )
    if is_open:
        shown["name"], shown["blurb"], shown["wilds"] = place.name, site.story.blurb, place.wilds
        if not has_prize(master, site):
            shown["rumour"] = site.story.prize.rumour
    return shown


def _expedition(master: Master, trip: Trip) -> Expedition:
    site, scene, dragon = SITES[trip.site], scene_of(trip), master.dragon(trip.dragon).fighter()
    choices = {} if trip.table else outcomes.offered(scene, dragon)
    shown = Expedition(
        id=trip.id,
        site=trip.site,
        dragon=trip.dragon,
        scene=trip.at + 1,
        scenes=len(trip.scenes),
        story=trip.story,
        found=listed(trip.found),
        text=told(scene.text, dragon.name),
        choices=[_choice(number, choice, dragon, site) for number, choice in choices.items()],
    )
    if scene.role == "meeting":
        shown["person"] = site.story.person.name
    if scene.wild is not None:
        shown["wild"] = portrait(outcomes.wild_dragon(scene.wild, site))
    if trip.table is not None:
        shown["table"] = trip.table
    return shown


def _choice(number: str, choice: Choice, dragon: Dragon, site: Site) -> SceneChoice:
    shown = SceneChoice(id=number, text=told(choice.text, dragon.name))
    if choice.kind == "fight":
        shown["fight"] = True
    elif choice.kind != "plain":
        chance = outcomes.chance(choice, dragon, site)
        shown["tests"] = SPECIES[choice.needs].name if choice.kind == "species" else choice.needs
        shown["suits"] = chance >= RULES.chance.even
        if choice.kind == "strength":
            shown["chance"] = chance
    return shown


def _past(trip: Trip) -> PastExpedition:
    shown = PastExpedition(
        id=trip.id,
        site=trip.site,
        dragon=trip.dragon,
        story=trip.story,
        found=listed(trip.found),
        opened=trip.opened,
    )
    if trip.won_prize:
        site = SITES[trip.site]
        shown[site.story.prize.kind] = _prize(site)
    return shown


def _prize(site: Site) -> JournalPage:
    prize = site.story.prize
    return JournalPage(
        id=prize.artifact or site.id, title=prize.title, text=prize.text, site=site.id
    )
