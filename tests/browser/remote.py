"""A bare socket, with which tests set tables up and look at them from behind the page."""

import asyncio
import contextlib
import itertools
import json

from websockets.asyncio.client import connect

from wyrmhall_protocol.errors import Refusal


class Remote:
    def __init__(self, socket):
        self.socket = socket
        self.ids = itertools.count(1)
        self.snapshot = None
        self.welcome = None

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, server, **hello):
        protocols = ["wyrmhall.v1.json"]
        async with connect(
            server.ws_url, subprotocols=protocols, proxy=None, max_size=None, max_queue=None
        ) as socket:
            remote = cls(socket)
            remote.welcome = await remote.ask("hello", **hello)
            yield remote

    async def receive(self):
        async with asyncio.timeout(60):
            message = json.loads(await self.socket.recv())
        if message["type"] == "snapshot":
            self.snapshot = message
        return message

    async def ask(self, kind, **fields):
        number = next(self.ids)
        await self.socket.send(json.dumps({"type": kind, "id": number, **fields}))
        while True:
            reply = await self.receive()
            if reply["type"] == "ok" and reply["id"] == number:
                return reply
            if reply["type"] == "error":
                raise Refusal(reply["code"], reply["message"])

    async def state(self, table):
        await self.ask("watch", table=table)
        return self.snapshot

    async def turn(self, table):
        """The table's snapshot, as soon as it holds a prompt or has ended."""
        state = await self.state(table)
        while not state["prompt"] and "result" not in state["public"]:
            message = await self.receive()
            if (
                message["type"] == "snapshot"
                or message.get("prompt")
                or "result" in message.get("public", {})
            ):
                state = await self.state(table)
        return state

    async def play(self, table, until=None, choose=None):
        """Play hints, or `choose(state)`, to the end or to a prompt where `until(state)` holds."""
        while (state := await self.turn(table))["prompt"] and not (until and until(state)):
            try:
                move = choose(state) if choose else (await self.ask("hint", table=table))["move"]
                await self.ask("move", table=table, n=state["prompt"]["n"], move=move)
            except Refusal:
                # Another seat's move may have closed or replaced the prompt meanwhile.
                if (await self.state(table))["seq"] == state["seq"]:
                    raise
        return state
