"""A bot's turn: play, use abilities, buy, attack. Its `Taste` makes it `normal` or `hard`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations

from wyrmhall.engine.game import Move
from wyrmhall.games.hero_realms.cards import CARDS, FIRE_GEM
from wyrmhall.games.hero_realms.moves import END_TURN, SKIP, exposed_champions, legal_moves
from wyrmhall.games.hero_realms.state import Player, State
from wyrmhall.games.hero_realms.taste import Taste

_JUNK = ("gold", "dagger", "shortsword", "ruby")
"""The starting cards, in the order in which they are best thrown away."""
_MOST_WEIGHED = 7
_LOW_HEALTH = 15
_OPS = {
    (card.id, name): {step.op for step in ability} | {s.then.op for s in ability if s.then}
    for card in CARDS.values()
    for name, ability in card.abilities.items()
}


def _does(move: Move, *ops: str) -> bool:
    return not _OPS.get((move["card"], move.get("ability", "primary")), set()).isdisjoint(ops)


class Bot:
    """Chooses one move for a player."""

    def __init__(self, state: State, player: Player, taste: Taste) -> None:
        self.state, self.player, self.taste = state, player, taste
        self.moves: dict[str, list[Move]] = defaultdict(list)
        for move in legal_moves(state, player):
            self.moves[move.get("ability") or move["do"]].append(move)
        # A teammate who is still playing may have plans for their own pools.
        lender = state.lender(player)
        spare = lender if lender and not lender.acting else None
        self.gold = player.gold + (spare.gold if spare else 0)
        self.combat = player.combat + (spare.combat if spare else 0)

    def choose(self) -> Move:
        if self.player.steps:
            return self.answer(self.player.steps[0].op)
        return (
            self.win()
            or self.play()
            or self.use()
            or self.buy()
            or next(iter(self.moves["expend"]), None)
            or self.cash_in()
            or self.attack()
            or END_TURN
        )

    def win(self) -> Move | None:
        for move in self.moves["attack"]:
            victim = self.state.players[move["target"]]
            if move["amount"] >= victim.health and self.state.ending(self.player, victim):
                return move
        return None

    def play(self) -> Move | None:
        plays = self.moves["play"]
        if not plays:
            return None
        if self.taste.plans:
            # Use sacrifice and discard effects first, while starting cards are still in hand for
            # them to remove.
            options = plays + self.moves["expend"] + self.moves["ally"]
            if sifters := [move for move in options if _does(move, "sacrifice", "discard")]:
                return sifters[0]
        return (self.moves["play_all"] or plays)[0]

    def use(self) -> Move | None:
        if self.moves["use_all"]:
            return self.moves["use_all"][0]
        for move in self.moves["expend"] + self.moves["ally"]:
            # Recover after buying, since a purchase may put a better card in the discard pile.
            if _does(move, "recover") and self.taste.plans:
                continue
            if _does(move, "prepare") and not any(p.expended for p in self.player.play.values()):
                continue
            if move["ability"] == "ally" and _does(move, "stun") and not self.exposed():
                continue
            return move
        return None

    def exposed(self) -> bool:
        return any(exposed_champions(self.state, self.player))

    def buy(self) -> Move | None:
        return self.spend(self.moves["buy"], self.gold, lambda c: CARDS[c].cost, self.taste.worth)

    def spend(
        self,
        moves: Sequence[Move],
        budget: int,
        price: Callable[[str], int],
        worth: Callable[[str], float],
    ) -> Move | None:
        """The best affordable move or, if the bot plans, the best in the best affordable set."""
        offers = [(worth(move["card"]), price(move["card"]), move) for move in moves]
        offers = [offer for offer in offers if offer[0] > 0 and offer[1] <= budget]
        if not offers:
            return None
        offers.sort(key=lambda offer: (offer[0], offer[2].get("to") == "hand"), reverse=True)
        if not self.taste.plans or self.player.next_acquire:
            return offers[0][2]
        baskets = (
            basket
            for size in (1, 2, 3)
            for basket in combinations(offers[:_MOST_WEIGHED], size)
            if sum([offer[1] for offer in basket]) <= budget
        )
        return max(baskets, key=lambda basket: sum([offer[0] for offer in basket]))[0][2]

    def guards(self, seat: int) -> list[int]:
        """The defense of each guard that covers a seat."""
        owner = self.state.players[seat]
        return [
            CARDS[piece.card].defense
            for head in filter(None, (owner, self.state.partner(owner)))
            for piece in head.play.values()
            if CARDS[piece.card].guard
        ]

    def to_kill(self, seat: int) -> int:
        return self.state.players[seat].health + sum(self.guards(seat))

    def victim(self) -> int:
        """The seat to attack: one that can be defeated now, else an emperor, else the weakest."""
        emperors = self.state.format.emperors
        if len(self.player.prey) == 1:
            return self.player.prey[0]

        def appeal(seat: int) -> tuple[bool, bool, int]:
            needed = self.to_kill(seat)
            return needed <= self.player.combat, seat in emperors, -needed

        return max(self.player.prey, key=appeal)

    def cash_in(self) -> Move | None:
        moves = self.moves["sacrifice"]
        if not moves:
            return None
        bonuses = [CARDS[move["card"]].abilities["sacrifice"][0] for move in moves]
        most = self.player.combat + sum(step.count for step in bonuses if step.op == "combat")
        victim = self.victim()
        if most >= self.to_kill(victim):
            return moves[0]
        if most < min(self.guards(victim), default=0):
            return None
        return next((move for move in moves if self.taste.cashes_in(move["card"])), None)

    def attack(self) -> Move | None:
        stuns, blows = self.moves["attack_champion"], self.moves["attack"]
        if not stuns and not blows:
            return None
        victim = self.victim()
        # Attacks are listed largest first, so the last lethal one wastes the least.
        aimed = [move for move in blows if move["target"] == victim]
        if lethal := [m for m in aimed if m["amount"] >= self.state.players[victim].health]:
            return lethal[-1]
        blow = next(iter(aimed), None)

        def threat(card: str) -> float:
            return self.taste.threat(card) if blow else CARDS[card].cost

        if not blow:
            stuns = [move for move in stuns if move["target"] == victim] or stuns
        stun = self.spend(stuns, self.combat, lambda card: CARDS[card].defense, threat)
        return stun or blow or next(iter(blows), None)

    def answer(self, question: str) -> Move:
        options = self.moves[question]
        match question:
            case "choose":
                return max(options, key=self.gain_appeal)
            case "draw":
                return options[-1]
            case "discard":
                return min(options, key=lambda move: self.keep_appeal(move["card"]))
            case "sacrifice":
                junk = [move for move in options if move["card"] in _JUNK]
                return min(junk, key=self.sacrifice_cost, default=SKIP)
            case "force_discard":
                victim = self.victim()
                return next(move for move in options if move["target"] == victim)
        best = max(options, key=lambda move: self.keep_appeal(move["card"]))
        return SKIP if self.moves["skip"] and best["card"] in (*_JUNK, FIRE_GEM) else best

    def keep_appeal(self, card: str) -> float:
        if card not in _JUNK:
            return CARDS[card].cost
        order = ("dagger", "gold", "shortsword", "ruby") if self.taste.lateness < 0.5 else _JUNK
        return order.index(card) - len(order)

    def sacrifice_cost(self, move: Move) -> tuple[bool, bool, float]:
        card = move["card"]
        return card in _JUNK[2:], move["zone"] == "hand", self.keep_appeal(card)

    def gain_appeal(self, move: Move) -> float:
        rate = 1.0
        if move["gain"] == "health":
            rate = 1.1 if self.player.health < _LOW_HEALTH else 0.6
        elif move["gain"] == "gold":
            rate = 3 * (1 - self.taste.lateness)
            if self.taste.plans and not self.player.hand:
                unlocks = any(c and CARDS[c].cost == self.gold + 1 for c in self.state.market)
                rate *= 1.5 if unlocks else 0.3
        return float(rate * move["amount"])
