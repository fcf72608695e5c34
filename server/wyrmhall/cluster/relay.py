"""Messages between nodes, over Redis pub/sub: one channel for each node, and one for all."""

import asyncio
import logging
from collections.abc import Callable

import msgspec
from msgspec import Raw, Struct

from wyrmhall.cluster.link import FAULTS, RedisLink
from wyrmhall_protocol.errors import Refusal

EVERYONE = "all"
_MAX_WAITING = 50_000
_RETRY_SECONDS = 0.1

_encode = msgspec.msgpack.Encoder().encode
_decode_batch = msgspec.msgpack.Decoder(tuple[str, list[Raw]]).decode

Decode = Callable[[Raw], Struct]

log = logging.getLogger(__name__)


class Relay:
    """A message that cannot be sent is dropped. Every sender must be able to repair a loss."""

    def __init__(
        self, link: RedisLink, node: str, lease_ms: int, deliver: Callable[[Struct], None]
    ) -> None:
        self._link = link
        self._node = node
        self._patience = lease_ms / 1000
        self._deliver = deliver
        self._outbox: dict[str, list[Struct]] = {}
        self._wanted = asyncio.Event()
        self.listening = asyncio.Event()
        self.on_listening: Callable[[], None] = lambda: None

    def send(self, node: str, message: Struct) -> None:
        waiting = self._outbox.setdefault(node, [])
        if len(waiting) < _MAX_WAITING:
            waiting.append(message)
        self._wanted.set()

    async def publish_forever(self) -> None:
        while True:
            await self._wanted.wait()
            try:
                await self.publish()
            except Refusal:
                await asyncio.sleep(_RETRY_SECONDS)

    async def publish(self) -> None:
        self._wanted.clear()
        outbox, self._outbox = self._outbox, {}
        pipeline = self._link.priority.pipeline(transaction=False)
        for node, messages in outbox.items():
            pipeline.publish(self._channel(node), _encode((self._node, messages)))
        await self._link.ask(pipeline.execute())

    async def listen_forever(self, decode: Decode) -> None:
        while True:
            try:
                await self._listen(decode)
            except (*FAULTS, Refusal):
                self.listening.clear()
                await asyncio.sleep(_RETRY_SECONDS)

    async def _listen(self, decode: Decode) -> None:
        # A bare connection: PubSub would reconnect by itself, and hide that messages were lost.
        pool = self._link.priority.connection_pool
        connection = await self._link.ask(pool.get_connection())  # type: ignore[no-untyped-call]
        try:
            await connection.send_command(
                "SUBSCRIBE", self._channel(self._node), self._channel(EVERYONE)
            )
            pinged = False
            while True:
                reply = await connection.read_response(timeout=self._patience, push_request=True)
                if reply is None:
                    if pinged:
                        raise TimeoutError
                    await connection.send_command("PING")
                elif reply[0] == b"message":
                    self._receive(reply[2], decode)
                elif reply[0] == b"subscribe" and reply[2] == 2:
                    self.listening.set()
                    self.on_listening()
                pinged = reply is None
        finally:
            await connection.disconnect(nowait=True)
            await pool.release(connection)

    def _receive(self, data: bytes, decode: Decode) -> None:
        try:
            sender, messages = _decode_batch(data)
        except msgspec.DecodeError as error:
            log.warning("dropped a foreign message on our Redis channel: %s", error)
            return
        for raw in messages if sender != self._node else ():
            try:
                message = decode(raw)
            except msgspec.DecodeError as error:
                # During an upgrade, a newer node may send what this one does not know.
                log.warning("dropped a message from node %s: %s", sender, error)
            else:
                self._deliver(message)

    def _channel(self, node: str) -> str:
        return f"{self._link.prefix}to:{node}"
