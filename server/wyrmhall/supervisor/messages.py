"""What a supervisor and one of its nodes say to each other, over a pair of sockets.

A node that restarts during an upgrade may be of a newer release, so a new field needs a default.
"""

import asyncio
import struct
from collections.abc import AsyncIterator
from contextlib import suppress

from msgspec import Struct, msgpack

_LENGTH = struct.Struct(">I")


class Family(Struct, array_like=True):
    """One metric, with each sample's name, labels and value."""

    name: str
    help: str
    type: str
    samples: list[tuple[str, dict[str, str], float]]


class Started(Struct, tag=True):
    local: str
    shared: str | None


class StartFailed(Struct, tag=True):
    reason: str


class Poll(Struct, tag=True):
    """Asks a node for a `Report`."""

    number: int
    for_scrape: bool
    mean_sockets: float
    """Of all the nodes, when they last reported."""


class Report(Struct, tag=True):
    poll: int | None
    families: list[Family]


class Scrape(Struct, tag=True):
    """A node has been asked for `/metrics`, and wants the `Exposition` of all."""


class Exposition(Struct, tag=True):
    text: bytes


Message = Started | StartFailed | Poll | Report | Scrape | Exposition
_DECODER: msgpack.Decoder[Message] = msgpack.Decoder(Message)


def framed(message: Message) -> bytes:
    data = msgpack.encode(message)
    return _LENGTH.pack(len(data)) + data


def send(writer: asyncio.StreamWriter, message: Message) -> None:
    if not writer.is_closing():
        writer.write(framed(message))


async def received(reader: asyncio.StreamReader) -> AsyncIterator[Message]:
    """Ends when the other process has gone."""
    with suppress(asyncio.IncompleteReadError, ConnectionError):
        while True:
            (length,) = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
            yield _DECODER.decode(await reader.readexactly(length))
