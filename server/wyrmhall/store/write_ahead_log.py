"""Tells a damaged SQLite write-ahead log from one that a crash has merely cut short.

The log is a header and then frames. Each frame has the header's salt, a page, and a checksum that
continues the one before it. SQLite keeps the commits before the first frame that does not fit.
A crash can tear only the last commit, which nobody was told of. Two things prove a greater loss:

- A later commit was followed by another frame, which is written only once that commit is on disk.
- The log's index, the `-shm` file, counts more frames. It too is written only after a commit.

SQLite's `wal.c` describes both formats.
"""

import logging
import struct
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

_HEADER_BYTES = 32
_FRAME_HEADER = struct.Struct(">II8sII")
_BYTE_ORDERS = {b"\x37\x7f\x06\x82": "<", b"\x37\x7f\x06\x83": ">"}
"""The log's first bytes say how its words are read for checksums."""
_NATIVE_ORDER = "<" if sys.byteorder == "little" else ">"
_INDEX = struct.Struct("=48s48sI")
"""Two copies of its header, and how many frames have been copied into the store."""
_INDEX_HEADER = struct.Struct("=16xI12x8s8x")
"""The number of the last committed frame, and the log's salt."""

Checksum = tuple[int, int]

log = logging.getLogger(__name__)


class _Frame(NamedTuple):
    salt: bytes
    ends_commit: bool
    fits: bool
    """Whether it continues the checksum that the frame before it states."""


class _Index(NamedTuple):
    salt: bytes = b""
    committed: int = 0
    copied: int = 0


def find_loss(store: Path, wal: Path, index_file: Path) -> str | None:
    """The evidence that SQLite would drop confirmed commits from this log, if there is any."""
    header, index = _head(wal, _HEADER_BYTES), _read_index(index_file)
    salt = _salt(header)
    frames = list(_frames(wal, header, _page_bytes(store), salt)) if header else []
    good = next(
        (number for number, frame in enumerate(frames) if not (salt and frame.fits)), len(frames)
    )
    for before, after in pairwise(frames[good:]):
        if before.ends_commit and after.fits and before.salt == after.salt:
            where = f"frame {good + 1}" if salt else "its header"
            return f"{where} is corrupt, and commits follow it"
    # An index with another salt is of an earlier log. With no log, what was copied is safe.
    expected = index.salt == salt if salt else index.copied < index.committed
    if not expected or index.committed <= good:
        return None
    if salt and index.committed == good + 1:
        log.warning("the last frame of %s is torn, so its last commit is dropped", wal)
        return None
    return f"only {good} of its {index.committed} frames can be read"


def _head(path: Path, size: int) -> bytes:
    if not path.exists():
        return b""
    with path.open("rb") as file:
        return file.read(size)


def _page_bytes(store: Path) -> int:
    """Read from the store, since the log's header may be the damaged part."""
    size = int.from_bytes(_head(store, 18)[16:])
    return 65_536 if size == 1 else size - size % 8


def _salt(header: bytes) -> bytes | None:
    """It is `None` unless the header is whole."""
    order = _BYTE_ORDERS.get(header[:4])
    if order is None or len(header) < _HEADER_BYTES:
        return None
    whole = _checksum(header[:24], (0, 0), order) == struct.unpack(">II", header[24:])
    return header[16:24] if whole else None


def _frames(wal: Path, header: bytes, page_bytes: int, salt: bytes | None) -> Iterator[_Frame]:
    order = _BYTE_ORDERS.get(header[:4], _NATIVE_ORDER)
    previous = (int.from_bytes(header[24:28]), int.from_bytes(header[28:32]))
    size = _FRAME_HEADER.size + page_bytes
    with wal.open("rb") as file:
        file.seek(_HEADER_BYTES)
        while len(frame := file.read(size)) == size:
            page, store_pages, own_salt, first, second = _FRAME_HEADER.unpack_from(frame)
            # Frames with another salt are left from before the log was last reused.
            fits = page > 0 and salt in (None, own_salt)
            summed = frame[:8] + frame[_FRAME_HEADER.size :]
            fits = fits and _checksum(summed, previous, order) == (first, second)
            yield _Frame(own_salt, store_pages > 0, fits)
            previous = (first, second)


def _checksum(data: bytes, previous: Checksum, order: str) -> Checksum:
    first, second = previous
    words: Iterator[Any] = struct.iter_unpack(f"{order}II", data)
    for even, odd in words:
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return first, second


def _read_index(path: Path) -> _Index:
    """After a power failure it may be old or incomplete, but it is never ahead of the log."""
    data = _head(path, _INDEX.size)
    if len(data) < _INDEX.size:
        return _Index()
    header, second_copy, copied = _INDEX.unpack(data)
    committed, salt = _INDEX_HEADER.unpack(header)
    return _Index(salt, committed, copied) if header == second_copy else _Index()
