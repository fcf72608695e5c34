"""Which sites are open to a master, and which scenes wait for them there."""

from collections.abc import Collection

from wyrmhall.engine import Random
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.travels import Travels
from wyrmhall.features.eyrie.world.atlas import (
    FIRST_SITE,
    LAST_SITE,
    RULES,
    SECRET_SITES,
    SITES,
    Site,
)


def open_sites(travels: Travels, shared: Collection[str] = ()) -> set[str]:
    """Neither a path nor a clan opens the last site. Only the whole secret does."""
    reached = {FIRST_SITE, *travels.visits, *shared}
    reached.update(each for site in travels.visits for each in SITES[site].neighbours)
    if set(SECRET_SITES) <= set(travels.secrets):
        return reached | {LAST_SITE}
    return reached - {LAST_SITE}


def has_prize(master: Master, site: Site) -> bool:
    match site.story.prize.kind:
        case "artifact":
            return site.story.prize.artifact in master.artifacts
        case "secret":
            return site.id in master.travels.secrets
        case "ending":
            return master.travels.ended


def give_prize(master: Master, site: Site) -> None:
    match site.story.prize.kind:
        case "artifact":
            master.artifacts.append(site.story.prize.artifact)
        case "secret":
            master.travels.secrets.append(site.id)
        case "ending":
            master.travels.ended = True


def plan_scenes(master: Master, site: Site, random: Random) -> list[str]:
    """The site's new scenes in their order, and last a prize that was missed.

    Any room that is left goes to incidents, and first to those that they have never met.
    """
    seen = master.travels.seen.get(site.id, [])
    prize = next(name for name, scene in site.scenes.items() if scene.role == "prize")
    missed = [prize] if prize in seen and not has_prize(master, site) else []
    room = RULES.scenes_per_trip - len(missed)
    new = [name for name in site.story.scenes if name not in seen][:room]
    return _incidents(master.travels, site, random, but=new)[: room - len(new)] + new + missed


def _incidents(travels: Travels, site: Site, random: Random, *, but: list[str]) -> list[str]:
    names = [name for name, each in site.scenes.items() if each.role == "incident"]
    random.shuffle(names)
    land = [other.id for other in SITES.values() if other.place.land == site.place.land]
    met = {name for other in land for name in travels.seen.get(other, ())}
    return sorted((name for name in names if name not in but), key=met.__contains__)
