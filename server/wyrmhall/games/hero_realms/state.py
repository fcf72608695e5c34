"""All that changes in a game. Piles are tuples, so copies and views can share them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wyrmhall.engine.game import Result
from wyrmhall.games.hero_realms.cards import CARDS, Step
from wyrmhall.games.hero_realms.formats import Format, Seats

Pile = tuple[str, ...]


class Piece(NamedTuple):
    """A card in play."""

    card: str
    order: int
    expended: bool = False
    ally: Literal["locked", "ready", "used"] = "locked"


@dataclass(slots=True)
class Player:
    seat: int
    side: int
    health: int
    deck: Pile
    """The top card is the last."""
    hand: Pile = ()
    """Sorted."""
    discard: Pile = ()
    play: dict[str, Piece] = field(default_factory=dict)
    gold: int = 0
    combat: int = 0
    steps: tuple[Step, ...] = ()
    """The remaining steps of an ability. Between moves, the first awaits this player's answer."""
    next_acquire: tuple[Step, ...] = ()
    must_discard: int = 0
    acting: bool = False
    """It is this player's turn, and they have not ended it."""
    prey: Seats = ()
    """Whom this player may attack or make discard."""
    rivals: Seats = ()
    """Whose champions this player may attack or stun."""
    known_hand: Pile = ()
    """The cards that anyone who has watched closely knows to be in the hand."""
    known_top: int = 0
    """How many of the deck's top cards were put there face up."""

    def copy(self) -> "Player":
        return Player(
            self.seat, self.side, self.health, self.deck, self.hand, self.discard,
            self.play.copy(), self.gold, self.combat, self.steps, self.next_acquire,
            self.must_discard, self.acting, self.prey, self.rivals, self.known_hand,
            self.known_top,
        )  # fmt: skip

    def cards(self) -> Pile:
        return (*self.deck, *self.hand, *self.discard, *(p.card for p in self.play.values()))

    def has_guard(self) -> bool:
        for piece in self.play.values():  # noqa: SIM110 (a generator costs twice as much)
            if CARDS[piece.card].guard and not piece.expended:
                return True
        return False

    def take_from_hand(self, card: str) -> None:
        self.hand = without(self.hand, card)
        if card in self.known_hand:
            self.known_hand = without(self.known_hand, card)

    def put(self, card: str, place: str) -> None:
        """Add a card that everyone has seen to the `discard` pile, `deck_top` or `hand`."""
        if place == "discard":
            self.discard += (card,)
        elif place == "deck_top":
            self.deck += (card,)
            self.known_top += 1
        else:
            self.hand = tuple(sorted((*self.hand, card)))
            self.known_hand = tuple(sorted((*self.known_hand, card)))


@dataclass(slots=True)
class State:
    format: Format
    max_rounds: int
    share_pools: bool
    exact_attacks: bool
    """An attack may be for exactly the target's health. Version 1 of the rules lacks this."""
    sides: tuple[Seats, ...]
    players: list[Player]
    market: Pile
    """Five slots; an empty one is the empty string."""
    market_deck: Pile
    fire_gems: int
    first: int
    """The side that began."""
    turn: int
    """The side whose turn it is."""
    round: int = 1
    sacrificed: Pile = ()
    fallen: Seats = ()
    """The seats that are out, earliest first."""
    result: Result | None = None

    def copy(self) -> "State":
        return State(
            self.format, self.max_rounds, self.share_pools, self.exact_attacks, self.sides,
            [player.copy() for player in self.players], self.market, self.market_deck,
            self.fire_gems, self.first, self.turn, self.round, self.sacrificed, self.fallen,
            self.result,
        )  # fmt: skip

    def partner(self, player: Player) -> Player | None:
        """The player's teammate in the Hydra format, and otherwise `None`."""
        return self.players[player.seat ^ 1] if self.format.one_body else None

    def lender(self, player: Player) -> Player | None:
        """The teammate whose pools make up what this player's cannot pay."""
        return self.partner(player) if self.share_pools else None

    def guarded(self, player: Player) -> bool:
        partner = self.partner(player)
        return player.has_guard() or (partner is not None and partner.has_guard())

    def ending(self, victor: Player, victim: Player) -> str | None:
        """The reason why the game would end if `victim` fell, or `None` if it would go on."""
        if self.format.first_blood:
            return "first blood"
        if victim.seat in self.format.emperors:
            return "the emperor fell"
        falling = (victim, self.partner(victim))
        if any(p.health and p.side != victor.side and p not in falling for p in self.players):
            return None
        return "last standing"

    def change_health(self, player: Player, change: int) -> None:
        player.health = max(0, player.health + change)
        if partner := self.partner(player):
            partner.health = player.health


def without(pile: Pile, card: str) -> Pile:
    place = pile.index(card)
    return pile[:place] + pile[place + 1 :]
