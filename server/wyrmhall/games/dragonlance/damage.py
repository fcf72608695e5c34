"""Being hit, falling and crashing."""

from wyrmhall.engine import Result
from wyrmhall.games.dragonlance import cards, flight, items, movement
from wyrmhall.games.dragonlance.board import TERRAIN, Hex
from wyrmhall.games.dragonlance.components import FLUTE, STAFF, STAFF_ALTITUDE
from wyrmhall.games.dragonlance.shapes import Cause
from wyrmhall.games.dragonlance.state import Dragon, Play, Question


def hit(play: Play, dragon: Dragon, cause: Cause, base: int, extra: int = 0) -> None:
    absorbed = 0 if cause == "fear" else min(dragon.gear.armour, base + extra)
    damage = base + extra - absorbed
    play.tell(
        "hit",
        dragon=dragon.id,
        cause=cause,
        base=base,
        extra=extra,
        absorbed=absorbed,
        damage=damage,
    )
    if not damage:
        return
    if dragon.item == FLUTE or (dragon.item == STAFF and flight.staff_hexes(play.state, dragon)):
        play.state.question = Question("use_item", dragon.colour, dragon.id, damage=damage)
    else:
        fall(play, dragon, damage)


def use_item(play: Play, dragon: Dragon, to: Hex | None) -> None:
    play.tell("item_used", dragon=dragon.id, item=dragon.item)
    if to:
        movement.relocate(play, dragon, to, STAFF_ALTITUDE, "staff")
    items.send_back(play, dragon)


def fall(play: Play, dragon: Dragon, levels: int) -> None:
    state = play.state
    dragon.altitude = max(0, dragon.altitude - levels)
    play.tell("fell", dragon=dragon.id, levels=levels, altitude=dragon.altitude)
    if dragon.altitude >= state.floor(dragon.hex):
        return
    if state.terrain and TERRAIN.get(dragon.hex) == "water":
        # A dragon that is rammed before its own horde has rolled misses this turn, not the next.
        dragon.misses_turn = state.turn.rolled or dragon.colour != state.turn.horde
        dragon.place = "water"
        state.turn.halted += (dragon.id,)
        play.tell("splashed", dragon=dragon.id, hex=dragon.hex)
    else:
        crash(play, dragon)


def crash(play: Play, dragon: Dragon) -> None:
    state, horde = play.state, play.state.hordes[dragon.colour]
    del state.dragons[dragon.id], state.occupant[dragon.hex]
    horde.dragons = tuple(name for name in horde.dragons if name != dragon.id)
    state.crashed += (dragon.id,)
    play.tell("crashed", dragon=dragon.id, hex=dragon.hex)
    if dragon.item:
        state.lost_items += (dragon.item,)
        play.tell("item_lost", dragon=dragon.id, item=dragon.item)
    if state.lancer == dragon.id:
        state.lancer = ""
        play.tell("lance_returned", dragon=dragon.id)
    if not horde.dragons:
        spells, horde.hand = sorted(card.spell for card in horde.hand), ()
        play.tell("horde_out", horde=dragon.colour, cards=spells)
        cards.discard(play, spells)
        survivors = [seat for seat, count in enumerate(state.dragon_counts()) if count]
        if len(survivors) == 1:
            state.result = Result(survivors, "last with dragons")
