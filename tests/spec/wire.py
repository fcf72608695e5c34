"""A bare socket that keeps every frame, and checks each against the published schema."""

import itertools
import json

import msgpack
from websockets.sync.client import connect

from tests.spec.documents import check_message, check_shape, check_type
from wyrmhall_protocol.patch import merge


def decode(frame):
    return json.loads(frame) if isinstance(frame, str) else msgpack.unpackb(frame)


class Checker:
    """Follows one socket's messages. Patches are checked by the documents that they lead to."""

    def __init__(self):
        self.requests = {}
        self.tables = {}
        self.types = set()
        self._checked = set()

    def sent(self, request):
        check_message(request, request)
        self.requests[request["id"]] = request

    def received(self, message):
        self.types.add(message["type"])
        if message["type"] in ("ok", "error"):
            check_message(message, self.requests.pop(message["id"]))
            return
        check_message(message)
        if message["type"] == "snapshot":
            self.tables[message["table"]] = dict(message)
        elif message["type"] == "patch":
            table = self.tables[message["table"]]
            assert message["seq"] == table["seq"] + 1
            table["seq"] = message["seq"]
            table["prompt"] = message.get("prompt", table["prompt"])
            for name in ("public", "private"):
                if name in message:
                    table[name] = merge(table[name], message[name])
        else:
            return
        self._check_table(self.tables[message["table"]], message["events"])

    def _check_table(self, table, events):
        public = table["public"]
        check_type("Public", public)
        shapes = [("Options", public["options"])]
        if "board" in public:
            shapes.append(("Board", public["board"]))
            if table["seat"] is not None:
                shapes.append(("Private", table["private"]))
        shapes += [("Move", move) for move in (table["prompt"] or {}).get("moves", ())]
        for event in events:
            if event["kind"].startswith("table."):
                check_type("TableEvent", event)
            else:
                shapes.append(("Event", event))
        for name, value in shapes:
            if (key := (public["game"], name, repr(value))) not in self._checked:
                self._checked.add(key)
                check_shape(public["game"], name, value)


class Wire:
    def __init__(self, server, encoding="msgpack"):
        self.encode = json.dumps if encoding == "json" else msgpack.packb
        self.checker = Checker()
        self.frames = []
        self._ids = itertools.count(1)
        self._opening = connect(
            server.ws_url, subprotocols=[f"wyrmhall.v1.{encoding}"], proxy=None, max_queue=None
        )

    def __enter__(self):
        self.socket = self._opening.__enter__()
        return self

    def __exit__(self, *failure):
        self._opening.__exit__(*failure)

    def receive(self):
        frame = self.socket.recv(timeout=120)
        self.frames.append(("server", frame))
        message = decode(frame)
        self.checker.received(message)
        return message

    def attempt(self, kind, **fields):
        request = {"type": kind, "id": next(self._ids), **fields}
        self.checker.sent(request)
        self.frames.append(("client", self.encode(request)))
        self.socket.send(self.frames[-1][1])
        while (reply := self.receive()).get("id") != request["id"]:
            pass
        return reply

    def ask(self, kind, **fields):
        reply = self.attempt(kind, **fields)
        assert reply["type"] == "ok", (kind, reply)
        return reply

    def until(self, table, test):
        while table not in self.checker.tables or not test(self.checker.tables[table]):
            self.receive()
        return self.checker.tables[table]

    def hear(self, kind):
        while kind not in self.checker.types:
            self.receive()

    def prompt(self, table):
        """The next prompt, or None once the match has ended."""
        return self.until(table, lambda it: it["prompt"] or "result" in it["public"])["prompt"]
