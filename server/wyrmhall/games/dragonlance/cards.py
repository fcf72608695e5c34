"""The deck, the hands and the discards."""

from collections.abc import Iterable

from wyrmhall.games.dragonlance.state import Card, Play


def draw(play: Play, colour: str) -> None:
    state = play.state
    if not state.deck and state.discards:
        held = [card.shuffle for horde in state.hordes.values() for card in horde.hand]
        shuffle = max(held, default=0) + 1
        deck = [Card(spell, shuffle) for spell in state.discards]
        play.random.shuffle(deck)
        state.deck, state.discards = tuple(deck), ()
        play.tell("reshuffled", cards=len(deck))
    if state.deck:
        state.hordes[colour].hand += state.deck[:1]
        state.deck = state.deck[1:]
        play.tell("drew", horde=colour)


def take_from_hand(play: Play, colour: str, spell: str) -> None:
    horde = play.state.hordes[colour]
    index = [card.spell for card in horde.hand].index(spell)
    horde.hand = horde.hand[:index] + horde.hand[index + 1 :]
    refill(play)


def discard(play: Play, spells: Iterable[str]) -> None:
    play.state.discards += tuple(spells)
    refill(play)


def refill(play: Play) -> None:
    """Gunthar's hand is never empty while there is a card to draw."""
    for colour, horde in play.state.hordes.items():
        if horde.dragons and not horde.hand and play.state.leader(colour).refills_hand:
            draw(play, colour)
