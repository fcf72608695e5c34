"""The hard bot's evaluation, which adds the odds of getting the lance and of being attacked."""

import math
from functools import cached_property

from wyrmhall.games.dragonlance import combat
from wyrmhall.games.dragonlance.board import COURTYARD, TOWER, Hex
from wyrmhall.games.dragonlance.bot import odds, restart
from wyrmhall.games.dragonlance.bot.chase import Chase, Spot, chase
from wyrmhall.games.dragonlance.bot.outlook import LANCE, RESERVE, SECOND, Outlook, Role
from wyrmhall.games.dragonlance.bot.routes import hex_counts, level_count, way_to
from wyrmhall.games.dragonlance.components import CEILING, DIE, LANCE_BONUS
from wyrmhall.games.dragonlance.state import Combat, Dragon, State

LANCER = 55.0
"""A Lancer's value, wherever it is. Its distance from home affects the chasers' chances instead."""
BARE = 2.0
"""The base value of a dragon that has a chance at the lance, not counting that chance."""
CAUTION = 0.6
"""The weight given to the enemy's best attack, since it may spend its roll on something else."""
HIDDEN_CARDS = (0, 3, 5)
"""About the best attack bonus in an unseen hand of no cards, of one, and of more."""
TOWER_HALT = 3
"""The points that are lost, on average, by stopping on the tower."""
HASTE = 0.4
"""The value of getting one point nearer a goal, apart from its effect on the odds."""
GATE = 30.0
"""The value of holding the only rival's gate."""
CAPTURED = 0.55
"""The chance of winning after a capture, with enemies alongside and a long way home."""


