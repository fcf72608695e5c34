"""A table at one past entry. This runs in a worker process, since it replays the match."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from wyrmhall.engine import Game
from wyrmhall.match.restore import restore
from wyrmhall.match.viewpoint import Viewpoint
from wyrmhall.match.views import Views, patch_message
from wyrmhall_protocol.entries import decode_entry


class Still(NamedTuple):
    seq: int
    dealt_at: int
    snapshot: dict[str, Any]
    patch: dict[str, Any]
    """It leads here from the entry before, so that a step forward can be animated."""


def still_at(
    game: Game[Any], secret: str, journal: Sequence[bytes], viewpoint: Viewpoint, seq: int
) -> Still | None:
    """The nearest to `seq` from the deal to the end of `journal`, if that has the deal."""
    match, seq = restore(game, secret, journal[:1]), min(seq, len(journal))
    while match.play is None:
        if match.seq == len(journal):
            return None
        match.apply(decode_entry(journal[match.seq]), journal[match.seq])
    dealt_at, seq = match.seq, max(seq, match.seq)
    match, last = restore(game, secret, journal[: seq - 1]), journal[seq - 1]
    views = Views(match, viewpoint.hands(match.created.size))
    patch = patch_message(views.advance(match.apply(decode_entry(last), last)), viewpoint)
    return Still(seq, dealt_at, *msgspec.to_builtins([views.snapshot(viewpoint, None), patch]))
