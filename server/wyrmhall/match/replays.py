"""A finished match as a replay file, and as the frames that any viewer got."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from wyrmhall.engine import Game
from wyrmhall.match.restore import restore
from wyrmhall.match.viewpoint import Viewpoint
from wyrmhall.match.views import Views, patch_message
from wyrmhall_protocol.documents import Result
from wyrmhall_protocol.entries import decode_entry, version_of

FORMAT = "wyrmhall-replay"
VERSIONS = (1, 2)


def replay_file(journal: Sequence[bytes], result: Result, name_erased: bool = False) -> bytes:
    """It has one entry a line, for reading and diffing, and is ASCII, so no editor mangles it."""
    return b'{"format":"%b","version":%d,\n"result":%b,%b\n"entries":[\n%b\n]}\n' % (
        FORMAT.encode(),
        _version(journal),
        _ascii(msgspec.json.encode(result)),
        b'"name_erased":true,' if name_erased else b"",
        b",\n".join(map(_ascii, journal)),
    )


def replay_line(
    journal: Sequence[bytes], result: Result, name_erased: bool, about: Mapping[str, Any]
) -> bytes:
    """The same file on one line, with more fields. A damaged entry raises `ValueError`."""
    entries = b"[%b]" % b",".join(map(_ascii, journal))
    fields = {"format": FORMAT, "version": _version(journal), **about, "result": result}
    if name_erased:
        fields["name_erased"] = True
    fields["entries"] = msgspec.json.decode(entries, type=msgspec.Raw)
    return _ascii(msgspec.json.encode(fields)) + b"\n"


def _version(journal: Sequence[bytes]) -> int:
    """The lowest that will do, so that older releases can read as many files as possible."""
    try:
        return max(version_of(decode_entry(encoded)) for encoded in journal)
    except msgspec.DecodeError:
        # The file is still served, so that a newer release can read it or a person can mend it.
        return VERSIONS[-1]


def _ascii(data: bytes) -> bytes:
    return data if data.isascii() else json.dumps(json.loads(data), separators=(",", ":")).encode()


def frames(
    game: Game[Any], secret: str, journal: Sequence[bytes], viewpoint: Viewpoint, since: int = 1
) -> Iterator[dict[str, Any]]:
    """A snapshot after `since` entries, and then a patch for each later one."""
    match = restore(game, secret, journal[:since])
    views = Views(match, viewpoint.hands(match.created.size), prompts=viewpoint.live)
    yield views.snapshot(viewpoint, None)
    for encoded in journal[since:]:
        yield patch_message(views.advance(match.apply(decode_entry(encoded), encoded)), viewpoint)


def frames_body(
    game: Game[Any], secret: str, journal: Sequence[bytes], viewpoint: Viewpoint, since: int = 1
) -> bytes:
    snapshot, *patches = frames(game, secret, journal, viewpoint, since)
    return msgspec.json.encode({"snapshot": snapshot, "patches": patches})
