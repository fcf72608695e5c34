"""What happens when a dragon moves."""

from wyrmhall.engine import Result
from wyrmhall.games.dragonlance import items
from wyrmhall.games.dragonlance.board import TOWER, Hex
from wyrmhall.games.dragonlance.components import CEILING
from wyrmhall.games.dragonlance.events import How
from wyrmhall.games.dragonlance.state import Dragon, Play, Turn


def _pay(turn: Turn, dragon: Dragon) -> None:
    turn.points -= 1
    turn.spent[dragon.id] = turn.spent.get(dragon.id, 0) + 1


def change_level(play: Play, dragon: Dragon, altitude: int) -> None:
    state, change = play.state, altitude - dragon.altitude
    _pay(state.turn, dragon)
    state.turn.trend[dragon.id] = change
    dragon.altitude, dragon.place = altitude, "air" if altitude else "lair"
    play.tell("climbed" if change > 0 else "descended", dragon=dragon.id, altitude=altitude)
    if altitude == 0:
        play.tell("lance_home", dragon=dragon.id)
        state.result = Result([state.seat_of(dragon)], "lance brought home")


def step(play: Play, dragon: Dragon, to: Hex, how: How) -> None:
    """Cross one edge. Only fleeing is free."""
    turn = play.state.turn
    if how != "flee":
        _pay(turn, dragon)
    turn.crossed[dragon.id] = (*turn.crossed.get(dragon.id, ()), frozenset((dragon.hex, to)))
    relocate(play, dragon, to, dragon.altitude, how)


def relocate(play: Play, dragon: Dragon, to: Hex, altitude: int, how: How) -> None:
    """Put the dragon in a hex, landing it on the tower or in a citadel unless it is above them."""
    state, origin = play.state, dragon.hex
    if dragon.place == "citadel":
        state.citadels[origin].guest = ""
        state.turn.left[dragon.id] = origin
    else:
        del state.occupant[origin]
    state.turn.trend.pop(dragon.id, None)
    dragon.hex, dragon.altitude, dragon.place = to, altitude, "air"
    play.tell("moved", dragon=dragon.id, origin=origin, to=to, altitude=altitude, how=how)
    if to in state.citadels and altitude <= CEILING:
        dragon.place, state.citadels[to].guest = "citadel", dragon.id
        state.turn.halted += (dragon.id,)
        items.search(play, dragon, state.citadels[to])
        return
    state.occupant[to] = dragon.id
    if to == TOWER and altitude <= CEILING:
        dragon.place = "tower"
        state.turn.halted += (dragon.id,)
        take_lance(play, dragon)


def take_lance(play: Play, dragon: Dragon) -> None:
    victim = {"victim": play.state.lancer} if play.state.lancer else {}
    play.state.lancer = dragon.id
    play.tell("lance_taken", dragon=dragon.id, **victim)
    items.send_back(play, dragon)
