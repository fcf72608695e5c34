"""The two encodings, and the strict reading of a frame as a request."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import msgpack
import msgspec

from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.limits import MAX_INTEGER, FrameLimits
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics import REQUESTS

Integer = Annotated[int, msgspec.Meta(ge=-MAX_INTEGER, le=MAX_INTEGER)]


class BadFrame(Refusal):
    """A frame that is not a valid request. `id` is its request id, if that could be read."""

    def __init__(self, message: str, request_id: int | None = None) -> None:
        super().__init__("bad_request", message)
        self.id = request_id


@dataclass(frozen=True, slots=True, eq=False)
class Codec:
    name: str
    subprotocol: str
    binary: bool
    encode: Callable[[Any], bytes]
    decode: Callable[[Any], Any]
    """For frames from a server. Those from a client go through `read_request`."""


MSGPACK = Codec(
    "msgpack", "wyrmhall.v1.msgpack", True, msgspec.msgpack.Encoder().encode, msgspec.msgpack.decode
)
JSON = Codec("json", "wyrmhall.v1.json", False, msgspec.json.Encoder().encode, msgspec.json.decode)
CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}


def read_request(data: bytes, codec: Codec, limits: FrameLimits) -> Request:
    """Read an untrusted frame, or raise `BadFrame` with the cause."""
    try:
        message = _parse(data, codec, limits)
    except BadFrame as refusal:
        raise BadFrame(refusal.message, _salvage_id(data, codec)) from None
    if type(message) is not dict:
        raise BadFrame(f"a frame must be a map, not {_kind(message)}")
    request_id = message.get("id")
    if type(request_id) is not int or abs(request_id) > MAX_INTEGER:
        raise BadFrame("a request needs an integer `id` within ±2^53")
    try:
        _check_values(message, limits, limits.depth)
        name = message.get("type")
        if type(name) is not str:
            raise ValueError("a request needs a string `type`")
        if name not in REQUESTS:
            raise ValueError(f"unknown request type {name[:64]!r}")
        return msgspec.convert(message, REQUESTS[name])
    except ValueError as error:
        raise BadFrame(str(error), request_id) from None


def _parse(data: bytes, codec: Codec, limits: FrameLimits) -> Any:
    try:
        if not codec.binary:
            return msgspec.json.decode(data)
        # A header may claim any length, and the decoder allocates it before it reads on.
        return msgpack.unpackb(data, max_array_len=limits.items, max_map_len=limits.items)
    except (RecursionError, msgpack.StackError):
        raise BadFrame(f"values may be nested at most {limits.depth} deep") from None
    except (ValueError, TypeError, OverflowError) as error:
        cause = str(error)[:200] or "unknown format byte"
        raise BadFrame(f"the frame is not valid {codec.name}: {cause}") from None


class _JustId(msgspec.Struct):
    id: Integer


def _salvage_id(data: bytes, codec: Codec) -> int | None:
    """Read only the id of a frame that is over a limit. The other fields are skipped, not built."""
    try:
        if codec.binary:
            return msgspec.msgpack.decode(data, type=_JustId).id
        return msgspec.json.decode(data, type=_JustId).id
    except (ValueError, RecursionError):
        return None


def _check_values(container: dict[str, Any] | list[Any], limits: FrameLimits, depth: int) -> None:
    """Check a map or array against the protocol's value rules, and drop its null fields."""
    if depth == 0:
        raise ValueError(f"values may be nested at most {limits.depth} deep")
    if len(container) > limits.items:
        raise ValueError(f"an array or map may hold at most {limits.items} items")
    is_map = type(container) is dict
    nulls = []
    for key, value in container.items() if isinstance(container, dict) else enumerate(container):
        if is_map and (type(key) is not str or len(key) > limits.string):
            raise ValueError(f"a map's keys must be strings of at most {limits.string} characters")
        kind = type(value)
        if kind is str:
            if len(value) > limits.string:
                raise ValueError(f"`{key}` is longer than {limits.string} characters")
            if "\0" in value:
                raise ValueError(f"`{key}` holds a NUL character")
        elif kind is int:
            if not -MAX_INTEGER <= value <= MAX_INTEGER:
                raise ValueError(f"`{key}` is an integer outside ±2^53")
        elif kind is dict or kind is list:
            _check_values(value, limits, depth - 1)
        elif value is None:
            nulls.append(key)
        elif kind is not bool:
            raise ValueError(f"`{key}` is {_kind(value)}, which the protocol does not have")
    if nulls and isinstance(container, dict):
        for key in nulls:
            del container[str(key)]


def _kind(value: object) -> str:
    names = {float: "a float", bytes: "binary data", list: "an array", str: "a string"}
    names |= {int: "an integer", bool: "a boolean", type(None): "null"}
    return names.get(type(value), "an extension value")
