"""An overlay's stream on `hall`, and a table to cast."""

import asyncio
import json

from tests.support.wire import merged, start_table

DELAY_MS = 60_000


class Overlay:
    """Reads a node's stream as it is sent, which an HTTP client's ASGI transport cannot."""

    def __init__(self, node, key, address="127.0.0.1"):
        self.status, self.messages, self.table = None, [], None
        self._news = asyncio.Event()
        scope = {"type": "http", "method": "GET", "path": "/api/overlay/stream"}
        scope |= {"raw_path": scope["path"].encode(), "query_string": b"", "client": (address, 1)}
        scope["headers"] = [(b"authorization", f"Bearer {key}".encode())]
        self._task = asyncio.create_task(node.gateway.http_app(scope, asyncio.Future, self._take))

    @property
    def ended(self):
        return self._task.done()

    @property
    def scene(self):
        return next((each for each in reversed(self.messages) if each["type"] == "scene"), {})

    async def until(self, condition):
        """For what a worker process makes, which `hall.settle` does not wait for."""
        async with asyncio.timeout(120):
            while not condition():
                self._news.clear()
                await self._news.wait()

    async def held_at(self, seq):
        await self.until(lambda: self.scene.get("held", {}).get("seq") == seq)
        assert self.table["seq"] == seq

    async def _take(self, sent):
        self.status = sent.get("status", self.status)
        for line in sent.get("body", b"").splitlines():
            if line.startswith(b"data:"):
                self._apply(json.loads(line[5:]))
        self._news.set()

    def _apply(self, message):
        self.messages.append(message)
        if message["type"] == "snapshot":
            self.table = {name: message[name] for name in ("table", "seq", "public", "private")}
        elif message["type"] == "patch":
            assert (message["table"], message["seq"]) == (
                self.table["table"],
                self.table["seq"] + 1,
            )
            changed = {name for name in ("public", "private") if name in message}
            self.table = self.table | {"seq": message["seq"]}
            self.table |= {name: merged(self.table[name], message[name]) for name in changed}


async def overlay_of(hall, wire, node=None):
    overlay = Overlay(node or hall.nodes[-1], (await wire.ask("desk"))["key"])
    await hall.settle()
    assert overlay.status == 200
    return overlay


async def cast_table(hall, caster, **hello):
    """A table that has just been dealt, and its players."""
    players = [await hall.dial(**hello) for _ in range(2)]
    table = await start_table(players, casters=[caster.user["id"]], delay_ms=DELAY_MS)
    return table, players


def hands_of(players, table):
    return {str(wire.views[table].seat): wire.views[table].private for wire in players}
