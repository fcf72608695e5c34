"""Sharing a turn's points among the dragons, and taking the first step of the best plan."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wyrmhall.engine import Move
from wyrmhall.games.dragonlance import combat, flight, spells
from wyrmhall.games.dragonlance.board import OPEN, TOWER, Hex, distance
from wyrmhall.games.dragonlance.bot.outlook import CARD, RESERVE, Outlook
from wyrmhall.games.dragonlance.bot.routes import Route, level_count, routes
from wyrmhall.games.dragonlance.components import CEILING, CITADEL_DOOR, GATE_HEIGHT, ITEMS, SIDES
from wyrmhall.games.dragonlance.shapes import Aim
from wyrmhall.games.dragonlance.state import Combat, Dragon

TOWER_PRIZE = 8.0
SEARCH_PRIZE = 1.5


class Plan(NamedTuple):
    """One dragon's part in a turn."""

    gain: float
    points: int
    dragon: Dragon
    path: tuple[Hex, ...]
    altitude: int
    fight: Combat | None = None
    circling: int = 0
    """Points spent beside the target only to raise the attack."""


class Planner:
    """Plans the rest of a turn. Only the hard bot circles a target to raise its attack bonus."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.state, self.foresight = outlook, outlook.state, outlook.foresight
        self.points = outlook.state.turn.points

    def best_plans(self) -> list[Plan]:
        """The best plan for each dragon that has one, within the points: a small knapsack."""
        best: dict[int, tuple[float, list[Plan]]] = {0: (0.0, [])}
        for dragon in self.state.members(self.state.turn.horde):
            earlier = list(best.items())
            for plan in self._options(dragon):
                for used, (gain, plans) in earlier:
                    total = used + plan.points
                    if total <= self.points and (
                        total not in best or gain + plan.gain > best[total][0]
                    ):
                        best[total] = gain + plan.gain, [*plans, plan]
        # Every point must be spent, so a plan that leaves some over is a last resort.
        used = max(best, key=lambda used: best[used][0] - (self.points - used))
        return best[used][1]

    def _options(self, dragon: Dragon) -> list[Plan]:
        """The dragon's best plan for each number of points."""
        outlook = self.outlook
        targets = [
            enemy
            for enemy in outlook.enemies
            if enemy.place == "air"
            and dragon.id not in self.state.turn.attacked
            and distance(enemy.hex, dragon.hex) + abs(enemy.altitude - dragon.altitude)
            <= self.points + 1
        ]
        danger = outlook.danger(dragon, dragon.hex, dragon.altitude)
        if outlook.role(dragon).weight == RESERVE and not danger and not targets:
            return []
        ways = routes(self.state, dragon)
        now = outlook.progress(dragon, dragon.hex, dragon.altitude) - danger
        best: dict[int, Plan] = {}
        plans = [*self._flights(dragon, ways)]
        for target in targets:
            plans += self._attacks(dragon, target, ways)
        for plan in plans:
            if plan.points not in best or plan.gain > best[plan.points].gain:
                best[plan.points] = plan
        return [plan._replace(gain=plan.gain - now) for plan in best.values()]

    def _cost(self, dragon: Dragon, route: Route, altitude: int) -> int:
        """The points needed to fly `route` and reach `altitude`. If illegal, more than we have."""
        turn, change = self.state.turn, altitude - dragon.altitude
        stuck = dragon.id in turn.halted or dragon.place in ("tower", "citadel")
        if not route.path and change and (stuck or change * turn.trend.get(dragon.id, 0) < 0):
            return self.points + 1
        return len(route.path) + level_count(dragon.altitude, altitude, route.through_gate)

    def _stops(self, dragon: Dragon, place: Hex, spare: int) -> Iterator[tuple[int, float]]:
        """The altitudes at which it might stop there, each with any prize for doing so."""
        state = self.state
        if place == TOWER:
            if not state.lancer:
                yield CEILING, TOWER_PRIZE
        elif citadel := state.citadels.get(place):
            known = citadel.revealed or citadel.side_known or self.outlook.seat in citadel.seen_by
            useless = known and ITEMS[citadel.item].side != SIDES[dragon.colour]
            barred = dragon.id == state.lancer or citadel.guest or dragon.id in state.turn.left
            if citadel.stocked and not (useless or barred or dragon.item):
                yield CITADEL_DOOR, SEARCH_PRIZE
        else:
            low = max(state.floor(place), dragon.altitude - spare)
            for altitude in range(low, min(CEILING, dragon.altitude + spare) + 1):
                yield altitude, 0.0

    def _flights(self, dragon: Dragon, ways: dict[Hex, Route]) -> Iterator[Plan]:
        by_cost: dict[int, list[tuple[float, int, Hex]]] = {}
        for place, route in ways.items():
            for altitude, prize in self._stops(dragon, place, self.points - len(route.path)):
                cost = self._cost(dragon, route, altitude)
                if 0 < cost <= self.points:
                    value = self.outlook.progress(dragon, place, altitude) + prize
                    by_cost.setdefault(cost, []).append((value, altitude, place))
        for cost, stops in by_cost.items():
            # Of equally good stops the higher is tried first, since it is the safer.
            for value, altitude, place in sorted(stops, reverse=True)[: self.foresight or 1]:
                gain = value - self.outlook.danger(dragon, place, altitude)
                yield Plan(gain, cost, dragon, ways[place].path, altitude)

    def _attacks(self, dragon: Dragon, target: Dragon, ways: dict[Hex, Route]) -> Iterator[Plan]:
        state, outlook, altitude = self.state, self.outlook, target.altitude
        aims: Sequence[Aim] = ("damage", "lance") if target.id == state.lancer else ("damage",)
        weight, spell = outlook.role(dragon).weight, self._best_spell(dragon, target)
        for place in OPEN[target.hex]:
            if place not in ways or flight.is_building(state, place):
                continue
            cost = self._cost(dragon, ways[place], altitude)
            if cost > self.points or altitude < state.floor(place):
                continue
            value = outlook.progress(dragon, place, altitude)
            before = self.outlook.danger(dragon, place, altitude)
            after = self.outlook.danger(dragon, place, altitude, but=target)
            for aim in aims:
                fight = Combat(dragon.id, target.id, aim, ranged=False)
                edge = outlook.edge(fight)
                for spent in range(cost, (self.points if self.foresight else cost) + 1):
                    gain, rid = outlook.fight(fight, edge + spent, place, altitude)
                    if spell:
                        more, sure = outlook.fight(fight, edge + spent + spell, place, altitude)
                        gain, rid = max((gain, rid), (more - CARD, sure))
                    if gain <= 0:
                        continue
                    gain += value - rid * after - (1 - rid) * before
                    for onward in range(self.points - spent + 1):
                        yield Plan(
                            gain + weight * onward,
                            spent + onward,
                            dragon,
                            ways[place].path,
                            altitude,
                            fight,
                            spent - cost,
                        )

    def _best_spell(self, dragon: Dragon, target: Dragon) -> int:
        if not spells.may_cast(self.state, dragon.colour, dragon.id):
            return 0
        hand = self.state.hordes[dragon.colour].hand
        return max(combat.spell_attack(card.spell, target) for card in hand)


