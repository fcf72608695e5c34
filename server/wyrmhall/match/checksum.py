"""A checksum of a match's position, which shows when a replay no longer leads to the same one."""

import zlib
from typing import Any

import msgspec

from wyrmhall.engine import Game
from wyrmhall.match.views import Views

_encode = msgspec.json.Encoder(order="sorted").encode


def needs_checksums(game: Game[Any]) -> bool:
    """Built-in games have none: recorded games guard their rules, and their views may grow."""
    return not type(game).__module__.startswith("wyrmhall.games.")


def checksum(views: Views) -> int | None:
    game, play = views.match.game, views.match.play
    if play is None:
        return None
    scores = list(game.scores(play.state))
    return zlib.crc32(_encode((scores, play.to_move, game.public_view(play.state), views.privates)))
