"""Sends a recording's requests to a live server, and checks what comes back. It uses no SDK."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.compatibility.shapes import PLACEHOLDER, closest, differences, placeholders

PATIENCE = 30
REVOKED = 4001
NEED_A_PROMPT = ("move", "undo", "hint")


class Playback:
    """Plays the steps that a `Tap` noted. `stack` closes the connections that they open."""

    def __init__(self, server, http, stack):
        self._server, self._http, self._stack = server, http, stack
        self._sockets = {}
        self._received = defaultdict(list)
        self._known = {}
        self._prompts = {}
        self._dealt = []
        self._changed = asyncio.Event()

    async def play(self, step):
        """Take one step, and return how the server's part in it differs from the recording."""
        if "connect" in step:
            return await self._connect(step["on"], step["connect"])
        if "request" in step:
            return await self._request(step["on"], self.filled(step["request"]), step["reply"])
        if "push" in step:
            return await self._expect_push(step["on"], step["push"])
        return await self._call(step)

    def finish(self):
        """Check that some player got each recorded prompt and private view. Returns differences."""
        received = [each for messages in self._received.values() for each in messages]
        return [
            f"{recorded['type']} {recorded['seq']} at {recorded['table']}: {line}"
            for recorded in self._dealt
            for line in closest(recorded, self._like(recorded, received), self._known)
        ]

    async def _connect(self, number, subprotocol):
        opening = connect(self._server.ws_url, subprotocols=[subprotocol], proxy=None)
        socket = self._sockets[number] = await self._stack.enter_async_context(opening)
        self._in_background(self._read_socket(number, socket))
        return [] if socket.subprotocol == subprotocol else [f"{subprotocol} was not accepted"]

    async def _request(self, number, request, recorded):
        if request["type"] in NEED_A_PROMPT:
            number, request = self._for_live_prompt(request)
        socket, received = self._sockets[number], self._received[number]
        start, is_json = len(received), socket.subprotocol.endswith("json")
        await socket.send(json.dumps(request) if is_json else msgpack.packb(request))

        def replies():
            return [each for each in received[start:] if each.get("id") == request["id"]]

        await self._until(lambda: replies() or socket.close_code)
        if replies():
            return self._compare(recorded, replies())
        # The close that revoking a token causes may overtake the reply.
        revoked = request["type"] in ("logout", "delete_account") and socket.close_code == REVOKED
        return [] if revoked else ["no reply came"]

    def _for_live_prompt(self, request):
        """The connection whose turn it is in this deal, and the request made to fit its prompt."""
        holders = [
            (number, prompt)
            for (number, table), prompt in self._prompts.items()
            if prompt and table == request["table"]
        ]
        assert len(holders) == 1, f"{request['type']} needs one open prompt, not {len(holders)}"
        number, prompt = holders[0]
        if "n" in request:
            request["n"] = prompt["n"]
        if "move" in request:
            kind = request["move"].get("do")
            request["move"] = next(move for move in prompt["moves"] if move.get("do") == kind)
        return number, request

    async def _expect_push(self, number, recorded):
        if {"prompt", "private"} & recorded.keys():
            # In this deal the other player may move first, and get this frame at a later step.
            self._dealt.append(recorded)
            recorded = {key: recorded[key] for key in recorded.keys() - {"prompt", "private"}}

        def candidates():
            return self._like(recorded, self._received[number])

        await self._until(lambda: not closest(recorded, candidates(), self._known))
        return self._compare(recorded, candidates()) if candidates() else ["it did not come"]

    def _like(self, recorded, messages):
        identity = {key: recorded[key] for key in ("type", "table", "seq") if key in recorded}
        return [each for each in messages if not differences(identity, each, self._known)]

    async def _call(self, step):
        method, path = self.filled(step["http"])
        headers = (
            {"Authorization": f"Bearer {self.filled(step['token'])}"} if "token" in step else {}
        )
        # No read timeout, because a stream stays open and quiet until the playback ends.
        request = self._http.build_request(
            method, self._server.url + path, headers=headers, content=step.get("sent"), timeout=None
        )
        recorded = {key: step[key] for key in ("status", "media_type", "body") if key in step}
        found = ["no answer came"]
        # Ratings and lists may lag behind the match, and nothing announces that they are current.
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while found:
                    found = self._compare(recorded, [await self._send(step["on"], request)])
        return found

    async def _send(self, number, request):
        response = await self._http.send(request, stream=True)
        media_type = response.headers["Content-Type"].partition(";")[0]
        answer = {"status": response.status_code, "media_type": media_type}
        if media_type == "text/event-stream":
            self._stack.push_async_callback(response.aclose)
            self._in_background(self._read_events(number, response))
            return answer
        await response.aread()
        return answer | ({"body": response.json()} if media_type == "application/json" else {})

    def _compare(self, recorded, candidates):
        """Return the differences from the closest candidate. A match reveals new live values."""
        live = min(candidates, key=lambda each: len(differences(recorded, each, self._known)))
        if not (found := differences(recorded, live, self._known)):
            self._known.update(placeholders(recorded, live))
        return found

    def filled(self, value):
        return json.loads(PLACEHOLDER.sub(lambda found: self._known[found[0]], json.dumps(value)))

    async def _until(self, condition):
        """Wait for the condition or for patience to run out. The caller reports what is missing."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    self._changed.clear()
                    await self._changed.wait()

    def _in_background(self, reading):
        task = asyncio.create_task(reading)

        async def stop():
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

        self._stack.push_async_callback(stop)

    async def _read_socket(self, number, socket):
        is_json = socket.subprotocol.endswith("json")
        with suppress(ConnectionClosed):
            async for frame in socket:
                self._take(number, json.loads(frame) if is_json else msgpack.unpackb(frame))
        self._changed.set()

    async def _read_events(self, number, response):
        async for line in response.aiter_lines():
            if line.startswith("data:"):
                self._take(number, json.loads(line.removeprefix("data:")))

    def _take(self, number, message):
        self._received[number].append(message)
        if "prompt" in message:
            self._prompts[number, message["table"]] = message["prompt"]
        self._changed.set()