def first_move(outlook: Outlook, plan: Plan, moves: Sequence[Move]) -> Move | None:
    """The listed move that begins the plan, if there is one."""
    dragon, fight = plan.dragon, plan.fight
    if plan.path:
        # If the first step is illegal, only altitude is in the way: the dragon must take off, or
        # reach the height of a gate, the tower or a citadel's door.
        door = flight.is_building(outlook.state, plan.path[0])
        level = plan.altitude if door else GATE_HEIGHT
        wishes = [flight.fly(dragon.id, plan.path[0]), _toward(dragon, level)]
    elif plan.altitude != dragon.altitude or not fight:
        wishes = [_toward(dragon, plan.altitude)]
    else:
        beside = OPEN[outlook.state.dragons[fight.defender].hex]
        wishes = [
            flight.fly(dragon.id, to)
            for to in sorted(OPEN[dragon.hex], key=lambda to: to not in beside)
            if plan.circling >= (1 if to in beside else 2)
            and not flight.is_building(outlook.state, to)
        ]
        wishes += [
            move
            for move in moves
            if (move.get("dragon"), move.get("target"), move.get("aim")) == fight[:3]
        ]
    return next((wish for wish in wishes if wish in moves), None)


def _toward(dragon: Dragon, altitude: int) -> Move:
    if altitude > dragon.altitude:
        return flight.climb(dragon.id, dragon.altitude + 1)
    return flight.descend(dragon.id, dragon.altitude - 1)
