"""Tries the optional methods that `Game` has gained since release 0.1.0.

A game that is older than one of them may use its name for something else.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from wyrmhall.engine.game import Game
from wyrmhall.engine.randomness import Random


def misfits(
    game: Game[Any], seats: int, options: Mapping[str, Any]
) -> Iterator[tuple[str, str, Exception | None]]:
    """The name of each that does not answer as it should on a new deal, why, and what it raised."""
    trials = _trials(game, seats, options)
    own = [name for name in trials if _is_overridden(game, name)]
    if not own:
        return
    state = game.setup(seats, options, Random(0))
    for name in own:
        expected, fits = trials[name]
        try:
            if not fits(state):
                yield name, f"must return {expected}", None
        except Exception as error:
            yield name, f"fails on a new deal: {error!r}", error


def _trials(
    game: Game[Any], seats: int, options: Mapping[str, Any]
) -> dict[str, tuple[str, Callable[[Any], bool]]]:
    def deals(state: Any) -> bool:
        return isinstance(game.setup_with(seats, options, [None] * seats, Random(0)), type(state))

    def places(state: Any) -> bool:
        return _are_integers(given := game.places_so_far(state)) and len(given) == seats

    def ends(state: Any) -> bool:
        seat = game.to_move(state)[0]
        return game.ends_turn(state, seat, game.legal_moves(state, seat)[0]) in (True, False)

    return {
        "setup_with": ("a state, as `setup` does", deals),
        "first_mover": ("a seat", lambda state: game.first_mover(state) in range(seats)),
        "knocked_out": ("a list of seats", lambda state: _are_integers(game.knocked_out(state))),
        "places_so_far": ("each seat's place", places),
        "ends_turn": ("True or False", ends),
    }


def _is_overridden(game: Game[Any], name: str) -> bool:
    return name in vars(game) or getattr(type(game), name) is not getattr(Game, name)


def _are_integers(values: object) -> bool:
    return isinstance(values, Collection) and all(type(each) is int for each in values)
