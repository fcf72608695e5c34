"""Rounds, turns, the movement roll and the citadels' advance."""

from collections.abc import Sequence

from wyrmhall.engine import Result
from wyrmhall.games.dragonlance import cards, damage, flight, movement
from wyrmhall.games.dragonlance.board import ONWARD, Hex
from wyrmhall.games.dragonlance.components import DIE, DRAW_UP_TO
from wyrmhall.games.dragonlance.state import Dragon, Play, Question, State, Turn


def roll(play: Play, haste: bool = False) -> None:
    state, turn = play.state, play.state.turn
    two = haste or state.leader(turn.horde).picks_die
    turn.dice = tuple(play.random.roll(DIE) for _ in range(2 if two else 1))
    if not haste and len(set(turn.dice)) > 1:
        play.tell("rolled", horde=turn.horde, dice=list(turn.dice))
        state.question = Question("pick_die", turn.horde)
        return
    kept = turn.dice if haste else turn.dice[:1]
    play.tell("rolled", horde=turn.horde, dice=list(turn.dice), points=sum(kept))
    keep_dice(play, kept)


def keep_dice(play: Play, dice: Sequence[int]) -> None:
    turn = play.state.turn
    turn.rolled, turn.points = True, sum(dice)
    for die in dice:
        if die <= DRAW_UP_TO:
            cards.draw(play, turn.horde)


def next_turn(play: Play) -> None:
    state = play.state
    order = list(state.hordes)
    later = order[order.index(state.turn.horde) + 1 :]
    new_round = not any(state.hordes[colour].dragons for colour in later)
    if new_round:
        if state.round == state.max_rounds:
            state.result = result_on_time(state)
            return
        state.round += 1
    colour = next(colour for colour in later + order if state.hordes[colour].dragons)
    state.turn = Turn(colour)
    play.tell("turn", horde=colour, seat=state.hordes[colour].seat, round=state.round)
    for dragon in state.members(colour):
        if dragon.misses_turn:
            dragon.misses_turn = False
            state.turn.halted += (dragon.id,)
    if new_round and state.citadels:
        _advance_citadels(play)


def result_on_time(state: State) -> Result:
    if state.lancer:
        return Result([state.seat_of(state.dragons[state.lancer])], "held the lance at the end")
    counts = state.dragon_counts()
    most = [seat for seat, count in enumerate(counts) if count == max(counts)]
    return Result(most, "most dragons at the end")


def _advance_citadels(play: Play) -> None:
    state = play.state
    state.citadels = {ONWARD[place]: citadel for place, citadel in state.citadels.items()}
    for place, citadel in state.citadels.items():
        if citadel.guest:
            state.dragons[citadel.guest].hex = place
    state.rammed = tuple(state.occupant[at] for at in state.citadels if at in state.occupant)
    play.tell("citadels_advanced")


def ram_next(play: Play) -> None:
    state = play.state
    dragon, state.rammed = state.dragons[state.rammed[0]], state.rammed[1:]
    play.tell("rammed", dragon=dragon.id, hex=dragon.hex)
    free = flight.push_hexes(state, dragon)
    if ONWARD[dragon.hex] in free:
        push(play, dragon, ONWARD[dragon.hex])
    elif free:
        state.question = Question("pushed", dragon.colour, dragon.id)
    else:
        damage.crash(play, dragon)


def push(play: Play, dragon: Dragon, to: Hex) -> None:
    movement.relocate(play, dragon, to, dragon.altitude, "push")
    damage.hit(play, dragon, "collision", play.random.roll(DIE))
