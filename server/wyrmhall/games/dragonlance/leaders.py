"""Who leads which horde: the leaders go by seat, or are dealt, or are chosen."""

from collections.abc import Sequence
from typing import Literal

from wyrmhall.engine import Random
from wyrmhall.games.dragonlance import cards
from wyrmhall.games.dragonlance.board import LAIRS
from wyrmhall.games.dragonlance.components import COLOURS, DRAGONS, SIDES
from wyrmhall.games.dragonlance.state import Dragon, Horde, Play, Question, State, Turn

Method = Literal["by-seat", "dealt", "chosen"]


def assign(play: Play, method: Method) -> None:
    """Give every lair in play its horde, or ask for the first choice."""
    state = play.state
    if method == "chosen":
        state.question = Question("choose_leader", "")
        return
    if method == "dealt":
        state.colours = _deal([lair.corner for lair in state.empty_lairs], play.random)
    while state.empty_lairs:
        _muster(state, state.colours[state.empty_lairs[0].corner])
    _begin(play)


def _deal(corners: Sequence[int], random: Random) -> tuple[str, ...]:
    """Shuffle the colours round the board until both sides are in play."""
    colours = list(COLOURS)
    while True:
        random.shuffle(colours)
        if len({SIDES[colours[corner]] for corner in corners}) > 1:
            return tuple(colours)


def on_offer(state: State) -> list[str]:
    """The colours that may be chosen. The last choice must bring in a side that is missing."""
    free = [colour for colour in COLOURS if colour not in state.hordes]
    sides = {SIDES[colour] for colour in state.hordes}
    if len(state.empty_lairs) == 1 and len(sides) == 1:
        return [colour for colour in free if SIDES[colour] not in sides]
    return free


def choose(play: Play, colour: str) -> None:
    state = play.state
    play.tell("leader_chosen", horde=colour, seat=state.empty_lairs[0].seat)
    _muster(state, colour)
    if not state.empty_lairs:
        _begin(play)
    elif len(left := on_offer(state)) == 1:
        choose(play, left[0])
    else:
        state.question = Question("choose_leader", "")


def _muster(state: State, colour: str) -> None:
    """Put a horde in the next empty lair. It plays before those that are already in place."""
    (seat, corner), state.empty_lairs = state.empty_lairs[0], state.empty_lairs[1:]
    swap = {colour: state.colours[corner], state.colours[corner]: colour}
    state.colours = tuple(swap.get(each, each) for each in state.colours)
    altitude = state.starting_altitude
    dragons = {
        name: Dragon(name, colour, place, altitude, "air" if altitude else "lair")
        for name, place in zip(DRAGONS[colour], LAIRS[corner], strict=True)
    }
    state.hordes = {colour: Horde(seat, corner, DRAGONS[colour])} | state.hordes
    state.dragons = dragons | state.dragons
    state.occupant = {dragon.hex: name for name, dragon in dragons.items()} | state.occupant


def _begin(play: Play) -> None:
    first = next(iter(play.state.hordes))
    play.state.turn, play.state.question = Turn(first), Question("roll", first)
    cards.refill(play)
