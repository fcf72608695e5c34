"""What a bot thinks a card is worth: its price for `normal`, its effects for `hard`."""

from collections import Counter
from functools import cache
from importlib.resources import files

import msgspec

from wyrmhall.games.hero_realms.cards import CARDS, FIRE_GEM, Ability
from wyrmhall.games.hero_realms.state import Player, State

_LONG_GAME = 12
"""The round by which most duels are nearly over."""


class Weights(msgspec.Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """See `weights.toml`."""

    early: dict[str, float]
    late: dict[str, float]
    habits: dict[str, float]
    cards: dict[str, float]


WEIGHTS = msgspec.toml.decode(
    files(__package__).joinpath("weights.toml").read_bytes(), type=Weights
)


class Taste:
    """The `normal` bot's valuation: it prefers costly cards and factions already in its deck."""

    plans = False
    """Whether the bot compares combinations of purchases and stuns, and orders its plays."""

    def __init__(self, state: State, player: Player) -> None:
        self.player = player
        weakest = min(state.players[seat].health for seat in (player.seat, *player.prey))
        hurt = max(0.0, 1 - weakest / state.format.health[0])
        self.lateness = (hurt + min(1.0, state.round / _LONG_GAME)) / 2
        self._factions: Counter[str] | None = None

    def friends(self, card: str) -> float:
        """The share of the player's cards that are of this card's faction."""
        if self._factions is None:
            self._factions = Counter([CARDS[own].faction for own in self.player.cards()])
        faction = CARDS[card].faction
        return self._factions[faction] / self._factions.total() if faction else 0.0

    def worth(self, card: str) -> float:
        """The gain from adding the card to the deck. Below zero, it is not worth buying."""
        if card == FIRE_GEM:
            return 0.5 - self.lateness
        return CARDS[card].cost + 3 * self.friends(card)

    def threat(self, champion: str) -> float:
        """The gain from stunning a champion, over spending that combat on its owner."""
        return CARDS[champion].cost

    def cashes_in(self, card: str) -> bool:
        """Whether to use a card's sacrifice ability even though that will not defeat anyone."""
        return card == FIRE_GEM and self.lateness > 0.4


class TunedTaste(Taste):
    """The `hard` bot's valuation, by effects. Its weights shift from gold to combat over a game."""

    plans = True

    def __init__(self, state: State, player: Player, weights: Weights = WEIGHTS) -> None:
        super().__init__(state, player)
        self.weights, self.habits = weights, weights.habits

    def _value(self, card: str, ability: str) -> float:
        early, late = _values(self.weights, card, ability)
        return early + (late - early) * self.lateness

    def worth(self, card: str) -> float:
        face, habits, friends = CARDS[card], self.habits, self.friends(card)
        ally_odds = min(1.0, habits["ally_base"] + habits["ally_per_friend"] * friends)
        worth = self._value(card, "expend" if face.defense else "primary")
        worth += ally_odds * self._value(card, "ally")
        worth += habits["sacrifice_bonus"] * self._value(card, "sacrifice")
        worth += face.defense * habits["guard_defense" if face.guard else "defense"]
        worth += habits["friend"] * friends + self.weights.cards.get(card, 0.0)
        return worth - habits["slot"] - habits["late_slot"] * self.lateness

    def threat(self, champion: str) -> float:
        habits = self.habits
        upkeep = self._value(champion, "expend") + self._value(champion, "ally") / 2
        price = habits["stun_price"] + habits["late_stun_price"] * self.lateness
        return upkeep - price * CARDS[champion].defense

    def cashes_in(self, card: str) -> bool:
        return self.lateness > self.habits["cash_gem" if CARDS[card].cost <= 2 else "cash_other"]


@cache
def _values(weights: Weights, card: str, name: str) -> tuple[float, float]:
    ability = CARDS[card].abilities.get(name, ())
    return _total(ability, weights.early), _total(ability, weights.late)


def _total(ability: Ability, weight: dict[str, float]) -> float:
    total = 0.0
    for step in ability:
        if step.options:
            total += max(_total((option,), weight) for option in step.options)
        elif step.op == "draw" and step.optional:
            total += step.count * (weight["draw"] + weight["discard"])
        else:
            total += step.count * weight[step.op] * (weight["per"] if step.per else 1)
            total += _total((step.then,), weight) if step.then else 0
    return total
