"""How a dragon fares at a choice."""

from statistics import median_low
from zlib import crc32

from wyrmhall.engine import Random
from wyrmhall.features.eyrie.world.atlas import RULES, Site
from wyrmhall.features.eyrie.world.shapes import Choice, Scene, Wild
from wyrmhall.games.dragon_arena.bestiary import SPECIES
from wyrmhall.games.dragon_arena.teams import PRICES, Dragon, strength_of


def offered(scene: Scene, dragon: Dragon) -> dict[str, Choice]:
    """The choices that this dragon has, by id."""
    return {
        str(number): choice
        for number, choice in enumerate(scene.choices, 1)
        if choice.kind != "species" or choice.needs == dragon.species
    }


def chance(choice: Choice, dragon: Dragon, site: Site) -> int:
    """Of winning anything but a fight, in percent."""
    if choice.kind == "element":
        return 100 if SPECIES[dragon.species].element == choice.needs else 0
    if choice.kind != "strength":
        return 100

    def strength(of: Dragon) -> int:
        return int(getattr(strength_of(of, level=False), choice.needs))

    usual = median_low(strength(Dragon(species, age=site.place.wilds)) for species in SPECIES)
    points: int = (strength(dragon) - usual) * getattr(PRICES, choice.needs)
    odds = RULES.chance
    return max(odds.least, min(odds.most, odds.even + points * odds.per_point))


def attempt(choice: Choice, dragon: Dragon, site: Site, random: Random) -> bool:
    return random.chance(chance(choice, dragon, site))


def finds(choice: Choice, site: Site, *, won: bool) -> dict[str, int]:
    if not won and choice.kind != "element":
        return {}
    find = RULES.finds[choice.kind if won else "wrong_element"]
    goods = {f"{site.story.element}-shard": find.shards, site.story.food: find.food}
    return {name: count for name, count in goods.items() if count}


def wild_dragon(wild: Wild, site: Site) -> Dragon:
    """It is untrained, and looks the same to everyone who meets it."""
    return Dragon(wild.species, wild.name, crc32(wild.name.encode()) // 2, site.place.wilds)
