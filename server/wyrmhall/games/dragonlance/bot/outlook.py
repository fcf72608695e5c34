"""The normal bot's evaluation: each dragon's goal, and its value in movement points."""

from dataclasses import dataclass

from wyrmhall.games.dragonlance import combat
from wyrmhall.games.dragonlance.board import ONWARD, TOWER, Hex
from wyrmhall.games.dragonlance.bot import odds
from wyrmhall.games.dragonlance.bot.routes import Goal, way_to
from wyrmhall.games.dragonlance.components import CEILING, DIE
from wyrmhall.games.dragonlance.state import Combat, Dragon, State

CARD = 2.5
BODY = 4.0
"""`CARD` is a spell card's value, and `BODY` that of a dragon with no lead over the others."""
LEAD = 0.8
"""The share of a dragon's lead over the next in its horde that is added to its value."""
SECOND = 0.3
RESERVE = 0.1
"""The value of a point spent on a horde's second dragon, and on the rest. On the first it is 1."""
LANCE = 36.0
"""The value of a Lancer that has reached its lair."""
STRIDE = 5
PATIENCE = 4
"""A Lancer covers about STRIDE a turn, and waiting a turn for it is worth PATIENCE."""


@dataclass(slots=True)
class Role:
    goals: list[Goal]
    weight: float = RESERVE
    worth: float = BODY

    def need(self, place: Hex, altitude: int) -> float:
        return min([goal.cost(place, altitude) for goal in self.goals])


class Outlook:
    """The normal bot's judgement of a position."""

    foresight = 0
    """How many stops, for each dragon and cost, are checked for the enemy's reply."""

    def __init__(self, state: State, seat: int) -> None:
        self.state, self.seat = state, seat
        self.lancer = state.dragons.get(state.lancer)
        self.roles: dict[str, Role] = {}
        self._waypoints = self._lancers_stops(self.lancer) if self.lancer else []
        self._ram_hexes = {ONWARD[place] for place in state.citadels}
        self.enemies = [d for d in state.dragons.values() if state.seat_of(d) != seat]
        self._rivals = len({state.seat_of(enemy) for enemy in self.enemies})

    def role(self, dragon: Dragon) -> Role:
        if dragon.id not in self.roles:
            self._cast_roles(dragon.colour)
        return self.roles[dragon.id]

    def need(self, dragon: Dragon) -> float:
        return self.role(dragon).need(dragon.hex, dragon.altitude)

    def home(self, lancer: Dragon) -> Goal:
        lair = self.state.lair(lancer.colour)
        free = tuple(at for at in lair if self.state.occupant.get(at, lancer.id) == lancer.id)
        return Goal.at(self.state.gate(lancer.colour), free or lair, 0)

    def _lancers_stops(self, lancer: Dragon) -> list[tuple[Hex, int]]:
        """Where the Lancer is likely to end each coming turn, or else where it is."""
        way = way_to(self.home(lancer), lancer.hex, lancer.altitude)[:-1]
        return way[STRIDE - 1 :: STRIDE] or [(lancer.hex, lancer.altitude)]

    def _cast_roles(self, colour: str) -> None:
        state, lancer, gate = self.state, self.lancer, self.state.gate(colour)
        if lancer and state.seat_of(lancer) != state.hordes[colour].seat:
            goals = [
                Goal.at(gate, (place,), altitude, -PATIENCE * turns)
                for turns, (place, altitude) in enumerate(self._waypoints)
            ]
        else:
            goals = [Goal.at(gate, (TOWER,), CEILING)]
        horde = [d for d in state.members(colour) if d is not lancer and d.id not in self.roles]
        for dragon in horde:
            self.roles[dragon.id] = Role(goals)
        horde.sort(key=self.need)
        if lancer and lancer.colour == colour:
            home = self.home(lancer)
            left = home.cost(lancer.hex, lancer.altitude)
            self.roles[lancer.id] = Role([home], 1.0, max(3 * BODY, LANCE - LEAD * left))
            weights = [SECOND]
        else:
            weights = [1.0, SECOND]
        for rank, (dragon, weight) in enumerate(zip(horde, weights, strict=False), 1):
            lead = self.need(horde[rank]) - self.need(dragon) if rank < len(horde) else LANCE
            self.roles[dragon.id] = Role(goals, weight, BODY + LEAD * weight * lead)

    def progress(self, dragon: Dragon, place: Hex, altitude: int) -> float:
        """How good it is for the dragon to end its turn there, enemies aside."""
        role = self.role(dragon)
        value = -role.weight * role.need(place, altitude)
        if place in self._ram_hexes:
            value -= role.worth * (DIE + 1 - altitude) / DIE
        if place == self.state.gate(dragon.colour) and role.weight < 1:
            value -= 1  # It would be in the way of the dragon ahead of it.
        return value

    def worth(self, dragon: Dragon, place: Hex, altitude: int) -> float:
        """What is lost if the dragon crashes there."""
        return self.role(dragon).worth

    def danger(self, dragon: Dragon, place: Hex, altitude: int, but: Dragon | None = None) -> float:
        """The expected loss there to enemy attacks next turn. The normal bot ignores this risk."""
        return 0.0

    def edge(self, fight: Combat) -> int:
        """The attacker's modifiers less the defender's, as things stand."""
        attack = combat.total(combat.attack_modifiers(self.state, fight))
        return attack - combat.total(combat.defence_modifiers(self.state, fight))

    def _stake(self, dragon: Dragon) -> float:
        """The weight that this seat gives to harm done to the dragon."""
        if self.state.seat_of(dragon) == self.seat:
            return 1.0
        if dragon is self.lancer:
            wins_next_turn = max(0.0, (DIE + 1 - self.need(dragon)) / DIE)
            return 1 + 2 * wins_next_turn
        return 1 / self._rivals

    def _capture_stake(self, lancer: Dragon) -> float:
        """The weight that this seat gives to a capture from the Lancer."""
        return self._stake(lancer) + odds.CAPTURE_OVER_KILL - 1

    def _harm(self, dragon: Dragon, place: Hex, altitude: int, blow: odds.Blow) -> float:
        role = self.role(dragon)
        setback = role.weight * (role.need(place, altitude - 1) - role.need(place, altitude))
        loss = blow.kill * self.worth(dragon, place, altitude) + blow.levels * setback
        return self._stake(dragon) * loss

    def fight(self, fight: Combat, edge: int, place: Hex, altitude: int) -> tuple[float, float]:
        """The attacker's expected gain there, and its chance of a kill or of taking the lance."""
        state = self.state
        attacker, target = state.dragons[fight.attacker], state.dragons[fight.defender]
        two = state.leader(attacker.colour).better_die, state.leader(target.colour).better_die
        height = odds.height(state, target, target.hex, target.altitude) - attacker.gear.damage
        out = odds.blow(edge, height, *two)
        back = odds.blow(-edge, odds.height(state, attacker, place, altitude), *reversed(two))
        risk = 0.0 if fight.ranged else self._harm(attacker, place, altitude, back)
        if fight.aim == "damage":
            return self._harm(target, target.hex, target.altitude, out) - risk, out.kill
        if fight.aim == "item":
            return out.win * CARD - risk, 0.0
        prize = self._capture_stake(target) * self.worth(target, target.hex, target.altitude)
        return out.win * prize - risk, out.win
