"""`python -m tests.spec.record` records protocol/spec/transcripts/ afresh from a real server."""

import json
import tempfile

from tests.spec.documents import SPEC
from tests.spec.wire import Wire, decode
from tests.support.servers import Server


def session(wire):
    """A short match with a resent move, a refusal and a resume. Returns the token."""
    token = wire.ask("hello", name="Ada")["token"]
    clock = {"turn_ms": 60_000, "bank_ms": 600_000}
    table = wire.ask("create", game="dragonheart", seats=2, clock=clock, key="first")["table"]
    wire.ask("ready", table=table, entropy="ember")
    wire.ask("add_bot", table=table, level="easy", key="second")
    for _ in range(3):
        prompt = wire.prompt(table)
        move = {"table": table, "n": prompt["n"], "move": prompt["moves"][0]}
        seq = wire.ask("move", **move)["seq"]
    wire.prompt(table)
    assert wire.ask("move", **move)["seq"] == seq
    refused = wire.attempt("move", **move | {"move": {"play": "ship", "values": [0, 0, 0, 0]}})
    assert refused["code"] == "stale_prompt"
    wire.ask("watch", table=table, since=seq)
    wire.ask("resign", table=table)
    return token


def masked(frame, token):
    mask = "x" * len(token)
    if isinstance(frame, str):
        return frame.replace(token, mask)
    return frame.replace(token.encode(), mask.encode())


def line(sender, frame):
    if isinstance(frame, str):
        return {"from": sender, "text": frame}
    return {"from": sender, "message": decode(frame), "hex": frame.hex()}


def record(server, encoding):
    with Wire(server, encoding) as wire:
        token = session(wire)
    return [line(sender, masked(frame, token)) for sender, frame in wire.frames]


if __name__ == "__main__":
    (SPEC / "transcripts").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        for encoding in ("msgpack", "json"):
            lines = [json.dumps(each) + "\n" for each in record(server, encoding)]
            (SPEC / "transcripts" / f"{encoding}.jsonl").write_text("".join(lines))
