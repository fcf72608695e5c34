"""Turns a message into the bytes that a kind of connection sends, and measures clients' frames."""

from collections.abc import Callable
from typing import Any

from websockets.exceptions import ProtocolError

from wyrmhall_protocol.codecs import JSON, MSGPACK, Codec

Framing = Callable[[Any], bytes]

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0x0, 0x1, 0x2, 0x8, 0x9, 0xA
FINAL = 0x80
"""A frame's first byte is its opcode, with this bit unless more fragments follow."""
TEXT_START, BINARY_START = FINAL | TEXT, FINAL | BINARY


def _websocket(codec: Codec) -> Framing:
    encode, start = codec.encode, BINARY_START if codec.binary else TEXT_START
    short_headers = [bytes((start, length)) for length in range(126)]
    medium, long = bytes((start, 126)), bytes((start, 127))

    def frame(message: Any) -> bytes:
        payload = encode(message)
        length = len(payload)
        if length < 126:
            return short_headers[length] + payload
        if length < 65536:
            return medium + length.to_bytes(2) + payload
        return long + length.to_bytes(8) + payload

    return frame


WEBSOCKET = {codec: _websocket(codec) for codec in (MSGPACK, JSON)}


def server_sent_event(message: Any) -> bytes:
    event_id = b"id: %d\n" % message["seq"] if "seq" in message else b""
    return event_id + b"data: " + JSON.encode(message) + b"\n\n"


def measure(data: bytes, start: int) -> tuple[int, int] | None:
    """Where the payload of a client's frame begins, and its length, once the header is whole."""
    if len(data) < start + 2:
        return None
    length = data[start + 1] - 0x80
    if length < 0:
        raise ProtocolError("a client must mask its frames")
    if length < 126:
        return start + 6, length
    end = start + (4 if length == 126 else 10)
    return (end + 4, int.from_bytes(data[start + 2 : end])) if len(data) >= end else None
