"""Hero Realms for a learning agent. Each move is one action, and `+1` is the next seat."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, get_args, get_type_hints

from wyrmhall.engine import Encoding, Move, Observation, SeatView
from wyrmhall.games.hero_realms.cards import CARDS, FIRE_GEM, RESOURCES
from wyrmhall.games.hero_realms.formats import FORMATS
from wyrmhall.games.hero_realms.shapes import Place, PlayerBoard, Question, Usable

_QUESTIONS = get_args(get_type_hints(Question)["kind"])
_PROMISES = dict.fromkeys(product(("any", "action"), ("deck_top", "hand")), 1)
_FACTIONS = dict.fromkeys(sorted({card.faction for card in CARDS.values()} - {""}), 5)
_FOR_SALE = [card.id for card in CARDS.values() if card.pile != "starting"]
_MOST_DRAWN = 2


class HeroRealmsEncoding(Encoding):
    def __init__(self, seats: int, options: Mapping[str, Any]) -> None:
        super().__init__(seats, options)
        sets = FORMATS[options["format"]].sets
        self._copies = {card.id: card.copies * sets for card in CARDS.values()}
        self._market = {card: self._copies[card] for card in _FOR_SALE if card != FIRE_GEM}
        self._champions = {
            piece: 1 for card in CARDS.values() if card.defense for piece in self._pieces(card.id)
        }
        self._allies = {
            card: n for card, n in self._copies.items() if "ally" in CARDS[card].abilities
        }

    def _pieces(self, card: str) -> list[str]:
        return [f"{card}.{number + 1}" for number in range(self._copies[card])]

    def actions(self) -> Iterator[str]:
        yield from ("end_turn", "play_all", "use_all", "skip")
        for do in ("play", "discard", "recover", "bequeath", "sacrifice hand", "sacrifice discard"):
            yield from (f"{do} {card}" for card in CARDS)
        yield from (f"buy {card} to {to}" for card in _FOR_SALE for to in get_args(Place))
        for card, ability in product(CARDS.values(), get_args(Usable)):
            if ability in card.abilities:
                yield from (f"use {ability} {piece}" for piece in self._pieces(card.id))
        yield from (f"prepare {piece}" for piece in self._champions)
        yield from (f"choose {gain}" for gain in RESOURCES)
        yield from (f"draw {count + 1}" for count in range(_MOST_DRAWN))
        for target in range(1, self.seats):
            yield f"force_discard +{target}"
            yield from (f"attack +{target} with {size}" for size in ("all", "enough", "one"))
            for do in ("attack_champion", "stun"):
                yield from (f"{do} +{target} {piece}" for piece in self._champions)

    def spell(self, view: SeatView, move: Move) -> Sequence[str]:
        words = [do := move["do"]]
        if "target" in move:
            words.append(f"+{(move['target'] - view.seat) % self.seats}")
        if do == "attack":
            words += ["with", _attack_size(view, move)]
        words += [str(move[key]) for key in ("ability", "zone", "gain", "count") if key in move]
        if "card" in move:
            words.append(move.get("piece", move["card"]))
        if do == "buy":
            words += ["to", move["to"]]
        return [" ".join(words)]

    def observe(self, view: SeatView, out: Observation) -> None:
        board, private = view.board, view.private
        out.counts("hand", private["hand"], self._copies)
        out.counts("deck", private["deck"], self._copies)
        if board["shared_health"]:
            out.counts("teammate.hand", private["teammate"]["hand"], self._copies)
        out.counts("market", board["market"].values(), self._market)
        out.counts("sacrificed", board["sacrificed"], self._copies)
        out.number("market_deck", board["market_deck"], sum(self._market.values()))
        out.number("fire_gems", board["fire_gems"], self._copies[FIRE_GEM])
        out.number("round", board["round"], 30)
        out.number("rounds_left", board["max_rounds"] - board["round"], 30)

        me = board["players"][str(view.seat)]
        asked = me.get("asked", {})
        out.one_of("asked.kind", asked.get("kind"), _QUESTIONS)
        out.one_of("asked.card", asked.get("card"), CARDS)
        out.number("asked.count", asked.get("count", 0), 5)
        promises = [(each["only"], each["to"]) for each in me.get("next_acquire", ())]
        out.counts("next_acquire", promises, _PROMISES)
        ready = [each["card"] for each in me["play"].values() if each.get("ally") == "ready"]
        out.counts("allies_ready", ready, self._allies)
        side = next(side for side in board["sides"] if view.seat in side)
        for seat in self.seats_from(view.seat):
            out.flag("player.on_my_side", seat in side)
            out.flag("player.my_prey", seat in me["prey"])
            out.flag("player.hunts_me", view.seat in board["players"][str(seat)]["prey"])
            self._player(board["players"][str(seat)], out)

    def _player(self, player: PlayerBoard, out: Observation) -> None:
        out.one_of("player.status", player["status"], ("waiting", "acting", "done", "out"))
        out.flag("player.emperor", player.get("role") == "emperor")
        out.flag("player.guarded", player["guarded"])
        out.number("player.health", player["health"], 200)
        out.number("player.gold", player["gold"], 20)
        out.number("player.combat", player["combat"], 50)
        out.number("player.hand", player["hand"], 10)
        out.number("player.deck", player["deck"], 40)
        out.number("player.must_discard", player.get("must_discard", 0), 5)
        out.counts("player.discard", player["discard"], self._copies)
        out.counts("player.deck_top", player.get("deck_top", ()), self._copies)
        cards = [piece["card"] for piece in player["play"].values()]
        out.counts("player.play", cards, self._copies)
        out.counts("player.factions", filter(None, [CARDS[c].faction for c in cards]), _FACTIONS)
        prepared = [key for key, piece in player["play"].items() if piece.get("expended") is False]
        out.counts("player.prepared", prepared, self._champions)


def _attack_size(view: SeatView, move: Move) -> str:
    players = view.board["players"]
    if move["amount"] == players[str(view.seat)]["combat"]:
        return "all"
    return "enough" if move["amount"] == players[str(move["target"])]["health"] else "one"
