"""Turns a message into the bytes that a kind of connection sends, and reads websocket frames."""

from collections.abc import Callable
from typing import Any

from websockets.exceptions import ProtocolError
from websockets.frames import Frame
from websockets.streams import StreamReader

from wyrmhall_protocol.codecs import JSON, MSGPACK, Codec

Framing = Callable[[Any], bytes]

TEXT_START, BINARY_START = 0x81, 0x82
"""The first byte of a whole, plain data frame."""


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


def parse(data: bytes) -> Frame:
    """Read and check one whole frame of any kind."""
    reader = StreamReader()
    reader.feed_data(data)
    try:
        next(Frame.parse(reader.read_exact, mask=True))
    except StopIteration as done:
        frame: Frame = done.value
        return frame
    raise ProtocolError("incomplete frame")
