"""Values what each pair of choices in a round would lead to."""

from collections.abc import Sequence
from typing import NamedTuple

from wyrmhall.games.dragon_arena import rules
from wyrmhall.games.dragon_arena.bestiary import BATTLE
from wyrmhall.games.dragon_arena.bots.evaluation import WIN, edge, value, worth
from wyrmhall.games.dragon_arena.clash import clash, leave
from wyrmhall.games.dragon_arena.fighters import Stance
from wyrmhall.games.dragon_arena.shapes import Action
from wyrmhall.games.dragon_arena.state import Choice, State


class _Position(NamedTuple):
    """A side as a choice leaves it just before the clash."""

    action: Action
    fighter: Stance
    bench_worth: int
    bench_health: int


def payoffs(
    state: State, seat: int, mine: Sequence[Choice], theirs: Sequence[Choice]
) -> list[list[int]]:
    """The value for `seat` of each of its choices against each of the other seat's."""
    artifact, foes_artifact = state.sides[seat].artifact, state.sides[1 - seat].artifact
    columns = list(zip(theirs, _positions(state, 1 - seat, theirs), strict=True))
    is_last = state.round == BATTLE.rounds
    table = []
    for choice, (action, me, bench, rest) in zip(mine, _positions(state, seat, mine), strict=True):
        row = []
        for answer, (foes_action, foe, foes_bench, foes_rest) in columns:
            one, other = clash(me, foe, action, foes_action, state.round)
            health = rest + one.health if one.health > 0 else rest
            foes_health = foes_rest + other.health if other.health > 0 else foes_rest
            if is_last or not health or not foes_health:
                row.append(_ending(state, seat, choice, answer))
                continue
            lead = bench + worth(one, artifact) - foes_bench - worth(other, foes_artifact)
            row.append(value(lead + edge(one, other), health + foes_health))
        table.append(row)
    return table


def _positions(state: State, seat: int, choices: Sequence[Choice]) -> list[_Position]:
    side = state.sides[seat]
    waiting = {dragon: worth(side.dragons[dragon], side.artifact) for dragon in side.bench()}
    bench, health = sum(waiting.values()), sum(side.dragons[each].health for each in waiting)
    positions = []
    for action, dragon in choices:
        if dragon is None:
            positions.append(_Position(action, side.stance, bench, health))
            continue
        comes = side.dragons[dragon]
        goes = leave(side.stance, state.sides[1 - seat].stance, state.round)
        gain = worth(goes, side.artifact) - waiting[dragon]
        positions.append(
            _Position(action, comes, bench + gain, health + goes.health - comes.health)
        )
    return positions


def _ending(state: State, seat: int, mine: Choice, theirs: Choice) -> int:
    ended = state.copy()
    rules.play_round(ended, (theirs, mine) if seat else (mine, theirs))
    result = rules.result(ended)
    assert result is not None
    return WIN * ((seat in result.winners) - (1 - seat in result.winners))
