"""Eggs: their odds, their price, and the dragon that comes out."""

from typing import NamedTuple

from wyrmhall.features.eyrie.care import spend_care
from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.dragons import OwnDragon
from wyrmhall.features.eyrie.goods import GOODS, remove_goods
from wyrmhall.features.eyrie.keeping import welcome
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.games.dragon_arena.bestiary import SPECIES
from wyrmhall.ids import unguessable
from wyrmhall.users.names import clean_name
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.eyrie import DeedOutcome, EggKind, EggOdds, EggOffer, Hatch

_LOOKS = 2**31


class _Price(NamedTuple):
    care: int = 0
    eggs: int = 0
    shards: int = 0


def hatch(deed: Deed, request: Hatch) -> DeedOutcome:
    master, egg, name = deed.master, request.egg, clean_name(request.name)
    if obstacle := _obstacle(master, egg):
        raise obstacle
    price = _price(master, egg)
    spend_care(master, price.care)
    if price.eggs:
        remove_goods(master.goods, f"{egg}-egg", price.eggs)
    if price.shards:
        remove_goods(master.goods, f"{egg}-shard", price.shards)
    lots = [species for species, percent in _odds(master, egg).items() for _ in range(percent)]
    species, looks = deed.random.choice(lots), deed.random.below(_LOOKS)
    dragon = OwnDragon(unguessable(12), name, species, looks, deed.now)
    welcome(master, dragon)
    return {"dragon": dragon.id}


def offer(master: Master, egg: EggKind) -> EggOffer:
    price = _price(master, egg)
    odds = [
        EggOdds(
            species=species,
            name=SPECIES[species].name,
            rare=SPECIES[species].rare,
            percent=percent,
            known=species in master.raised,
        )
        for species, percent in _odds(master, egg).items()
    ]
    return EggOffer(
        egg=egg,
        name=GOODS[f"{egg}-egg"]["name"],
        odds=odds,
        care=price.care,
        shards=price.shards,
        held=master.goods.get(f"{egg}-egg", 0),
        can_hatch=_obstacle(master, egg) is None and master.care >= price.care,
    )


def _odds(master: Master, egg: EggKind) -> dict[str, int]:
    """Percentages by species. The offer shows these, and the hatching draws from them."""
    kin = [species for species, each in SPECIES.items() if egg in (each.element, "rare")]
    rare = [species for species in kin if SPECIES[species].rare]
    if egg == "rare":
        return _shares(100, rare)
    common = [species for species in kin if species not in rare]
    if not master.has_hatched:
        return _shares(100, common)
    chance = NUMBERS.hatching.rare_percent
    return _shares(100 - chance, common) | _shares(chance, rare)


def _shares(percent: int, species: list[str]) -> dict[str, int]:
    share, spare = divmod(percent, len(species))
    return {each: share + (place < spare) for place, each in enumerate(species)}


def _price(master: Master, egg: EggKind) -> _Price:
    if egg != "rare" and not master.has_hatched:
        return _Price()
    if egg == "rare" or master.goods.get(f"{egg}-egg"):
        return _Price(NUMBERS.hatching.care, eggs=1)
    return _Price(NUMBERS.hatching.care, shards=NUMBERS.hatching.shards)


def _obstacle(master: Master, egg: EggKind) -> Refusal | None:
    price, goods = _price(master, egg), master.goods
    if len(master.dragons) >= NUMBERS.max_dragons:
        return Refusal("forbidden", f"an Eyrie has room for {NUMBERS.max_dragons} dragons")
    if egg == "rare" and not master.has_hatched:
        return Refusal("forbidden", "your first egg is of one of the four elements")
    if goods.get(f"{egg}-egg", 0) < price.eggs or goods.get(f"{egg}-shard", 0) < price.shards:
        return Refusal("forbidden", "you have no such egg, and too few shards to make one")
    return None
