"""The course of a battle. Nothing here makes events, so a bot can play rounds cheaply."""

from collections.abc import Sequence

from wyrmhall.engine import Result
from wyrmhall.games.dragon_arena.bestiary import BATTLE
from wyrmhall.games.dragon_arena.clash import can, clash, leave
from wyrmhall.games.dragon_arena.fighters import Stance
from wyrmhall.games.dragon_arena.shapes import Action
from wyrmhall.games.dragon_arena.state import Choice, Replacement, Side, State

_MAY_BE_BARRED: tuple[Action, ...] = ("claw", "breath", "soar")


def to_move(state: State) -> list[int]:
    return [seat for seat, side in enumerate(state.sides) if _is_asked(state, side)]


def _is_asked(state: State, side: Side) -> bool:
    if state.phase == "pick":
        return len(side.picks) < state.team_size
    if state.phase == "replace":
        # A side's last dragon comes in unasked.
        return side.sealed is None and side.stance.health <= 0 and len(side.bench()) > 1
    return state.phase == "fight" and side.sealed is None


def choices(state: State, seat: int) -> list[Choice]:
    """What a seat may choose in this round, starting with the guard."""
    side = state.sides[seat]
    me, foe = side.stance, state.sides[1 - seat].stance
    found = [Choice("guard")]
    found += [Choice(action) for action in _MAY_BE_BARRED if can(me, foe, action, state.round)]
    if can(me, foe, "leave", state.round):
        found += [Choice("swap", dragon) for dragon in side.bench()]
    return found


def replacements(side: Side) -> list[Replacement]:
    return [Replacement("send", dragon) for dragon in side.bench()]


def begin(state: State) -> None:
    """Both sides have picked, and their first dragons enter."""
    for side in state.sides:
        send_in(side, side.picks[0])
    state.phase = "fight"


def play_round(state: State, chosen: Sequence[Choice]) -> None:
    """Resolve both seats' choices. The phase is then `replace` if a dragon must be replaced."""
    one, other = state.sides
    facing = other.stance, one.stance
    for side, foe, (action, dragon) in zip(state.sides, facing, chosen, strict=True):
        side.sealed = None
        side.history += (action,)
        if dragon is not None:
            side.dragons[side.fighter] = leave(side.stance, foe, state.round)
            _show(side, dragon)
    first, second = clash(one.stance, other.stance, chosen[0].action, chosen[1].action, state.round)
    one.dragons[one.fighter], other.dragons[other.fighter] = first, second

    someone_fell = first.health <= 0 or second.health <= 0
    if state.round == BATTLE.rounds or (someone_fell and not (one.standing() and other.standing())):
        state.phase = "over"
    else:
        state.phase = "replace" if someone_fell else "fight"
        state.round += 1


def replace_fallen(state: State) -> None:
    """Send in the sealed replacements together. A side that has sealed none sends its next."""
    for side in state.sides:
        if side.stance.health <= 0:
            sealed, side.sealed = side.sealed, None
            send_in(side, sealed.dragon if isinstance(sealed, Replacement) else side.bench()[0])
    state.phase = "fight"


def send_in(side: Side, dragon: int) -> None:
    _show(side, dragon)
    waiting = side.stance
    side.dragons[dragon] = Stance(waiting.fighter, waiting.health, waiting.embers, "enter")


def _show(side: Side, dragon: int) -> None:
    side.fighter = dragon
    if dragon not in side.seen:
        side.seen += (dragon,)


def result(state: State) -> Result | None:
    if state.phase != "over":
        return None
    survivors = [seat for seat, side in enumerate(state.sides) if side.standing()]
    return Result(survivors, "knockout") if len(survivors) == 1 else on_points(state)


def on_points(state: State) -> Result:
    ones, others = (side.totals() for side in state.sides)
    if ones == others:
        return Result([0, 1], "draw")
    return Result([0 if ones > others else 1], "embers" if ones[0] == others[0] else "health")
