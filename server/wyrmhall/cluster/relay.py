"""Messages between nodes, over Redis pub/sub: one channel for each node, and one for all."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any

import msgspec
from msgspec import Raw, Struct
from redis.exceptions import NoPermissionError

from wyrmhall import metrics, trouble
from wyrmhall.cluster import scripts
from wyrmhall.cluster.base import Cluster, Interest
from wyrmhall.cluster.link import FAULTS, RedisLink

Decode = Callable[[Raw], Struct]

EVERYONE = None
MAX_WAITING = 50_000
_ALL = "all"
_MULTICASTS_PER_SCRIPT = 500
_RETRY_SECONDS = 0.1

_encode = msgspec.msgpack.Encoder().encode
_decode_batch = msgspec.msgpack.Decoder(tuple[str, list[Raw]]).decode


def _drop(reason: metrics.DropReason, count: int, cause: str) -> None:
    metrics.RELAY_DROPPED.labels(reason).inc(count)
    kind = {"kind": f"relay {reason}"}
    trouble.log.warning("dropped messages between nodes (%s): %s", reason, cause, extra=kind)


class _Multicast(Struct):
    interests: Sequence[Interest] | None
    message: Struct


class Relay:
    """A message that cannot be sent is dropped. Every sender must be able to repair a loss."""

    def __init__(self, link: RedisLink, cluster: Cluster) -> None:
        self._link = link
        self._cluster = cluster
        self._node = node = cluster.node
        self._outbox: dict[str, list[Any]] = {}
        """Messages by node, and the multicasts under `_ALL`."""
        self._wanted = asyncio.Event()
        self.channels = (self._channel(node), self._channel(_ALL))
        self.empty_batch = self._batch([])

    def send(self, node: str, message: Struct) -> None:
        if self._link.down:
            self._lose("unsent", 1, self._link.down)
        elif len(waiting := self._outbox.setdefault(node, [])) < MAX_WAITING:
            waiting.append(message)
            self._wanted.set()
        else:
            self._lose("full", 1, f"{MAX_WAITING} are waiting for {node}")

    def multicast(self, interests: Sequence[Interest] | None, message: Struct) -> None:
        """Redis finds the nodes as it publishes, so none is missed that it has heard of."""
        self.send(_ALL, _Multicast(interests, message))

    async def publish_forever(self) -> None:
        while True:
            await self._wanted.wait()
            try:
                await self.publish()
            except NoPermissionError:
                raise
            except FAULTS:
                await asyncio.sleep(_RETRY_SECONDS)

    async def publish(self) -> None:
        self._wanted.clear()
        outbox, self._outbox = self._outbox, {}
        pipeline = self._link.priority.pipeline(transaction=False)
        for command in self._commands(outbox):
            pipeline.execute_command(*command)
        try:
            replies = await self._link.wait(pipeline.execute(raise_on_error=False))
            for reply in replies:
                # Raised by the pipeline, the error would quote the messages, which are private.
                if isinstance(reply, Exception):
                    raise reply
        except BaseException as error:
            self._lose_all(outbox, self._link.down or self._link.explain(error))
            raise

    def _commands(self, outbox: dict[str, list[Any]]) -> Iterator[tuple[Any, ...]]:
        for node, waiting in outbox.items():
            if node != _ALL:
                yield "PUBLISH", self._channel(node), self._batch(waiting)
                continue
            for to_all, run in groupby(waiting, lambda each: each.interests is EVERYONE):
                while some := list(islice(run, _MULTICASTS_PER_SCRIPT)):
                    yield self._to_all(some) if to_all else self._to_interested(some)

    def _to_all(self, some: list[_Multicast]) -> tuple[Any, ...]:
        return "PUBLISH", self._channel(_ALL), self._batch([each.message for each in some])

    def _to_interested(self, some: list[_Multicast]) -> tuple[Any, ...]:
        arguments: list[Any] = [self._link.prefix, self._node]
        for each in some:
            interests = each.interests or ()
            arguments += self._batch([each.message]), len(interests), *chain(*interests)
        return "EVAL", scripts.MULTICAST, 0, *arguments

    def _batch(self, messages: list[Struct]) -> bytes:
        return _encode((self._node, messages))

    def discard(self, cause: str) -> None:
        """Drop what is waiting, which would be stale by the time that it could be sent."""
        outbox, self._outbox = self._outbox, {}
        self._lose_all(outbox, cause)

    def _lose_all(self, outbox: dict[str, list[Struct]], cause: str) -> None:
        if outbox:
            self._lose("unsent", sum(map(len, outbox.values())), cause)

    def _lose(self, reason: metrics.DropReason, count: int, cause: str) -> None:
        self._cluster.lapses += 1
        _drop(reason, count, cause)

    def receive(self, decode: Decode, data: bytes) -> None:
        try:
            sender, messages = _decode_batch(data)
        except msgspec.DecodeError as error:
            _drop("unreadable", 1, f"something else publishes on our channels: {str(error)!r}")
            return
        for raw in messages if sender != self._node else ():
            try:
                message = decode(raw)
            except msgspec.DecodeError as error:
                # During an upgrade, a newer node may send what this one does not know.
                _drop("unreadable", 1, f"from node {sender!r}: {str(error)!r}")
            else:
                self._cluster.deliver(message)

    def _channel(self, node: str) -> str:
        return f"{self._link.prefix}to:{node}"
