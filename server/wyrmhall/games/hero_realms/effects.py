"""What abilities do, step by step, stopping wherever the player has a choice."""

from dataclasses import dataclass, replace

from wyrmhall.engine.game import Event, Move
from wyrmhall.engine.randomness import Random
from wyrmhall.games.hero_realms.cards import FIRE_GEM, RESOURCES, Step
from wyrmhall.games.hero_realms.moves import amount, answers
from wyrmhall.games.hero_realms.state import Player, State, without


@dataclass(slots=True)
class Effects:
    """One move in progress: the state that it changes, and the events that it has caused."""

    state: State
    random: Random
    events: list[Event]

    def resolve(self, player: Player) -> None:
        """Carry out the player's steps until one needs an answer."""
        while player.steps:
            step = player.steps[0]
            if step.op in RESOURCES:
                self.gain(player, step.op, amount(player, step), step.card)
            elif step.op == "draw" and not step.optional:
                self.draw(player, step.count)
            elif step.op == "next_acquire":
                player.next_acquire += (step,)
            elif options := answers(self.state, player, step):
                # A discard is always asked: to skip the question would show that the hand
                # holds only one kind of card.
                if len(options) > 1 or step.op == "discard":
                    return
                self.answer(player, options[0])
                continue
            player.steps = player.steps[1:]

    def answer(self, player: Player, move: Move) -> None:
        step, player.steps = player.steps[0], player.steps[1:]
        seat, card = player.seat, move.get("card", "")
        match move["do"]:
            case "skip":
                return
            case "choose":
                self.gain(player, move["gain"], move["amount"], step.card)
            case "draw":
                self.draw(player, move["count"])
            case "discard":
                player.take_from_hand(card)
                player.put(card, "discard")
                self.events.append({"kind": "discard", "seat": seat, "card": card})
            case "sacrifice":
                if move["zone"] == "hand":
                    player.take_from_hand(card)
                else:
                    player.discard = without(player.discard, card)
                self.sacrifice(player, card, move["zone"])
            case "recover":
                player.discard = without(player.discard, card)
                player.put(card, "deck_top")
                self.events.append({"kind": "recover", "seat": seat, "card": card})
            case "force_discard":
                self.state.players[move["target"]].must_discard += 1
                self.events.append(
                    {"kind": "force_discard", "seat": seat, "target": move["target"]}
                )
            case "stun":
                self.stun(player, move, 0)
            case "prepare":
                key = move["piece"]
                player.play[key] = player.play[key]._replace(expended=False)
                self.events.append({"kind": "prepare", "seat": seat, "card": card, "piece": key})
            case "bequeath":
                heir = self.state.format.emperors[player.side]
                player.discard = without(player.discard, card)
                self.state.players[heir].put(card, "discard")
                self.events.append({"kind": "bequeath", "seat": seat, "target": heir, "card": card})
        player.steps = _sequel(step, move) + player.steps

    def gain(self, player: Player, resource: str, gained: int, card: str) -> None:
        if resource == "gold":
            player.gold += gained
        elif resource == "combat":
            player.combat += gained
        else:
            self.state.change_health(player, gained)
        if gained:
            self.events.append(
                {"kind": "gain", "seat": player.seat, "card": card, "gain": resource,
                 "amount": gained}
            )  # fmt: skip

    def draw(self, player: Player, count: int) -> None:
        count = min(count, len(player.deck) + len(player.discard))
        if count > len(player.deck):
            rest = count - len(player.deck)
            self.draw(player, len(player.deck))
            self._reshuffle(player)
            count = rest
        if not count:
            return
        player.deck, drawn = player.deck[:-count], player.deck[-count:]
        player.hand = tuple(sorted(player.hand + drawn))
        if known := min(count, player.known_top):
            player.known_hand = tuple(sorted(player.known_hand + drawn[-known:]))
            player.known_top -= known
        self.events.append({"kind": "draw", "seat": player.seat, "count": count})

    def _reshuffle(self, player: Player) -> None:
        # With the deck empty, anyone who counts cards can work out the whole hand.
        player.known_hand = player.hand
        deck = list(player.discard)
        self.random.shuffle(deck)
        player.deck, player.discard = tuple(deck), ()
        self.events.append({"kind": "shuffle", "seat": player.seat})

    def sacrifice(self, player: Player, card: str, zone: str) -> None:
        if card == FIRE_GEM:
            self.state.fire_gems += 1
        else:
            self.state.sacrificed += (card,)
        self.events.append({"kind": "sacrifice", "seat": player.seat, "card": card, "zone": zone})

    def stun(self, player: Player, move: Move, cost: int, borrowed: int = 0) -> None:
        owner = self.state.players[move["target"]]
        owner.put(owner.play.pop(move["piece"]).card, "discard")
        event = {
            "kind": "stun", "seat": player.seat, "target": owner.seat, "card": move["card"],
            "piece": move["piece"], "cost": cost,
        }  # fmt: skip
        self.events.append(event | {"borrowed": borrowed} if borrowed else event)


def _sequel(step: Step, answer: Move) -> tuple[Step, ...]:
    """The steps to do after `step` is answered: its remaining repeats, or else its `then` step."""
    if step.op != "draw" and step.count > 1:
        return (replace(step, count=step.count - 1),)
    if step.then is None:
        return ()
    return (step.then if step.then.count else replace(step.then, count=answer["count"]),)
