"""Redealing what a viewer cannot know, and counting the components."""

from collections import Counter, defaultdict
from collections.abc import Hashable

from wyrmhall.engine import Random
from wyrmhall.games.dragonlance.components import DRAGONS, ITEMS
from wyrmhall.games.dragonlance.state import Card, State


def redeal(state: State, viewer: int | None, random: Random) -> State:
    state = state.copy()
    _redeal_cards(state, viewer, random)
    _redeal_items(state, viewer, random)
    return state


def _redeal_cards(state: State, viewer: int | None, random: Random) -> None:
    """Reshuffle hidden cards within each shuffle's group, since everyone knows the groups."""
    others = [horde for horde in state.hordes.values() if horde.seat != viewer]
    pools: defaultdict[int, list[Card]] = defaultdict(list)
    for card in sorted([*state.deck, *(card for horde in others for card in horde.hand)]):
        pools[card.shuffle].append(card)
    for shuffle in sorted(pools):
        random.shuffle(pools[shuffle])
    for horde in others:
        horde.hand = tuple(pools[card.shuffle].pop() for card in horde.hand)
    state.deck = tuple(pools[card.shuffle].pop() for card in state.deck)


def _redeal_items(state: State, viewer: int | None, random: Random) -> None:
    unseen = [c for c in state.citadels.values() if not c.revealed and viewer not in c.seen_by]
    pool = sorted(citadel.item for citadel in unseen)
    random.shuffle(pool)
    for citadel in unseen:
        if citadel.side_known:
            side = ITEMS[citadel.item].side
            citadel.item = next(item for item in pool if ITEMS[item].side == side)
            pool.remove(citadel.item)
    random.shuffle(pool)
    for citadel in unseen:
        if not citadel.side_known:
            citadel.item = pool.pop()


def census(state: State) -> Counter[Hashable]:
    held = [card for horde in state.hordes.values() for card in horde.hand]
    return Counter(
        [
            *(card.spell for card in (*state.deck, *held)),
            *(casting.spell for casting in state.casting),
            *state.discards,
            *state.occupant.values(),
            *(citadel.guest for citadel in state.citadels.values() if citadel.guest),
            *state.crashed,
            *(name for colour in DRAGONS.keys() - state.hordes for name in DRAGONS[colour]),
            *(citadel.item for citadel in state.citadels.values() if citadel.stocked),
            *(dragon.item for dragon in state.dragons.values() if dragon.item),
            *state.lost_items,
        ]
    )
