"""The world, read from its data files and checked."""

from dataclasses import dataclass
from importlib.resources import files
from typing import TypeVar

import msgspec

from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.world.shapes import Land, Place, Rules, Scene, Story
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Site:
    id: str
    place: Place
    story: Story
    neighbours: list[str]
    scenes: dict[str, Scene]
    """Its own, and then those of its land's roads."""


def _read(name: str, kind: type[T]) -> T:
    try:
        return msgspec.toml.decode((files(__package__) / "data" / name).read_bytes(), type=kind)
    except msgspec.DecodeError as fault:
        raise ValueError(f"{name}: {fault}") from None


def _load_sites() -> dict[str, Site]:
    places = _read("map.toml", dict[str, Place])
    roads = _read("roads.toml", dict[Land, dict[str, Scene]])
    sites = {}
    for name, place in places.items():
        story, road = (
            _read(f"sites/{name}.toml", Story),
            roads[place.land],
        )
        if not set(place.paths) <= places.keys():
            raise ValueError(f"map.toml: a path from {name} leads nowhere")
        if story.food not in NUMBERS.foods:
            raise ValueError(f"sites/{name}.toml: {story.food!r} is no food")
        if (story.prize.kind == "artifact") != (story.prize.artifact in ARTIFACTS):
            raise ValueError(f"sites/{name}.toml: its prize names the wrong artifact")
        if story.scenes.keys() & road.keys():
            raise ValueError(f"sites/{name}.toml: a scene has the name of one in roads.toml")
        below = [other for other in places if name in places[other].paths]
        sites[name] = Site(name, place, story, below + place.paths, story.scenes | road)
    return sites


RULES = _read("rules.toml", Rules)
SITES = _load_sites()
FIRST_SITE, *_, LAST_SITE = SITES
SECRET_SITES = [site.id for site in SITES.values() if site.story.prize.kind == "secret"]
