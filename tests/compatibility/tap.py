"""Passes connections on to a server unchanged, and notes the messages that they carry."""

import asyncio
import json

import httptools
import msgpack
from websockets.frames import Opcode
from websockets.protocol import Protocol, Side

from tests.support.go_between import GoBetween, copy


class Tap(GoBetween):
    """`steps` lists what happened in order. Each has the number of its connection as `on`, and:

    - `connect`: a websocket's subprotocol;
    - `request` and its `reply`;
    - `push`: a message that came unasked, on a websocket or in an event stream;
    - `http`: a method and a path, with the `token` and `sent` body if there were any, and the
      answer's `status`, `media_type` and, if that is JSON, `body`.
    """

    def __init__(self, port):
        super().__init__(port)
        self.steps = []

    async def _serve(self, near_reader, near, number):
        def note(**step):
            self.steps.append({"on": number, **step})
            return self.steps[-1]

        far_reader, far = await self._connect()
        line, headers = await _pass_head(near_reader, far)
        if subprotocol := headers.get("sec-websocket-protocol"):
            await _pass_head(far_reader, near)
            listener = _Websocket(subprotocol, note)
        else:
            listener = _Http(line, headers, note)
        await asyncio.gather(
            copy(near_reader, far, listener.up), copy(far_reader, near, listener.down)
        )


async def _pass_head(reader, writer):
    head = await reader.readuntil(b"\r\n\r\n")
    writer.write(head)
    line, *rest = head.decode().strip().split("\r\n")
    return line, {name.lower(): value for name, value in (each.split(": ", 1) for each in rest)}


class _Websocket:
    def __init__(self, subprotocol, note):
        note(connect=subprotocol)
        self._note = note
        self._server, self._client = Protocol(Side.SERVER), Protocol(Side.CLIENT)
        self._unanswered = {}

    def up(self, data):
        for request in _messages(self._server, data):
            self._unanswered[request["id"]] = self._note(request=request)

    def down(self, data):
        for message in _messages(self._client, data):
            if message["type"] in ("ok", "error"):
                self._unanswered.pop(message["id"])["reply"] = message
            else:
                self._note(push=message)


def _messages(receiver, data):
    receiver.receive_data(data)
    for frame in receiver.events_received():
        if frame.opcode is Opcode.TEXT:
            yield json.loads(frame.data)
        elif frame.opcode is Opcode.BINARY:
            yield msgpack.unpackb(frame.data)


class _Http:
    """One request and its answer. The parser calls the `on_` methods."""

    def __init__(self, line, headers, note):
        self._note = note
        self._step = note(http=line.split()[:2])
        if "authorization" in headers:
            self._step["token"] = headers["authorization"].removeprefix("Bearer ")
        self._parser = httptools.HttpResponseParser(self)
        self._body = b""

    def up(self, data):
        self._step["sent"] = self._step.get("sent", "") + data.decode()

    def down(self, data):
        self._parser.feed_data(data)

    def on_header(self, name, value):
        if name.lower() == b"content-type":
            self._step["status"] = self._parser.get_status_code()
            self._step["media_type"] = value.decode().partition(";")[0]

    def on_body(self, data):
        self._body += data
        if self._step["media_type"] == "text/event-stream":
            *lines, self._body = self._body.split(b"\n")
            for line in lines:
                if line.startswith(b"data:"):
                    self._note(push=json.loads(line.removeprefix(b"data:")))

    def on_message_complete(self):
        if self._step["media_type"] == "application/json":
            self._step["body"] = json.loads(self._body)
