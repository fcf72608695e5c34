"""What two moves do to two dragons. It is pure, and fast because the bots call it so often."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from wyrmhall.games.dragon_arena.effects import Act, Condition, Effect
from wyrmhall.games.dragon_arena.fighters import Power, Stance
from wyrmhall.games.dragon_arena.shapes import Action

FOILED_BY: dict[Act | None, Action] = {"claw": "guard", "breath": "soar"}

_CONDITIONS: dict[Condition, Callable[[Stance, Stance], bool]] = {
    "wounded": lambda me, _: 2 * me.health <= me.fighter.max_health,
    "full": lambda me, _: me.embers == me.fighter.max_embers,
    "empty": lambda me, _: me.embers == 0,
    "foe_wounded": lambda _, foe: 2 * foe.health <= foe.fighter.max_health,
}


class Modifiers(Struct, gc=False):
    """The sums of a dragon's effects in one round. They are shared, so never change one."""

    damage: int = 0
    armour: int = 0
    strain: int = 0
    heal: int = 0
    embers: int = 0
    drain: int = 0
    cost: int = 0
    bar: bool = False


def clash(
    one: Stance, other: Stance, ones: Action, others: Action, round: int
) -> tuple[Stance, Stance]:
    """Both dragons after a round. A dragon whose move is `swap` is the one that has come in."""
    for_one = modifiers(one, other, ones, others, round)
    for_other = modifiers(other, one, others, ones, round)
    return _after(one, ones, for_one, for_other), _after(other, others, for_other, for_one)


def leave(me: Stance, foe: Stance, round: int) -> Stance:
    """A dragon after it has swapped out."""
    left = _after(me, "swap", modifiers(me, foe, "leave", None, round), Modifiers())
    return Stance(me.fighter, left.health, left.embers)


def can(me: Stance, foe: Stance, act: Act, round: int) -> bool:
    sums = modifiers(me, foe, act, None, round)
    return not sums.bar and sums.cost <= me.embers


def lands(mine: Act | None, theirs: Action | None) -> bool:
    if mine == "guard":
        return theirs == "claw"
    return mine in FOILED_BY and theirs != FOILED_BY[mine]


def damage_taken(mine: Modifiers, theirs: Modifiers) -> int:
    return max(0, theirs.damage - mine.armour) if theirs.damage > 0 else 0


def _after(me: Stance, action: Action, mine: Modifiers, theirs: Modifiers) -> Stance:
    fighter = me.fighter
    health = me.health - mine.strain - damage_taken(mine, theirs)
    if mine.heal and health > 0:
        health = min(health + mine.heal, fighter.max_health)
    embers = me.embers - mine.cost + mine.embers - theirs.drain
    if not 0 <= embers <= fighter.max_embers:
        embers = 0 if embers < 0 else fighter.max_embers
    return Stance(fighter, health, embers, "enter" if action == "swap" else action)


def modifiers(
    me: Stance, foe: Stance, mine: Act | None, theirs: Action | None, round: int
) -> Modifiers:
    """A move of `None` is not known yet, and the effects that depend on it are left out."""
    # What depends on health, embers or the round cannot be cached, and is added afterwards.
    key = mine, theirs, me.previous, foe.fighter.element
    known: tuple[Modifiers, list[Effect]] | None = me.fighter.memo.get(key)
    if known is None:
        fitting = [p.effect for p in me.fighter.powers if _fits(p.effect, me, foe, mine, theirs)]
        conditional = [e for e in fitting if e.when or e.from_round or e.until_round]
        always = _add(
            Modifiers(), (e for e in fitting if e not in conditional), lands(mine, theirs)
        )
        known = me.fighter.memo[key] = always, conditional
    sums, conditional = known
    for effect in conditional:
        if _holds(effect, me, foe, round):
            sums = _add(sums, (effect,), lands(mine, theirs))
    return sums


def itemised(
    me: Stance, foe: Stance, mine: Act, theirs: Action | None, round: int
) -> list[tuple[Power, Modifiers]]:
    """What each power adds to `modifiers`."""
    return [
        (power, _add(Modifiers(), (power.effect,), lands(mine, theirs)))
        for power in me.fighter.powers
        if _fits(power.effect, me, foe, mine, theirs) and _holds(power.effect, me, foe, round)
    ]


def _fits(effect: Effect, me: Stance, foe: Stance, mine: Act | None, theirs: Action | None) -> bool:
    return (
        (mine in effect.on if effect.on else mine != "leave")
        and (not effect.against or theirs in effect.against)
        and (not effect.after or me.previous in effect.after)
        and (not effect.versus or foe.fighter.element in effect.versus)
    )


def _holds(effect: Effect, me: Stance, foe: Stance, round: int) -> bool:
    in_time = effect.from_round <= round <= (effect.until_round or round)
    return in_time and (effect.when is None or _CONDITIONS[effect.when](me, foe))


def _add(sums: Modifiers, effects: Iterable[Effect], landed: bool) -> Modifiers:
    for effect in effects:
        sums = Modifiers(
            sums.damage + (effect.damage if landed else effect.graze),
            sums.armour + effect.armour,
            sums.strain + effect.strain,
            sums.heal + effect.heal,
            sums.embers + effect.embers,
            sums.drain + effect.drain,
            sums.cost + effect.cost,
            sums.bar or effect.bar,
        )
    return sums
