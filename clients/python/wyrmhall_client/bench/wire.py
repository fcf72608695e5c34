"""A websocket with no more than a load generator needs: callbacks, and no reconnecting."""

import asyncio
import itertools
import random
from collections.abc import Callable
from typing import Any, Self, cast

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from websockets.frames import Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.utils import generate_key

from wyrmhall_client import errors
from wyrmhall_client.address import Address
from wyrmhall_protocol.codecs import MSGPACK

TIMEOUT = 30.0
_FINAL = _MASKED = 0x80
_BINARY, _CLOSE, _PING, _PONG = map(int, (Opcode.BINARY, Opcode.CLOSE, Opcode.PING, Opcode.PONG))


class Prompt(Struct, gc=False):
    n: int
    moves: list[Raw]
    """The moves stay encoded, because the chosen one is sent back unchanged."""


class Public(Struct, gc=False):
    status: str = ""


class Frame(Struct, gc=False):
    """The few fields of any message that the load depends on. The rest are skipped unread."""

    type: str
    id: int | None = None
    table: str | None = None
    seq: int = 0
    public: Public | None = None
    prompt: Prompt | UnsetType | None = UNSET
    invite: str | None = None
    code: str = ""
    message: str = ""


_decode = msgspec.msgpack.Decoder(Frame).decode


class Wire(asyncio.Protocol):
    """Replies to `ask` go to its caller, and every other frame to `on_frame`."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self.on_frame: Callable[[Frame], None] = lambda frame: None
        self.on_lost: Callable[[], None] = lambda: None
        self._upgraded: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._asked: dict[int | None, asyncio.Future[Frame]] = {}
        self._ids = itertools.count(1)
        self._unread = self._fragments = b""

    @classmethod
    async def open(cls, address: Address) -> Self:
        wire = cls()
        upgrade = (
            f"GET {address.prefix}/ws HTTP/1.1\r\nHost: {address.authority}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {generate_key()}\r\n"
            f"Sec-WebSocket-Protocol: {MSGPACK.subprotocol}\r\n\r\n"
        )
        try:
            async with asyncio.timeout(TIMEOUT):
                await asyncio.get_running_loop().create_connection(
                    lambda: wire, address.host, address.port, ssl=address.secure or None
                )
                wire._transport.write(upgrade.encode())
                status = await wire._upgraded
            if status.split()[1:2] != [b"101"]:
                raise ValueError(f"it answered {status.decode(errors='replace') or 'nothing'}")
        except BaseException as error:
            wire.close()
            if isinstance(error, OSError | ValueError):
                raise address.unreachable(error) from error
            raise
        return wire

    def close(self) -> None:
        self.on_lost = lambda: None
        if hasattr(self, "_transport"):
            self._write(_CLOSE, (1000).to_bytes(2))
            self._transport.close()

    def send(self, message: dict[str, Any]) -> None:
        message["id"] = next(self._ids)
        self._write(_BINARY, MSGPACK.encode(message))

    def tell(self, kind: str, **fields: Any) -> None:
        """Make a request and ignore its reply."""
        message = {"type": kind, **fields}
        self.send(message)
        self._asked[message["id"]] = ignored = asyncio.get_running_loop().create_future()
        ignored.cancel()

    async def ask(self, kind: str, **fields: Any) -> Frame:
        if self._transport.is_closing():
            raise errors.Interrupted("the server closed the connection")
        message = {"type": kind, **fields}
        self.send(message)
        answer: asyncio.Future[Frame] = asyncio.get_running_loop().create_future()
        self._asked[message["id"]] = answer
        try:
            async with asyncio.timeout(TIMEOUT):
                reply = await answer
        except TimeoutError:
            raise errors.Interrupted(f"`{kind}` got no answer in {TIMEOUT:g} s") from None
        if reply.type == "error":
            raise errors.refusal({"code": reply.code, "message": reply.message})
        return reply

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._upgraded.done():
            self._upgraded.set_result(b"")
        for answer in self._asked.values():
            if not answer.done():
                answer.set_exception(errors.Interrupted("the server closed the connection"))
        self.on_lost()

    def data_received(self, data: bytes) -> None:
        if self._unread:
            data = self._unread + data
        at, size = 0, len(data)
        if not self._upgraded.done():
            if (at := data.find(b"\r\n\r\n") + 4) < 4:
                self._unread = data
                return
            self._upgraded.set_result(data.partition(b"\r\n")[0])
            if not data.startswith(b"HTTP/1.1 101"):
                self._transport.abort()
                return
        while size - at >= 2:
            length, start = data[at + 1], at + 2
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if start + length > size:
                break
            head, at = data[at], start + length
            if head == _FINAL | _BINARY:
                self._received(data[start:at])
            else:
                self._rare_frame(head, data[start:at])
        self._unread = data[at:]

    def _received(self, payload: bytes) -> None:
        frame = _decode(payload)
        if self._asked and (answer := self._asked.pop(frame.id, None)) is not None:
            if not answer.done():
                answer.set_result(frame)
        else:
            self.on_frame(frame)

    def _rare_frame(self, head: int, payload: bytes) -> None:
        opcode = head & 0x0F
        if opcode == _PING:
            self._write(_PONG, payload)
        elif opcode == _CLOSE:
            self._transport.close()
        elif opcode != _PONG:
            self._fragments += payload
            if head & _FINAL:
                whole, self._fragments = self._fragments, b""
                self._received(whole)

    def _write(self, opcode: int, payload: bytes) -> None:
        if self._transport.is_closing():
            return
        size, mask = len(payload), random.randbytes(4)
        if size < 126:
            head = bytes((_FINAL | opcode, _MASKED | size))
        else:
            head = bytes((_FINAL | opcode, _MASKED | 126)) + size.to_bytes(2)
        self._transport.write(head + mask + apply_mask(payload, mask))
