"""A checksum of a match's position, which shows when a replay no longer leads to the same one."""

import zlib

import msgspec

from wyrmhall.match.views import Views

_encode = msgspec.json.Encoder(order="sorted").encode


def checksum(views: Views) -> int | None:
    """Built-in games have none: recorded games guard their rules, and their views may grow."""
    game, play = views.match.game, views.match.play
    if play is None or type(game).__module__.startswith("wyrmhall.games."):
        return None
    scores = list(game.scores(play.state))
    return zlib.crc32(_encode((scores, play.to_move, game.public_view(play.state), views.privates)))
