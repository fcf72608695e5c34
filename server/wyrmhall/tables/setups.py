"""Checks the settings that a person asks a new table to have."""

from wyrmhall.match.answers import Setup
from wyrmhall.match.games import checked_options, find_game
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.lobby import Create


def checked_setup(request: Create, creator: User) -> Setup:
    game = find_game(request.game)
    if request.clock is not None and request.clock.turn_ms + request.clock.bank_ms == 0:
        raise Refusal("bad_request", "a `clock` needs some `turn_ms` or `bank_ms`")
    if request.rated and "registered" not in creator:
        raise Refusal("forbidden", "a rated table is for registered players")
    return Setup(
        game=game.id,
        seats=request.seats,
        options=checked_options(game, request.seats, request.options),
        clock=request.clock,
        private=request.private,
        delay_ms=request.delay_ms,
        rated=request.rated,
        ready_check=request.ready_check,
    )
