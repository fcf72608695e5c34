"""A master's Eyrie, as their client is shown it."""

from typing import get_args

from wyrmhall.features.eyrie import care
from wyrmhall.features.eyrie.dragons import OwnDragon, portrait
from wyrmhall.features.eyrie.goods import listed
from wyrmhall.features.eyrie.hatching import offer
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.mastery import mastery_of
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, SPECIES
from wyrmhall.games.dragon_arena.teams import PRICES, TRAINING_POINTS, Strength, strength_of
from wyrmhall_protocol.topics.eyrie import ArtifactCard, Dragon, DragonStrength, EggKind, Eyrie


def describe_eyrie(master: Master, version: int, now: int) -> Eyrie:
    eyrie = Eyrie(
        version=version,
        care=master.care,
        max_care=care.MAX_CARE,
        dragons=[_dragon(master, dragon) for dragon in master.dragons],
        max_dragons=NUMBERS.max_dragons,
        goods=listed(master.goods),
        eggs=[offer(master, egg) for egg in get_args(EggKind) if _is_offered(master, egg)],
        artifacts=[_artifact(master, artifact) for artifact in ARTIFACTS],
        team=master.team,
        prices=_strength(PRICES),
        max_points=TRAINING_POINTS,
        mastery=mastery_of(master),
        rewards_left=max(0, NUMBERS.rewards.battles_per_day - master.rewards.today(now)),
    )
    if care.is_accruing(master):
        eyrie["next_care_at"] = master.care_at + care.POINT_MS
    if master.artifact:
        eyrie["artifact"] = master.artifact
    if master.favourite:
        eyrie["favourite"] = master.favourite
    if reward := master.last_reward:
        eyrie["last_reward"] = {"table": reward.table, "found": listed(reward.goods)}
    if away := master.exploring:
        eyrie["exploring"] = away
    return eyrie


def _is_offered(master: Master, egg: EggKind) -> bool:
    return egg != "rare" or master.has_hatched


def _dragon(master: Master, own: OwnDragon) -> Dragon:
    fighter, tried = own.fighter(), master.foods_tried.get(own.species, [])
    level, untrained = strength_of(fighter, level=True), SPECIES[own.species]
    plan = Strength(
        level.health - untrained.health,
        level.claw - untrained.claw,
        level.breath - untrained.breath,
    )
    # mypy wants every optional key of a TypedDict to be in one that is unpacked into it.
    dragon: Dragon = {
        **portrait(fighter),  # type: ignore[typeddict-item]
        "id": own.id,
        "trait_name": untrained.trait_name,
        "trait": untrained.trait,
        "hatched_at": own.hatched_at,
        "growth": own.growth,
        "full_growth": NUMBERS.growth.adult,
        "points": own.points,
        "training": _strength(own.training),
        "plan": _strength(plan),
        "strength": _strength(strength_of(fighter, level=False)),
        "level_strength": _strength(level),
        "foods_tried": tried,
    }
    if own.age != "adult":
        dragon["grows_at"] = NUMBERS.growth.adult if own.age == "drake" else NUMBERS.growth.drake
    if own.points < len(NUMBERS.growth.points_at):
        dragon["next_point_at"] = NUMBERS.growth.points_at[own.points]
    if (favourite := NUMBERS.favourite_foods[own.species]) in tried:
        dragon["favourite_food"] = favourite
    return dragon


def _artifact(master: Master, artifact: str) -> ArtifactCard:
    card, found = ARTIFACTS[artifact], artifact in master.artifacts
    return ArtifactCard(id=artifact, name=card.name, gain=card.gain, price=card.price, found=found)


def _strength(of: Strength) -> DragonStrength:
    return DragonStrength(health=of.health, claw=of.claw, breath=of.breath)
