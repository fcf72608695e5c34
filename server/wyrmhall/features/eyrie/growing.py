"""Feeding a dragon, and spending the training points that its growth earns."""

from wyrmhall.features.eyrie.care import spend_care
from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.dragons import OwnDragon
from wyrmhall.features.eyrie.goods import remove_goods
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.games.dragon_arena.teams import TRAINING_POINTS, Strength, cost
from wyrmhall.users.clans import membership_of
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.eyrie import DeedOutcome, Feed, Train

_GROWTH = NUMBERS.growth


def feed(deed: Deed, request: Feed) -> DeedOutcome:
    master, food = deed.master, request.food
    dragon = master.dragon(request.dragon)
    if dragon.age == "adult":
        raise Refusal("forbidden", "that dragon is fully grown")
    spend_care(master)
    loved_it = food == NUMBERS.favourite_foods[dragon.species]
    growth = _GROWTH.plain
    if food is not None:
        _serve(master, dragon, food)
        growth = _GROWTH.favourite if loved_it else _GROWTH.food
    if membership_of(deed.connection, deed.user):
        growth += growth * _GROWTH.clan_percent // 100
    outcome = grow(master, dragon, growth)
    if food is not None:
        outcome["loved_it"] = loved_it
    return outcome


def grow(master: Master, dragon: OwnDragon, growth: int) -> DeedOutcome:
    age, growth = dragon.age, min(growth, _GROWTH.adult - dragon.growth)
    dragon.growth += growth
    master.raised[dragon.species] = max(master.raised[dragon.species], dragon.growth)
    outcome = DeedOutcome(dragon=dragon.id, growth=growth)
    if dragon.age != age:
        outcome["grew_to"] = dragon.age
    return outcome


def _serve(master: Master, dragon: OwnDragon, food: str) -> None:
    if food not in NUMBERS.foods:
        raise Refusal("not_found", "there is no such food")
    remove_goods(master.goods, food)
    if food not in (tried := master.foods_tried.setdefault(dragon.species, [])):
        tried.append(food)


def train(deed: Deed, request: Train) -> DeedOutcome:
    dragon = deed.master.dragon(request.dragon)
    added = Strength(request.health, request.claw, request.breath)
    points = TRAINING_POINTS if request.level else dragon.points
    if cost(added) > points:
        raise Refusal("forbidden", f"that takes {cost(added)} training points, and it has {points}")
    if request.level:
        dragon.plan = added
    else:
        dragon.training = added
    return {"dragon": dragon.id}
