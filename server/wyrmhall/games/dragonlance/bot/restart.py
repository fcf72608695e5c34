"""The new race after a Lancer is killed, in which the killer may hold the rival's gate shut."""

from collections.abc import Iterable
from typing import NamedTuple

from wyrmhall.games.dragonlance.board import COURTYARD, GATES, TOWER, Hex
from wyrmhall.games.dragonlance.bot import odds
from wyrmhall.games.dragonlance.bot.routes import Goal
from wyrmhall.games.dragonlance.components import CEILING, GATE_HEIGHT
from wyrmhall.games.dragonlance.state import Dragon, State

POST_ALTITUDE = 7
"""High enough that a rival must climb well above its gate to attack the guard."""
LONG_SHOT = 0.12
"""The least chance of arriving in time for which a guard is sent."""
HEAD_START = 4
"""How many points nearer its post than the lance a guard must be. Otherwise it should race."""
LEADING, TRAILING = 0.85, 0.2
"""The chance of winning for whoever takes the lance from the tower, and for the other."""


class Blockade(NamedTuple):
    """A guard on its way to the hex outside the rival's gate, or hovering there."""

    guard: Dragon
    post: Goal
    rivals_need: int
    """The points that the rival needs to get through its gate."""

    def chance(self, place: Hex, altitude: int, points: int = 0) -> float:
        """The chance that the gate is held, if the guard is there with `points` still to spend."""
        in_time = odds.outruns(int(self.post.cost(place, altitude)) - points, self.rivals_need)
        if self.post.counts[place]:
            return in_time
        return min(1.0, max(in_time, altitude / POST_ALTITUDE))


def blockade(state: State, seat: int) -> Blockade | None:
    """The best blockade that this seat has a fair chance of, with a dragon left to race."""
    own, rivals = _sides(state, seat)
    if state.lancer or len(own) < 2:
        return None
    options = [
        option
        for dragon in own
        if (option := _blockade_by(state, dragon, rivals))
        and option.chance(dragon.hex, dragon.altitude, state.turn.points) >= LONG_SHOT
    ]
    return min(options, key=lambda option: _need(option.post, [option.guard]), default=None)


def after_kill(state: State, seat: int) -> float:
    """This seat's chance of winning if it kills the enemy Lancer where that is now."""
    own, rivals = _sides(state, seat)
    lancer = state.dragons[state.lancer]
    rivals.remove(lancer)
    if not rivals:
        return 1.0
    killer = Dragon("", own[0].colour, lancer.hex, lancer.altitude, "air")
    first = odds.outruns(_to_lance(state, [killer, *own]), _to_lance(state, rivals))
    if option := _blockade_by(state, killer, rivals):
        first += (1 - first) * option.chance(killer.hex, killer.altitude)
    return TRAILING + (LEADING - TRAILING) * first


def _blockade_by(state: State, guard: Dragon, rivals: list[Dragon]) -> Blockade | None:
    """`None` unless there is one rival horde, and it and the guard are outside the wall."""
    colours = {rival.colour for rival in rivals}
    if len(colours) > 1 or any(dragon.hex in COURTYARD for dragon in (guard, *rivals)):
        return None
    inner, outer = GATES[state.hordes[colours.pop()].corner]
    post = Goal.at(state.gate(guard.colour), (outer,), POST_ALTITUDE)
    if _need(post, [guard]) + HEAD_START > _to_lance(state, [guard]):
        return None
    return Blockade(guard, post, _need(Goal.at(outer, (inner,), GATE_HEIGHT), rivals))


def _sides(state: State, seat: int) -> tuple[list[Dragon], list[Dragon]]:
    own = [dragon for dragon in state.dragons.values() if state.seat_of(dragon) == seat]
    return own, [dragon for dragon in state.dragons.values() if state.seat_of(dragon) != seat]


def _need(goal: Goal, dragons: Iterable[Dragon]) -> int:
    """The fewest points that one of the dragons needs to reach the goal."""
    return int(min(goal.cost(dragon.hex, dragon.altitude) for dragon in dragons))


def _to_lance(state: State, dragons: Iterable[Dragon]) -> int:
    return min(_need(Goal.at(state.gate(d.colour), (TOWER,), CEILING), [d]) for d in dragons)
