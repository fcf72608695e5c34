"""Who may attack whom, and how a fight comes out."""

from collections.abc import Sequence

from wyrmhall.engine import Move
from wyrmhall.games.dragonlance import damage, flight, items, movement
from wyrmhall.games.dragonlance.board import OPEN, TWO_AWAY
from wyrmhall.games.dragonlance.components import (
    CAPTURE_DEFENCE,
    DIE,
    LANCE_BONUS,
    RANGE_PENALTY,
    SPELLS,
)
from wyrmhall.games.dragonlance.events import Throw
from wyrmhall.games.dragonlance.shapes import Aim, Modifier
from wyrmhall.games.dragonlance.state import Combat, Dragon, Play, State


def attacks(state: State, dragon: Dragon) -> list[Move]:
    if dragon.place != "air" or dragon.id in state.turn.attacked:
        return []
    shoots = state.leader(dragon.colour).shoots
    near = OPEN[dragon.hex]
    moves = []
    for place in near + TWO_AWAY[dragon.hex] if shoots else near:
        if place not in state.occupant:
            continue
        target = state.dragons[state.occupant[place]]
        if target.place != "air" or state.seat_of(target) == state.seat_of(dragon):
            continue
        if place in near and target.altitude == dragon.altitude:
            moves.append(_offer(state, dragon, target, "damage"))
            if target.id == state.lancer:
                moves.append(_offer(state, dragon, target, "lance"))
            if target.item:
                moves.append(_offer(state, dragon, target, "item"))
        elif shoots and _in_range(state, dragon, target):
            moves.append(_offer(state, dragon, target, "damage", ranged=True))
    return moves


def _in_range(state: State, archer: Dragon, target: Dragon) -> bool:
    gap = abs(archer.altitude - target.altitude)
    if target.hex in OPEN[archer.hex]:
        return gap == 1
    return gap == 0 and any(
        target.hex in OPEN[between] and not flight.is_building(state, between)
        for between in OPEN[archer.hex]
    )


def _offer(state: State, dragon: Dragon, target: Dragon, aim: Aim, ranged: bool = False) -> Move:
    combat = Combat(dragon.id, target.id, aim, ranged)
    return {
        "action": "attack",
        "dragon": dragon.id,
        "target": target.id,
        "aim": aim,
        "ranged": ranged,
        "attack": total(attack_modifiers(state, combat)),
        "defence": total(defence_modifiers(state, combat)),
    }


def total(modifiers: Sequence[Modifier]) -> int:
    return sum(modifier["amount"] for modifier in modifiers)


def spell_attack(spell: str, target: Dragon) -> int:
    return 0 if SPELLS[spell].immune == target.colour else SPELLS[spell].attack


def attack_modifiers(state: State, combat: Combat) -> list[Modifier]:
    dragon = state.dragons[combat.attacker]
    leader = state.leader(dragon.colour)
    found: list[Modifier] = [
        {"source": "movement", "name": "Movement", "amount": state.turn.spent.get(dragon.id, 0)},
        {"source": "leader", "name": leader.name, "amount": leader.attack},
        {"source": "item", "name": dragon.gear.name, "amount": dragon.gear.attack},
    ]
    if dragon.id == state.lancer:
        found.append({"source": "lance", "name": "The lance", "amount": LANCE_BONUS})
    if combat.ranged:
        found.append({"source": "range", "name": "Range", "amount": RANGE_PENALTY})
    if spell := combat.attack_spell:
        amount = spell_attack(spell, state.dragons[combat.defender])
        found.append({"source": "spell", "name": SPELLS[spell].name, "amount": amount})
    return [modifier for modifier in found if modifier["amount"]]


def defence_modifiers(state: State, combat: Combat) -> list[Modifier]:
    dragon = state.dragons[combat.defender]
    leader = state.leader(dragon.colour)
    found: list[Modifier] = []
    if leader.defence:
        found.append({"source": "leader", "name": leader.name, "amount": leader.defence})
    if dragon.id == state.lancer:
        found.append({"source": "lance", "name": "The lance", "amount": LANCE_BONUS})
    if combat.aim != "damage":
        found.append({"source": "capture", "name": "Holding on", "amount": CAPTURE_DEFENCE})
    if combat.defence_spell:
        spell = SPELLS[combat.defence_spell]
        found.append({"source": "spell", "name": spell.name, "amount": spell.defence})
    return found


def declare(play: Play, move: Move) -> None:
    dragon, target, aim, ranged = move["dragon"], move["target"], move["aim"], move["ranged"]
    play.state.turn.attacked += (dragon,)
    play.state.combat = Combat(dragon, target, aim, ranged)
    play.tell("attacked", dragon=dragon, target=target, aim=aim, ranged=ranged)


def _throw(play: Play, dragon: Dragon, modifiers: Sequence[Modifier]) -> Throw:
    count = 2 if play.state.leader(dragon.colour).better_die else 1
    dice = [play.random.roll(DIE) for _ in range(count)]
    score = max(dice) + total(modifiers)
    return {"dragon": dragon.id, "dice": dice, "modifiers": modifiers, "total": score}


def fight(play: Play, combat: Combat) -> None:
    state = play.state
    state.combat = None
    attacker, defender = state.dragons[combat.attacker], state.dragons[combat.defender]
    attack = _throw(play, attacker, attack_modifiers(state, combat))
    defence = _throw(play, defender, defence_modifiers(state, combat))
    margin = attack["total"] - defence["total"]
    winner = {"winner": attacker.id if margin > 0 else defender.id} if margin else {}
    play.tell("fought", attacker=attack, defender=defence, aim=combat.aim, **winner)
    if margin < 0 and not combat.ranged:
        damage.hit(play, attacker, "combat", -margin)
    elif margin > 0 and combat.aim == "lance":
        movement.take_lance(play, attacker)
    elif margin > 0 and combat.aim == "item":
        items.send_back(play, defender)
    elif margin > 0:
        damage.hit(play, defender, "combat", margin, attacker.gear.damage)
