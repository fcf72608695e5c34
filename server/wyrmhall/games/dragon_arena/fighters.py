"""A dragon as it fights: its strengths, and every effect that acts for it."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct, structs

from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.effects import Effect, Previous
from wyrmhall.games.dragon_arena.shapes import Element, Source
from wyrmhall.games.dragon_arena.teams import Dragon, strength_of


class Power(Struct, frozen=True):
    """An effect, and what players are told that it comes from."""

    source: Source
    name: str
    effect: Effect


@dataclass(frozen=True, slots=True)
class Fighter:
    """All of a dragon that no round changes."""

    dragon: Dragon
    lent: bool
    element: Element
    max_health: int
    claw: int
    breath: int
    max_embers: int
    powers: tuple[Power, ...]
    memo: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
    """The sums of its powers that `clash.modifiers` has needed so far."""


class Stance(Struct, frozen=True, gc=False):
    """A dragon between rounds. `previous` is `None` outside the arena."""

    fighter: Fighter
    health: int
    embers: int
    previous: Previous | None = None


def muster(dragon: Dragon, artifact: str | None, arena: str, *, level: bool, lent: bool) -> Stance:
    """The dragon at the start of a battle."""
    species, ground = SPECIES[dragon.species], BATTLE.arenas[arena]
    boosts = [species.boost, ground.boost]
    powers = [Power("trait", species.trait_name, effect) for effect in species.effects]
    if artifact is not None:
        carried = ARTIFACTS[artifact]
        boosts.append(carried.boost)
        powers += [Power("artifact", carried.name, effect) for effect in carried.effects]
    powers += [Power("arena", ground.name, effect) for effect in ground.effects]

    own = strength_of(dragon, level=level)
    health = max(1, own.health + sum(boost.health for boost in boosts))
    claw = max(1, own.claw + sum(boost.claw for boost in boosts))
    breath = max(1, own.breath + sum(boost.breath for boost in boosts))
    max_embers = BATTLE.max_embers + sum(boost.max_embers for boost in boosts)
    embers = BATTLE.embers + sum(boost.embers for boost in boosts)
    fighter = Fighter(
        structs.replace(dragon, age="adult") if level else dragon,
        lent,
        species.element,
        health,
        claw,
        breath,
        max_embers,
        (*_moves(species.element, claw, breath), *powers),
    )
    return Stance(fighter, health, max(0, min(embers, max_embers)))


def _moves(element: Element, claw: int, breath: int) -> tuple[Power, ...]:
    prey = BATTLE.beats[element]
    edge = Effect(on=("breath",), versus=(prey,), damage=BATTLE.element_damage)
    return (
        Power("move", "Guard", Effect(on=("guard",), damage=BATTLE.guard_damage)),
        Power("move", "Claw", Effect(on=("claw",), damage=claw, embers=BATTLE.claw_embers)),
        Power("move", "Breath", Effect(on=("breath",), damage=breath, cost=BATTLE.breath_cost)),
        Power("element", f"{element.capitalize()} beats {prey}", edge),
        Power("move", "Soar", Effect(on=("soar",), embers=BATTLE.soar_embers)),
    )
