"""What everyone sees, and what each seat sees. Parts are cached, so that diffs skip them."""

from functools import cache, lru_cache
from typing import cast

from wyrmhall.games.dragonlance import board, combat, spells
from wyrmhall.games.dragonlance.components import (
    CEILING,
    CITADEL_DOOR,
    GATE_HEIGHT,
    ITEMS,
    LEADERS,
    SIDES,
    SPELLS,
    Spell,
)
from wyrmhall.games.dragonlance.shapes import (
    Asked,
    Board,
    CastView,
    CitadelView,
    CombatView,
    Description,
    DragonView,
    Guide,
    HordeView,
    Map,
    Place,
    Private,
)
from wyrmhall.games.dragonlance.state import Citadel, Combat, Question, State


def public_view(state: State) -> Board:
    turn = state.turn
    spent, attacked, halted = turn.spent, turn.attacked, turn.halted
    crossed, left = turn.crossed, turn.left
    view: Board = {
        "map": _map(state.advanced, state.terrain, state.colours),
        "guide": _guide(state.advanced),
        "round": state.round,
        "max_rounds": state.max_rounds,
        "order": tuple(state.hordes),
        "turn": turn.horde,
        "phase": state.question.phase if state.question else "over",
        "dice": turn.dice,
        "points": turn.points,
        "hordes": {
            colour: _horde(colour, h.seat, len(h.dragons), len(h.hand), state.casts_left(colour))
            for colour, h in state.hordes.items()
        },
        "dragons": {
            name: _dragon(
                d.colour,
                d.hex,
                d.altitude,
                d.place,
                d.item,
                spent.get(name, 0),
                name in attacked,
                d.misses_turn or name in halted,
                crossed.get(name, ()),
                left.get(name, ""),
            )
            for name, d in state.dragons.items()
        },
        "citadels": {c.id: _citadel(place, c) for place, c in state.citadels.items()},
        "markers": max(0, state.spare_markers()),
        "deck": len(state.deck),
        "discards": state.discards,
        "closed": turn.closed,
    }
    if state.question:
        view["asked"] = _asked(state, state.question)
    if state.lancer:
        view["lancer"] = state.lancer
    if state.combat:
        view["combat"] = _combat(state, state.combat)
    if state.casting:
        view["casting"] = [cast(CastView, spells.describe(card)) for card in state.casting]
    if state.empty_lairs:
        view["choosing"] = [
            {"seat": seat, "hexes": board.LAIRS[corner]} for seat, corner in state.empty_lairs
        ]
    return view


def private_view(state: State, seat: int) -> Private:
    return {
        "hands": {
            colour: sorted([card.spell for card in horde.hand])
            for colour, horde in state.hordes.items()
            if horde.seat == seat
        },
        "seen": {c.id: c.item for c in state.citadels.values() if seat in c.seen_by},
    }


@cache
def _map(advanced: bool, terrain: bool, colours: tuple[str, ...]) -> Map:
    return {
        "radius": board.RADIUS,
        "hexes": board.COORDINATES,
        "tower": board.TOWER,
        "courtyard": [place for place in board.HEXES[1:] if place in board.COURTYARD],
        "walls": board.WALLS,
        "gates": dict(zip(colours, board.GATES, strict=True)),
        "lairs": dict(zip(colours, board.LAIRS, strict=True)),
        "terrain": board.TERRAIN if terrain else {},
        "floors": board.FLOORS if terrain else {},
        "citadel_track": board.CITADEL_TRACK if advanced else (),
        "ceiling": CEILING,
        "gate_height": GATE_HEIGHT,
        "citadel_door": CITADEL_DOOR,
    }


@cache
def _guide(advanced: bool) -> Guide:
    leaders, items = (LEADERS, ITEMS) if advanced else ({}, {})
    return {
        "spells": {key: _spell(spell) for key, spell in SPELLS.items()},
        "leaders": {
            key: {"name": one.name, "text": one.text, "side": SIDES[key]}
            for key, one in leaders.items()
        },
        "items": {
            key: {"name": item.name, "text": item.text, "side": item.side}
            for key, item in items.items()
        },
    }


def _spell(spell: Spell) -> Description:
    view: Description = {"name": spell.name, "text": spell.text, "copies": spell.copies}
    if spell.immune:
        view["immune"] = spell.immune
    return view


@cache
def _horde(colour: str, seat: int, dragons: int, cards: int, casts: int) -> HordeView:
    return {"seat": seat, "side": SIDES[colour], "dragons": dragons, "cards": cards, "casts": casts}


@lru_cache(maxsize=8192)
def _dragon(
    colour: str,
    at: board.Hex,
    altitude: int,
    place: Place,
    item: str,
    spent: int,
    attacked: bool,
    halted: bool,
    crossed: tuple[frozenset[board.Hex], ...],
    left: board.Hex,
) -> DragonView:
    view: DragonView = {"colour": colour, "hex": at, "altitude": altitude, "place": place}
    if item:
        view["item"] = item
    if spent:
        view["spent"] = spent
    if attacked:
        view["attacked"] = True
    if halted:
        view["halted"] = True
    if crossed:
        view["crossed"] = [sorted(edge) for edge in crossed]
    if left:
        view["left"] = left
    return view


def _citadel(place: board.Hex, citadel: Citadel) -> CitadelView:
    view: CitadelView = {"hex": place, "stocked": citadel.stocked}
    if citadel.guest:
        view["guest"] = citadel.guest
    if citadel.revealed:
        view["item"] = citadel.item
    if citadel.revealed or citadel.side_known:
        view["side"] = ITEMS[citadel.item].side
    return view


def _asked(state: State, question: Question) -> Asked:
    view: Asked = {"seat": state.seat_asked(question), "horde": question.horde}
    if question.dragon:
        view["dragon"] = question.dragon
    if question.hex:
        view["hex"] = question.hex
    if question.damage:
        view["damage"] = question.damage
    return view


def _combat(state: State, fight: Combat) -> CombatView:
    return {
        "attacker": {"dragon": fight.attacker, "modifiers": combat.attack_modifiers(state, fight)},
        "defender": {"dragon": fight.defender, "modifiers": combat.defence_modifiers(state, fight)},
        "aim": fight.aim,
        "ranged": fight.ranged,
    }
