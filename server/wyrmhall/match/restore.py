"""Rebuilds a match from its journal."""

import contextlib
from collections.abc import Sequence
from typing import Any

from wyrmhall.engine import Game
from wyrmhall.match.match import Match
from wyrmhall_protocol import entries
from wyrmhall_protocol.entries import decode_entry

_SEATING = (
    entries.Joined,
    entries.BotAdded,
    entries.Left,
    entries.Unreserved,
    entries.Renamed,
    entries.CarriedOver,
    entries.Aborted,
)


def restore(game: Game[Any], secret: str, journal: Sequence[bytes]) -> Match:
    created = decode_entry(journal[0])
    if not isinstance(created, entries.Created):
        raise ValueError("a journal must begin with `create`")
    match = Match(game, created, secret)
    for encoded in journal[1:]:
        match.apply(decode_entry(encoded), encoded)
    return match


def salvage(game: Game[Any], secret: str, journal: Sequence[bytes]) -> Match:
    """Restore only the seats of a match whose moves no longer replay, so it can be aborted."""
    match = restore(game, secret, journal[:1])
    for seq, encoded in enumerate(journal[1:], 2):
        with contextlib.suppress(Exception):
            entry = decode_entry(encoded)
            match.at = entry.at
            if isinstance(entry, _SEATING):
                match.apply(entry, encoded)
        if match.seq < seq:
            match.count(encoded)
        match.log += match.log[:1] * (seq - len(match.log))
        match.play, match.asked = None, ()
    return match
