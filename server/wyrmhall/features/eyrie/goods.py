"""Food, shards and eggs. A bag is a count of each, and is never too full for a find."""

from collections.abc import Mapping
from typing import get_args

from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.games.dragon_arena.bestiary import Element
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.eyrie import EggKind, Goods

GOODS: dict[str, Goods] = {
    each["id"]: each
    for each in (
        *(Goods(id=id_, name=name, kind="food", count=1) for id_, name in NUMBERS.foods.items()),
        *(
            Goods(id=f"{egg}-shard", name=f"{egg.title()} shard", kind="shard", count=1, egg=egg)
            for egg in get_args(Element)
        ),
        *(
            Goods(id=f"{egg}-egg", name=f"{egg.title()} egg", kind="egg", count=1, egg=egg)
            for egg in get_args(EggKind)
        ),
    )
}


def require_known(goods: str) -> None:
    if goods not in GOODS:
        raise Refusal("not_found", "there are no such goods")


def listed(bag: Mapping[str, int]) -> list[Goods]:
    return [{**sort, "count": bag[goods]} for goods, sort in GOODS.items() if bag.get(goods)]


def add_goods(bag: dict[str, int], found: Mapping[str, int]) -> list[Goods]:
    """Returns what was added, as a client is shown it."""
    for goods, count in found.items():
        bag[goods] = bag.get(goods, 0) + count
    return listed(found)


def remove_goods(bag: dict[str, int], goods: str, count: int = 1) -> None:
    require_known(goods)
    if bag.get(goods, 0) < count:
        raise Refusal("forbidden", "you do not have enough of that")
    bag[goods] -= count
    if not bag[goods]:
        del bag[goods]
