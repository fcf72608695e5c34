"""Checks that a game's standing answers are well formed, legal, and blind to hidden things."""

from collections.abc import Sequence
from typing import Any

from wyrmhall.engine.checks.case import require
from wyrmhall.engine.game import Game, Move
from wyrmhall.engine.playout import Playout
from wyrmhall_protocol.equality import position, same
from wyrmhall_protocol.topics.standing import MAX_QUESTIONS

MAX_ID = 64


def check_questions(game: Game[Any]) -> None:
    questions = game.standing_questions
    require(len(questions) <= MAX_QUESTIONS, f"it has over {MAX_QUESTIONS} standing questions")
    groups: list[Sequence[Any]] = [questions, *(question.answers for question in questions)]
    for group in groups:
        ids = [each.id for each in group]
        require(len(set(ids)) == len(ids), f"a standing id is used twice in {ids}")
        for each in group:
            require(0 < len(each.id) <= MAX_ID, f"{each.id!r} must have 1 to {MAX_ID} characters")
            require(each.text, f"the standing {each.id!r} has no text")
    for question in questions:
        require(question.answers, f"the standing question {question.id!r} has no answers")


def check_answers(play: Playout, seat: int, coming: Move, seed: int) -> None:
    """`seat` is asked, and is about to play `coming`."""
    if not play.game.standing_questions:
        return
    after = play.copy()
    events = after.play(seat, coming)
    worlds, later = (
        [true, true.redeal(None, seed=seed), true.redeal(None, seed=seed + 1)]
        for true in (play, after)
    )
    legal = [world.moves(seat) for world in worlds]
    for question in play.game.standing_questions:
        for answer in question.answers:
            name = f"the standing answer {answer.id!r} to {question.id!r}"
            move, *others = (answer.move(world.state, seat) for world in worlds)
            require(all(same(move, each) for each in others), f"{name} depends on hidden things")
            require(
                move is None or all(position(moves, move) is not None for moves in legal),
                f"{name} gives {move!r}, which is not legal in every deal",
            )
            if ends := answer.ends:
                ended = [
                    [
                        ends(world.state, each, event)
                        for each in range(play.seats)
                        for event in events
                    ]
                    for world in later
                ]
                require(ended.count(ended[0]) == len(ended), f"{name} ends by hidden things")
