"""A client written on a bare websocket. It is correct, unless an argument names a flaw."""

import itertools
import json
import os
import sys

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

FLAWS = set(sys.argv[1:])
TABLE = os.environ["WYRMHALL_TABLE"]
FIELDS = {"type", "table", "seq", "seat", "public", "private", "prompt", "events"}


def merge(document, patch):
    for key, value in patch.items():
        if value is None and "keeps-nulls" not in FLAWS:
            document.pop(key, None)
        elif isinstance(value, dict) and "merges-shallowly" not in FLAWS:
            merge(document.setdefault(key, {}), value)
        else:
            document[key] = value


class Player:
    def __init__(self):
        self.ids = itertools.count(1)
        self.token = None
        self.public, self.private = {}, {}
        self.answered = 0

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, "id": next(self.ids), **fields}))

    def run(self, socket):
        self.socket = socket
        if "never-resends" not in FLAWS:
            self.answered = 0
        self.send("hello", token=None if "forgets-token" in FLAWS else self.token)
        self.send("join", table=TABLE)
        self.has_snapshot = False
        while self.public.get("status") != "finished":
            self.receive(json.loads(socket.recv()))

    def receive(self, message):
        match message["type"]:
            case "ok":
                self.token = message.get("token", self.token)
            case "error":
                if message["code"] != "stale_prompt" or "dies-of-stale-prompt" in FLAWS:
                    sys.exit(message["message"])
            case "snapshot" if not (self.has_snapshot and "merges-snapshots" in FLAWS):
                self.has_snapshot = True
                self.public, self.private = message["public"], message["private"]
            case "patch" | "snapshot":
                if "refuses-unknown-fields" in FLAWS and set(message) - FIELDS:
                    sys.exit("unknown field")
                merge(self.public, message["public"])
                merge(self.private, message.get("private", {}))
            case _ if "refuses-unknown-types" in FLAWS:
                sys.exit("unknown type")
        prompt = message.get("prompt")
        if prompt and prompt["n"] > self.answered:
            self.answered = prompt["n"]
            move = {"light": 99} if "invents-moves" in FLAWS else prompt["moves"][-1]
            self.send("move", table=TABLE, n=prompt["n"], move=move)
        elif prompt and "never-resends" in FLAWS:
            sys.exit("this prompt has had its answer, so there is nothing left to do")


player = Player()
while player.public.get("status") != "finished":
    try:
        url = os.environ["WYRMHALL_URL"]
        with connect(url, subprotocols=["wyrmhall.v1.json"], proxy=None) as socket:
            player.run(socket)
    except ConnectionClosed as closed:
        if closed.rcvd and "stops-at-a-close-frame" in FLAWS:
            sys.exit("the server closed the socket")
print(json.dumps({"board": player.public["board"], "private": player.private}))
