"""What each move would do now, in numbers and words, from what everyone can see."""

from wyrmhall.games.dragon_arena.clash import damage_taken, itemised, modifiers
from wyrmhall.games.dragon_arena.effects import Act
from wyrmhall.games.dragon_arena.fighters import Stance
from wyrmhall.games.dragon_arena.shapes import Action, Prospect
from wyrmhall.games.dragon_arena.state import State

_TEXTS: dict[Action, str] = {
    "guard": "Stops a claw, and deals {damage} back.",
    "claw": "Deals {damage}, unless they guard.",
    "breath": "Deals {damage}, unless they soar.",
    "soar": "Dodges a breath.",
    "swap": "Brings in another dragon, which faces their move instead.",
}


def prospects(state: State, seat: int) -> dict[str, Prospect]:
    side = state.sides[seat]
    me, foe = side.stance, state.sides[1 - seat].stance
    found: dict[str, Prospect] = {
        action: _prospect(me, foe, action, state.round) for action in _TEXTS
    }
    if state.team_size - side.fallen() == 1:
        found["swap"]["barred"] = "There is no other dragon to come in."
    return found


def _prospect(me: Stance, foe: Stance, action: Action, round: int) -> Prospect:
    theirs: Action | None = "claw" if action == "guard" else None
    mine = modifiers(me, foe, action, theirs, round)
    damage = damage_taken(modifiers(foe, me, theirs, action, round), mine)
    # Only what it gains whatever the foe does. Who would swap in is secret, and so is its trait.
    gain = sum(
        sums.embers
        for power, sums in itemised(me, foe, action, None, round)
        if action != "swap" or power.source != "trait"
    )
    prospect = Prospect(
        name=action.capitalize(),
        text=_TEXTS[action].format(damage=damage),
        damage=damage,
        cost=mine.cost,
        gain=gain,
    )
    act: Act = "leave" if action == "swap" else action
    if bars := [power.name for power, sums in itemised(me, foe, act, None, round) if sums.bar]:
        prospect["barred"] = f"{bars[0]} forbids it now."
    elif mine.cost > me.embers:
        prospect["barred"] = f"It needs {mine.cost} {'ember' if mine.cost == 1 else 'embers'}."
    return prospect
