"""The steps of a match, and how its table looked at one of them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from wyrmhall.engine import Game
from wyrmhall.match.restore import restore
from wyrmhall.match.viewpoint import Viewpoint
from wyrmhall.match.views import Views, patch_message
from wyrmhall_protocol.entries import Checkpoint, TakenOver, decode_entry


class Still(NamedTuple):
    seq: int
    at: int
    dealt_at: int
    snapshot: dict[str, Any]
    patches: list[dict[str, Any]]
    """The patches from the step before, so that a step forward can be animated."""


def step_from(journal: Sequence[bytes], seq: int, by: int) -> int:
    """The step that is `by` from the one shown at `seq`, or the last on the way there."""
    step = next(_steps(journal, range(min(seq, len(journal)), 0, -1)))
    onward = range(step + 1, len(journal) + 1) if by > 0 else range(step - 1, 0, -1)
    return [step, *islice(_steps(journal, onward), abs(by))][-1]


def _steps(journal: Sequence[bytes], seqs: range) -> Iterator[int]:
    unseen = (Checkpoint, TakenOver)
    return (seq for seq in seqs if not isinstance(decode_entry(journal[seq - 1]), unseen))


def still_at(
    game: Game[Any], secret: str, journal: Sequence[bytes], viewpoint: Viewpoint, seq: int
) -> Still | None:
    """The nearest to `seq` from the deal to the end of `journal`, if that has the deal.

    It replays the match, so it runs in a worker process.
    """
    match = restore(game, secret, journal[:1])
    while match.play is None:
        if match.seq == len(journal):
            return None
        match.apply(decode_entry(journal[match.seq]), journal[match.seq])
    dealt_at, seq = match.seq, max(min(seq, len(journal)), match.seq)
    match = restore(game, secret, journal[: step_from(journal, seq, -1)])
    views = Views(match, viewpoint.hands(match.created.size))
    patches = [
        patch_message(views.advance(match.apply(decode_entry(each), each)), viewpoint)
        for each in journal[match.seq : seq]
    ]
    plain = msgspec.to_builtins([views.snapshot(viewpoint, None), patches])
    return Still(seq, match.at, dealt_at, *plain)
