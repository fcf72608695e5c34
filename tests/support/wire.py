"""A client written from the protocol page, without the SDK. It checks each push's `seq`."""

import asyncio
import contextlib
import itertools
import json
import random
from dataclasses import dataclass, field

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 60


class Refused(Exception):
    def __init__(self, reply):
        super().__init__(f"{reply['code']}: {reply['message']}")
        self.code, self.message = reply["code"], reply["message"]


def merged(document, patch):
    if not isinstance(patch, dict):
        return patch
    result = dict(document) if isinstance(document, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), value)
    return result


@dataclass
class View:
    seq: int
    seat: int | None
    public: dict
    private: dict | None
    prompt: dict | None
    events: list = field(default_factory=list, compare=False)

    @property
    def status(self):
        return self.public["status"]

    @property
    def over(self):
        return "result" in self.public


class Wire:
    """`received` holds every message in order, and `views` each table as its pushes built it."""

    def __init__(self, socket, encoding):
        self.socket, self.encoding = socket, encoding
        self.received, self.views = [], {}
        self.user = self.token = self.welcome = None
        self._ids = itertools.count(1)
        self._replies = {}
        self._changed = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, url, encoding="msgpack", **options):
        protocols = [f"wyrmhall.v1.{encoding}"]
        socket = await connect(url, subprotocols=protocols, proxy=None, max_size=None, **options)
        return cls(socket, encoding)

    async def hello(self, **fields):
        self.welcome = await self.ask("hello", **fields)
        self.user, self.token = self.welcome["user"], self.welcome["token"]
        return self

    async def send(self, type, **fields):
        """Send a request without waiting for its reply, and return its id."""
        message = {"type": type, "id": next(self._ids), **fields}
        await self.socket.send(
            json.dumps(message) if self.encoding == "json" else msgpack.packb(message)
        )
        return message["id"]

    async def change_view(self, table, **fields):
        """Watch a table in the other view, whose seq may be an earlier one."""
        del self.views[table]
        return await self.ask("watch", table=table, **fields)

    async def reply(self, request_id):
        await self.until(lambda: request_id in self._replies)
        return self._replies.pop(request_id)

    async def ask(self, type, **fields):
        reply = await self.reply(await self.send(type, **fields))
        if reply["type"] == "error":
            raise Refused(reply)
        return {key: value for key, value in reply.items() if key not in ("type", "id")}

    async def refusal(self, type, **fields):
        """The error that a request must get."""
        reply = await self.reply(await self.send(type, **fields))
        assert reply["type"] == "error", reply
        return Refused(reply)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (value := condition()):
                if self._reader.done():
                    self._reader.result()
                    raise ConnectionError(f"the socket closed with {self.socket.close_code}")
                self._changed.clear()
                await self._changed.wait()
        return value

    async def view(self, table, condition=lambda view: True):
        await self.until(lambda: table in self.views and condition(self.views[table]))
        return self.views[table]

    def pushes(self, type, **fields):
        return [m for m in self.received if m["type"] == type and fields.items() <= m.items()]

    async def push(self, type, **fields):
        """The first push of this type with these fields."""
        return (await self.until(lambda: self.pushes(type, **fields)))[0]

    async def move(self, table, choose=lambda moves: moves[0]):
        prompt = (await self.view(table, lambda view: view.prompt)).prompt
        request = {"table": table, "n": prompt["n"], "move": choose(prompt["moves"])}
        return request, await self.ask("move", **request)

    async def play_out(self, table, choose=random.choice):
        while not (await self.view(table, lambda view: view.prompt or view.over)).over:
            try:
                await self.move(table, choose)
            except Refused as refused:
                if refused.code != "stale_prompt":
                    raise
        return self.views[table].public["result"]

    async def closed(self):
        """Wait for the server to close the socket, and return its code."""
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return self.socket.close_code

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _read(self):
        try:
            with contextlib.suppress(ConnectionClosed):
                async for frame in self.socket:
                    assert isinstance(frame, str) == (self.encoding == "json")
                    self._take(
                        json.loads(frame) if isinstance(frame, str) else msgpack.unpackb(frame)
                    )
                    self._changed.set()
        finally:
            self._changed.set()

    def _take(self, message):
        self.received.append(message)
        before = self.views.get(message.get("table"))
        if message["type"] in ("ok", "error"):
            assert message["id"] is None or message["id"] not in self._replies
            self._replies[message["id"]] = message
        elif message["type"] == "snapshot":
            assert before is None or message["seq"] >= before.seq, "a snapshot went back"
            parts = [message[key] for key in ("seq", "seat", "public", "private", "prompt")]
            self.views[message["table"]] = View(*parts, message["events"])
        elif message["type"] == "patch":
            assert message["seq"] == before.seq + 1, "a patch skipped or repeated a seq"
            self.views[message["table"]] = View(
                message["seq"],
                before.seat,
                merged(before.public, message["public"]),
                merged(before.private, message["private"])
                if "private" in message
                else before.private,
                message.get("prompt", before.prompt),
                before.events + message["events"],
            )


async def start_table(players, game="dragonheart", **fields):
    """The first player creates a table, the others join it, and all see it start."""
    table = await players[0].ask("create", game=game, seats=len(players), **fields)
    for player in players[1:]:
        await player.ask("join", table=table["table"], invite=table.get("invite"))
    for player in players:
        await player.view(table["table"], lambda view: view.status != "waiting")
    return table["table"]


async def mover(players, table):
    """A player who holds a prompt, once all of them have seen the same seq."""
    seq = max(player.views[table].seq for player in players)
    views = [await player.view(table, lambda view: view.seq >= seq) for player in players]
    return next(player for player, view in zip(players, views, strict=True) if view.prompt)


async def play_out(players, table):
    results = await asyncio.gather(*(player.play_out(table) for player in players))
    assert all(result == results[0] for result in results)
    return results[0]
