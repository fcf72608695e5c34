"""Checks on what seats bring: the rules leave it as it is, and its user's words do not matter."""

from collections.abc import Sequence

from wyrmhall.engine.checks.case import Case, require
from wyrmhall.engine.checks.course import Step
from wyrmhall.engine.playout import Playout


def check_loadouts(case: Case, steps: Sequence[Step]) -> None:
    game = case.game
    game.resolve_options(case.seats, {**case.options, **game.level_options})
    if not any(case.loadouts()):
        return
    anonymous = [each and game.anonymous_loadout(each) for each in case.loadouts()]
    named = case.deal()
    erased = Playout(game, case.seats, case.options, seed=case.seed, loadouts=anonymous)
    differs = "the game plays differently with anonymous loadouts"
    for case.played, step in enumerate(steps):
        case.move = step.seat, step.move
        require(erased.moves(step.seat) == named.moves(step.seat), differs)
        named.play(*case.move)
        erased.play(*case.move)
    require((erased.scores, erased.result) == (named.scores, named.result), differs)
    require(named.loadouts == case.loadouts(), "the rules changed a loadout: copy what you keep")
