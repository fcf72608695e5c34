"""Finding and losing items."""

from wyrmhall.games.dragonlance.components import DIE, ITEMS, ITEMS_A_HORDE, SEARCH_NEEDS, SIDES
from wyrmhall.games.dragonlance.events import Outcome
from wyrmhall.games.dragonlance.state import Citadel, Dragon, Play, State


def search(play: Play, dragon: Dragon, citadel: Citadel) -> None:
    die = play.random.roll(DIE)
    outcome = _look_inside(play.state, dragon, citadel) if die >= SEARCH_NEEDS else "failed"
    found = {"item": citadel.item} if outcome == "taken" else {}
    play.tell("searched", dragon=dragon.id, citadel=citadel.id, die=die, outcome=outcome, **found)


def _look_inside(state: State, dragon: Dragon, citadel: Citadel) -> Outcome:
    if not citadel.stocked:
        return "empty"
    if state.seat_of(dragon) not in citadel.seen_by:
        citadel.seen_by += (state.seat_of(dragon),)
    carried = sum(bool(member.item) for member in state.members(dragon.colour))
    if dragon.item or carried >= ITEMS_A_HORDE:
        return "seen"
    if ITEMS[citadel.item].side != SIDES[dragon.colour]:
        citadel.side_known = True
        return "seen"
    dragon.item, citadel.stocked, citadel.revealed = citadel.item, False, True
    return "taken"


def send_back(play: Play, dragon: Dragon) -> None:
    """Return the dragon's item, if it has one, to its citadel."""
    for citadel in play.state.citadels.values():
        if citadel.item == dragon.item:
            play.tell("item_returned", dragon=dragon.id, item=dragon.item, citadel=citadel.id)
            citadel.stocked, dragon.item = True, ""