class Forecast(Outlook):
    def __init__(self, state: State, seat: int, foresight: int) -> None:
        super().__init__(state, seat)
        self.foresight = foresight
        self._chases: dict[str, Chase] = {}
        self._runners: dict[str, list[Dragon]] = {}
        self._blockade = restart.blockade(state, seat)
        self._guard = self._blockade.guard if self._blockade else None
        if self._blockade:
            self.roles[self._blockade.guard.id] = Role([self._blockade.post], SECOND, GATE / 2)

    def _rival_runners(self, colour: str) -> list[Dragon]:
        """Each rival horde's dragon nearest the tower, the nearest of all first."""
        if colour not in self._runners:
            state = self.state
            runners = [
                min(dragons, key=self.need)
                for other, horde in state.hordes.items()
                if horde.seat != state.hordes[colour].seat
                and (dragons := [d for d in state.members(other) if d is not self._guard])
            ]
            self._runners[colour] = sorted(runners, key=self.need)
        return self._runners[colour]

    def _chase(self, dragon: Dragon) -> Chase:
        """The chase by this dragon's horde of the Lancer, or of the rival nearest the lance."""
        if dragon.colour not in self._chases:
            quarry = self.lancer or self._rival_runners(dragon.colour)[0]
            start = quarry.hex, quarry.altitude
            way: list[Spot | None] = []
            if not self.lancer:
                way += [None] * (int(self.need(quarry)) + TOWER_HALT)
                start = TOWER, CEILING
            way += way_to(self.home(quarry), *start)[:-1]
            edge = self._menace(dragon, quarry) - LANCE_BONUS
            gate = self.state.gate
            armed = (gate(quarry.colour), start) if self.lancer else None
            self._chases[dragon.colour] = chase(gate(dragon.colour), edge, armed, tuple(way))
        return self._chases[dragon.colour]

    def _has_prospects(self, dragon: Dragon) -> bool:
        seat_of = self.state.seat_of
        if self.lancer:
            return seat_of(self.lancer) != seat_of(dragon) and self.role(dragon).weight > RESERVE
        return self.role(dragon).weight == 1

    def _prospects(self, dragon: Dragon, place: Hex, altitude: int) -> float:
        """The value of the dragon's chance of getting the lance from this spot."""
        stops_lancer = self._chase(dragon).chance(place, altitude)
        if self.lancer:
            return LANCER * stops_lancer
        need = int(self.role(dragon).need(place, altitude))
        rivals = self._rival_runners(dragon.colour)
        first = math.prod(odds.outruns(need, int(self.need(rival))) for rival in rivals)
        return LANCE * (first + (1 - first) * stops_lancer)

    def progress(self, dragon: Dragon, place: Hex, altitude: int) -> float:
        value = super().progress(dragon, place, altitude)
        if self._blockade and dragon is self._guard:
            return value + GATE * self._blockade.chance(place, altitude)
        if not self._has_prospects(dragon):
            return value
        role = self.role(dragon)
        value += (1 - HASTE) * role.weight * role.need(place, altitude)
        return value + self._prospects(dragon, place, altitude)

    def _stake(self, dragon: Dragon) -> float:
        if dragon is self.lancer:
            return self._kill_stake
        if self._blockade and self.state.seat_of(dragon) != self.seat:
            guard = self._blockade.guard  # A rival that is shut out is not worth a fight.
            return 1 - self._blockade.chance(guard.hex, guard.altitude)
        return super()._stake(dragon)

    def _capture_stake(self, lancer: Dragon) -> float:
        return odds.CAPTURE_OVER_KILL

    @cached_property
    def _kill_stake(self) -> float:
        """A kill starts a new race, so it may be worth more than a capture, or far less."""
        if self.lancer not in self.enemies or self._rivals > 1:
            return 1.0
        return odds.CAPTURE_OVER_KILL * restart.after_kill(self.state, self.seat) / CAPTURED

    def worth(self, dragon: Dragon, place: Hex, altitude: int) -> float:
        if dragon is self.lancer:
            return LANCER
        if not self._has_prospects(dragon):
            return self.role(dragon).worth
        if self.lancer or self.state.seat_of(dragon) == self.seat:
            return BARE + self._prospects(dragon, place, altitude)
        # `_prospects` would assume the wrong order of rolls: here the rival rolls first.
        ours = self._rival_runners(dragon.colour)[0]
        need = int(self.role(dragon).need(place, altitude))
        return BARE + LANCE * (1 - odds.outruns(int(self.need(ours)), need))

    def fight(self, fight: Combat, edge: int, place: Hex, altitude: int) -> tuple[float, float]:
        gain, rid = super().fight(fight, edge, place, altitude)
        attacker = self.state.dragons[fight.attacker]
        if fight.defender == self.state.lancer and self._has_prospects(attacker):
            gain -= rid * self._prospects(attacker, place, altitude)  # Success ends the chase.
        return gain, rid

    def danger(self, dragon: Dragon, place: Hex, altitude: int, but: Dragon | None = None) -> float:
        state = self.state
        if altitude == 0 or place == TOWER or place in state.citadels:
            return 0.0
        has_lance, inside = dragon is self.lancer, place in COURTYARD
        defence = state.leader(dragon.colour).defence + LANCE_BONUS * has_lance
        height, worst = odds.height(state, dragon, place, altitude), 0.0
        for enemy in self.enemies:
            # A chaser's prospects already include the risk that the Lancer attacks it.
            if enemy is but or (enemy is self.lancer and self._has_prospects(dragon)):
                continue
            steps = hex_counts(state.gate(enemy.colour), (enemy.hex,), True)[place] - 1
            cost = steps + level_count(enemy.altitude, altitude, inside != (enemy.hex in COURTYARD))
            if cost <= DIE:
                edge = self._menace(enemy, dragon) - defence
                worst = max(worst, odds.peril(cost, edge, height, has_lance))
        return CAUTION * worst * self.worth(dragon, place, altitude) if worst else 0.0

    def _menace(self, dragon: Dragon, target: Dragon) -> int:
        """The dragon's attack bonus, not counting movement."""
        state, hand = self.state, self.state.hordes[dragon.colour].hand
        if state.seat_of(dragon) == self.seat:
            spell = max((combat.spell_attack(card.spell, target) for card in hand), default=0)
        else:
            spell = HIDDEN_CARDS[min(len(hand), len(HIDDEN_CARDS) - 1)]
        lance = LANCE_BONUS * (dragon is self.lancer)
        return state.leader(dragon.colour).attack + dragon.gear.attack + lance + spell
