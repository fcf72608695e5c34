"""A finished match as a replay file, and as the frames that any viewer got."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from wyrmhall.engine import Game
from wyrmhall.store.matches import Record
from wyrmhall.tables.match import Match
from wyrmhall.tables.restore import restore
from wyrmhall.tables.views import Views, patch_message
from wyrmhall_protocol.documents import Result
from wyrmhall_protocol.entries import decode_entry

FORMAT = "wyrmhall-replay"
VERSION = 1

Viewpoint = int | str
"""A seat, `spectator`, or `open` for all hands."""


def replay_file(record: Record, result: Result) -> bytes:
    """One entry a line, to be read and compared, and in ASCII, to survive any editor or shell."""
    return b'{"format":"%b","version":%d,\n"result":%b,\n"entries":[\n%b\n]}\n' % (
        FORMAT.encode(),
        VERSION,
        _ascii(msgspec.json.encode(result)),
        b",\n".join(map(_ascii, record.entries)),
    )


def _ascii(data: bytes) -> bytes:
    return data if data.isascii() else json.dumps(json.loads(data), separators=(",", ":")).encode()


def frames(
    game: Game[Any], secret: str, journal: Sequence[bytes], view: Viewpoint
) -> Iterator[dict[str, Any]]:
    """A snapshot of the empty table, and then a patch for each entry."""
    match: Match = restore(game, secret, journal[:1])
    seat = view if isinstance(view, int) else None
    shown = range(match.created.size) if view == "open" else [] if seat is None else [seat]
    views = Views(match, shown)
    yield views.snapshot(seat, None) | ({"private": {}} if view == "open" else {})
    for encoded in journal[1:]:
        update = views.advance(match.apply(decode_entry(encoded), encoded))
        patch = patch_message(update, seat)
        changes = update.personal.items() if view == "open" else ()
        if hands := {
            str(each): change["private"] for each, change in changes if "private" in change
        }:
            patch["private"] = hands
        yield patch


def frames_body(game: Game[Any], secret: str, journal: Sequence[bytes], view: Viewpoint) -> bytes:
    snapshot, *patches = frames(game, secret, journal, view)
    return msgspec.json.encode({"snapshot": snapshot, "patches": patches})
