"""The in-depth checks that run at a sample of a game's positions."""

import pickle
from collections.abc import Sequence

import msgspec

from wyrmhall.engine.checks.case import Case, require
from wyrmhall.engine.checks.course import check_census, decision
from wyrmhall.engine.checks.secrecy import check_redeal, check_still_hidden, check_undo, sight
from wyrmhall.engine.checks.standing import check_answers
from wyrmhall.engine.checks.values import check_sent
from wyrmhall.engine.game import Event, Move
from wyrmhall.engine.playout import Playout
from wyrmhall.engine.randomness import Random


def check_views(play: Playout) -> None:
    shapes = play.game.shapes
    check_sent("the board", play.board, [shapes.board])
    for seat in range(play.seats):
        check_sent("a private view", play.private(seat), [shapes.private])


def check_events(play: Playout, events: Sequence[Event]) -> None:
    for event in events:
        check_sent("an event", event, play.game.shapes.events)
        require(isinstance(event.get("kind"), str), f"the event {event} has no kind")


def check_position(
    case: Case, play: Playout, coming: tuple[int, Move] | None, tries: int, chooser: Random
) -> None:
    """Check the views, the redeals, the `coming` move and up to `tries` moves of each seat."""
    saved = play.copy()
    saved.state = pickle.loads(pickle.dumps(play.state))
    require(saved.state == play.state, "the state is not equal to itself after pickling")
    require(play.copy().state == play.state, "a copy is not equal to its original")
    check_views(play)

    mover = coming[0] if coming else 0
    require(sight(saved, mover) == sight(play, mover), "pickling the state changes its views")
    onlooker = (mover + 1 + chooser.below(max(play.seats - 1, 1))) % play.seats
    for viewer in (None, mover, onlooker):
        check_redeal(play, viewer, case.played)
    require(saved.state == play.state, "a view or a redeal changed the state")

    for seat in play.to_move:
        moves = list(play.moves(seat))
        require(moves, f"seat {seat} is to move but has no legal move")
        distinct = {msgspec.json.encode(move, order="sorted") for move in moves}
        require(len(distinct) == len(moves), f"seat {seat} has a move listed twice")
        tried = moves
        if len(moves) > tries:
            tried = [moves[0], moves[-1], *(chooser.choice(moves) for _ in range(tries - 2))]
            tried += [coming[1]] if coming and coming[0] == seat else []
        for move in tried:
            case.move = seat, move
            _check_move(play, saved, seat, move, case.played)

    if coming:
        case.move = coming
        for viewer in (None, mover, onlooker):
            check_still_hidden(play, viewer, *coming, case.played)
        check_answers(play, *coming, case.played)


def _check_move(play: Playout, saved: Playout, seat: int, move: Move, seed: int) -> None:
    game = play.game
    check_sent("a move", move, game.shapes.moves, tuples=False)
    census = game.census(play.state)
    for world in (play.copy(), play.redeal(seat, seed=seed)):
        check_events(world, game.apply(world.state, seat, move, world.random))
        require(saved.state == play.state, "a move on a copy or a redeal changed the original")
        check_census(world, census, "a move")
        decision(world)
    check_undo(play, seat, move, seed)
