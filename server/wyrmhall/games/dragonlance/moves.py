"""The list of legal moves for each question, with the default first."""

from collections.abc import Sequence

from wyrmhall.engine import Move
from wyrmhall.games.dragonlance import combat, flight, leaders
from wyrmhall.games.dragonlance.board import CORNERS, HEXES, Hex, distance, spot
from wyrmhall.games.dragonlance.components import FLUTE, GATE_HEIGHT, SPELLS, STAFF
from wyrmhall.games.dragonlance.state import Combat, Dragon, Question, State

ROLL: Move = {"action": "roll"}
PASS: Move = {"action": "pass"}
END_TURN: Move = {"action": "end_turn"}
HASTE: Move = {"action": "cast", "spell": "haste"}
DISPEL: Move = {"action": "cast", "spell": "dispel_magic"}

# Default moves keep a horde near its rally point, two hexes in from its corner of the board.
_FROM_RALLY = [{place: distance(place, spot(k, 8)) for place in HEXES} for k in CORNERS]


def legal_moves(state: State, question: Question) -> Sequence[Move]:
    match question.phase:
        case "choose_leader":
            return [{"action": "choose_leader", "horde": each} for each in leaders.on_offer(state)]
        case "move":
            return _turn_moves(state)
        case "roll":
            hasty = state.hordes[question.horde].holds("haste")
            return [ROLL, HASTE] if hasty and state.casts_left(question.horde) else [ROLL]
        case "pick_die":
            return [{"action": "pick_die", "die": die} for die in sorted(state.turn.dice)]
        case "dispel":
            return [PASS, DISPEL] if state.hordes[question.horde].holds("dispel_magic") else [PASS]
        case _:
            return _dragon_moves(state, question, state.dragons[question.dragon])


def _dragon_moves(state: State, question: Question, dragon: Dragon) -> list[Move]:
    match question.phase:
        case "teleport_hex":
            return _relocations("teleport", dragon, flight.teleport_hexes(state, dragon))
        case "teleport_altitude":
            levels = range(state.floor(question.hex), flight.highest_reach(state, dragon) + 1)
            return [
                {"action": "appear", "dragon": dragon.id, "altitude": altitude}
                for altitude in sorted(levels, key=lambda level: abs(level - dragon.altitude))
            ]
        case "flee":
            return _relocations("flee", dragon, flight.refuges(state, dragon))
        case "pushed":
            return _relocations("push", dragon, flight.push_hexes(state, dragon))
        case "use_item" if dragon.item == FLUTE:
            return [PASS, {"action": "use_item", "dragon": dragon.id, "item": FLUTE}]
        case "use_item":
            jumps = _relocations("use_item", dragon, flight.staff_hexes(state, dragon))
            return [PASS, *({**jump, "item": STAFF} for jump in jumps)]
        case _:
            assert state.combat
            return [PASS, *_fighting_spells(state, state.combat, dragon)]


def _relocations(action: str, dragon: Dragon, hexes: Sequence[Hex]) -> list[Move]:
    nearest_first = sorted(hexes, key=lambda place: distance(place, dragon.hex))
    return [{"action": action, "dragon": dragon.id, "to": to} for to in nearest_first]


def _cast(spell: str, dragon: Dragon, **details: str | int) -> Move:
    return {"action": "cast", "spell": spell, "dragon": dragon.id, **details}


def _fighting_spells(state: State, fight: Combat, dragon: Dragon) -> list[Move]:
    held = sorted({card.spell for card in state.hordes[dragon.colour].hand})
    if dragon.id == fight.attacker:
        target = state.dragons[fight.defender]
        return [
            _cast(spell, dragon, bonus=combat.spell_attack(spell, target))
            for spell in held
            if SPELLS[spell].attack
        ]
    wards = [_cast(s, dragon, bonus=SPELLS[s].defence) for s in held if SPELLS[s].defence]
    return [*wards, _cast("fear", dragon)] if "fear" in held else wards


def _turn_moves(state: State) -> list[Move]:
    horde, markers = state.members(state.turn.horde), state.spare_markers()
    if owed := flight.owed_steps(state, horde, markers):
        return _default_first(state, owed)
    steps = [step for dragon in horde for step in flight.steps(state, dragon, markers)]
    moves = _default_first(state, steps) if steps else [END_TURN]
    for dragon in horde:
        moves += combat.attacks(state, dragon)
    if state.hordes[state.turn.horde].hand and state.casts_left(state.turn.horde):
        moves += _spells_between_steps(state, horde)
    return moves


def _spells_between_steps(state: State, horde: Sequence[Dragon]) -> list[Move]:
    held = {card.spell for card in state.hordes[state.turn.horde].hand}
    moves = []
    for dragon in horde:
        if dragon.id in state.turn.casters or dragon.place in ("citadel", "water"):
            continue
        if "fear" in held:
            moves.append(_cast("fear", dragon))
        if "passwall" in held:
            moves += [
                _cast("passwall", dragon, to=to) for to in flight.passwall_hexes(state, dragon)
            ]
        if "teleport" in held and dragon.id != state.lancer and _can_teleport(state, dragon):
            moves.append(_cast("teleport", dragon))
    return moves


def _can_teleport(state: State, dragon: Dragon) -> bool:
    # If the dragon can reach altitude 1 there is always a free hex, so skip searching the map.
    return bool(flight.highest_reach(state, dragon) or flight.teleport_hexes(state, dragon))


def _default_first(state: State, steps: list[Move]) -> list[Move]:
    """Move the default step to the front of the list.

    It prefers a dragon that is not the Lancer, then one in the air. That dragon heads for gate
    height, or else for its rally point.
    """
    dragons, from_rally = state.dragons, _FROM_RALLY[state.hordes[state.turn.horde].corner]

    def boldness(step: Move) -> tuple[bool, bool, int, int]:
        dragon = dragons[step["dragon"]]
        if "to" in step:
            kind, away = 1, from_rally[step["to"]]
        else:
            away = abs(step["altitude"] - GATE_HEIGHT)
            kind = 0 if away < abs(dragon.altitude - GATE_HEIGHT) else 2
        return dragon.id == state.lancer, dragon.altitude == 0, kind, away

    steps.insert(0, steps.pop(steps.index(min(steps, key=boldness))))
    return steps
