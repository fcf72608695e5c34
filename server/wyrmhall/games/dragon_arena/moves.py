"""Lists and takes the seats' moves. A choice changes nothing public until both have chosen."""

from wyrmhall.engine import Event, Move
from wyrmhall.games.dragon_arena import narration, rules
from wyrmhall.games.dragon_arena.shapes import Sealed, SealedChoice
from wyrmhall.games.dragon_arena.state import Choice, Replacement, State


def legal_moves(state: State, seat: int) -> list[Move]:
    side = state.sides[seat]
    if state.phase == "pick":
        unpicked = (dragon for dragon in range(len(side.dragons)) if dragon not in side.picks)
        return [{"action": "pick", "dragon": dragon} for dragon in unpicked]
    if state.phase == "replace":
        return [as_move(replacement) for replacement in rules.replacements(side)]
    return [as_move(choice) for choice in rules.choices(state, seat)]


def as_move(choice: Choice | Replacement) -> SealedChoice:
    if choice.dragon is None:
        return {"action": choice.action}
    return {"action": choice.action, "dragon": choice.dragon}


def apply(state: State, seat: int, move: Move) -> list[Event]:
    side = state.sides[seat]
    if state.phase == "pick":
        side.picks += (move["dragon"],)
        if len(side.picks) < state.team_size:
            return []
    elif state.phase == "replace":
        side.sealed = Replacement("send", move["dragon"])
    else:
        side.sealed = Choice(move["action"], move.get("dragon"))

    events: list[Event] = [Sealed(kind="sealed", seat=seat)]
    while state.phase != "over" and not rules.to_move(state):
        events += _reveal(state)
    return events


def _reveal(state: State) -> list[Event]:
    if state.phase == "pick":
        rules.begin(state)
        return [narration.entered(state, seat, "lead") for seat in (0, 1)]
    if state.phase == "replace":
        fallen = [seat for seat, side in enumerate(state.sides) if side.stance.health <= 0]
        rules.replace_fallen(state)
        return [narration.entered(state, seat, "replacement") for seat in fallen]
    before = state.copy()
    chosen = [side.sealed for side in state.sides if isinstance(side.sealed, Choice)]
    rules.play_round(state, chosen)
    return narration.round_events(before, chosen, state)
