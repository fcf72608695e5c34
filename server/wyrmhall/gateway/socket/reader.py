"""Reads a frame as a request. The same few moves come again and again, and are checked once."""

from typing import Any, Literal

import msgspec

from wyrmhall_protocol.codecs import Codec, Integer, read_request
from wyrmhall_protocol.fields import Id
from wyrmhall_protocol.limits import FrameLimits
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics.play import Move

MOVES_KEPT = 2048
LONGEST_KEPT = 96
"""In bytes. With `MOVES_KEPT` it bounds the memory that strangers can make a reader hold."""


class _Envelope(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """A `move` request with its move left as bytes, so that nothing of it is built unchecked."""

    type: Literal["move"]
    id: Integer
    table: Id
    n: Integer
    move: msgspec.Raw


class RequestReader:
    """Gives what `read_request` gives. Requests share their `move`, so nobody may change it."""

    def __init__(self, codec: Codec, limits: FrameLimits) -> None:
        self._codec, self._limits = codec, limits
        decoder = msgspec.msgpack.Decoder if codec.binary else msgspec.json.Decoder
        self._open = decoder(_Envelope).decode
        self._checked: dict[bytes, dict[str, Any]] = {}

    def read(self, data: bytes) -> Request:
        try:
            envelope: _Envelope = self._open(data)
        except (ValueError, RecursionError):
            return read_request(data, self._codec, self._limits)
        encoded, table = bytes(envelope.move), envelope.table
        move = self._checked.get(encoded)
        if (
            move is not None
            and len(table) <= self._limits.string
            and "\0" not in table
            # A longer frame may repeat a key, whose first value was skipped unchecked.
            and len(data) == len(self._codec.encode(envelope))
        ):
            return Move(envelope.id, table, envelope.n, move)
        request = read_request(data, self._codec, self._limits)
        if type(request) is Move and len(encoded) <= LONGEST_KEPT:
            if len(self._checked) >= MOVES_KEPT:
                self._checked.clear()
            self._checked[encoded] = request.move
        return request
