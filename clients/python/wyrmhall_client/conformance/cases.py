"""The cases. Each is a generator that drives the table, and yields what it waits for."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Literal

from wyrmhall_client.conformance.table import TABLE, Json, Peer, ScriptedTable
from wyrmhall_protocol import entries
from wyrmhall_protocol.errors import Close


@dataclass(frozen=True, slots=True)
class Wait:
    """What a case waits for: `watch` (which includes `join`), or a legal `move`."""

    request: Literal["watch", "move"]
    what: str


@dataclass(frozen=True, slots=True)
class Arrival:
    """The request that a case waited for. If it is a move, the case must send the reply."""

    peer: Peer
    id: int
    move: Json


Script = Generator[Wait, Arrival, None]


def _join() -> Script:
    yield Wait("watch", f"`hello`, and a `join` of the table {TABLE!r}")


def _answer(table: ScriptedTable, what: str = "") -> Script:
    arrival = yield Wait("move", what or f"the answer to prompt {table.last_n}")
    table.client_moves(arrival.move)
    arrival.peer.send({"type": "ok", "id": arrival.id, "seq": table.seq, **table.extra})


def _round(table: ScriptedTable, what: str = "") -> Script:
    table.opponent_moves()
    yield from _answer(table, what)


def _round_at_once(table: ScriptedTable) -> Script:
    """The opponent moves while the prompt is open, and the answer brings the same moves again."""
    table.opponent_moves()
    arrival = yield Wait("move", f"the answer to prompt {table.last_n}")
    table.opponent_moves(ask=False)
    table.client_moves(arrival.move, again=True)
    arrival.peer.send({"type": "ok", "id": arrival.id, "seq": table.seq})
    yield from _answer(table, "the answer to a prompt that differs from the last only in `n`")


def plain_game(table: ScriptedTable) -> Script:
    """Join, answer each prompt, and merge the patches."""
    yield from _join()
    yield from _round(table)
    table.board["players"]["1"]["lamp"] = {"wick": 2, "glass": "green"}
    table.private["notes"]["peeked"] = [4, 4]
    table.opponent_moves(ask=False)
    yield from _round(table)
    table.board["players"]["1"]["lamp"]["wick"] = 0
    table.private["notes"]["peeked"] = []
    yield from _round(table)
    yield from _round_at_once(table)


def removed_keys(table: ScriptedTable) -> Script:
    """A null in a patch removes its key, at any depth."""
    yield from _join()
    table.board |= {"fog": True, "wind": {"from": "north", "gusts": 2}, "moths": {"count": 3}}
    table.private |= {"charm": "owl"}
    yield from _round(table)
    del table.board["fog"], table.board["wind"]["gusts"], table.board["moths"]
    del table.private["charm"], table.private["notes"]["dealt"]
    yield from _round(table)


def unknown_field_and_type(table: ScriptedTable) -> Script:
    """Ignore the fields, messages and events that a later server may add."""
    table.extra = {"added_later": {"level": 2}}
    yield from _join()
    table.tell({"type": "added_later", "text": "A push that no client knows"})
    yield from _round(table)
    table.tell({"type": "added_later", "table": TABLE, "seq": table.seq + 1, "public": {}})
    table.record(entries.TakenOver(), {"kind": "table.added_later"})
    yield from _round(table)


def mid_game_snapshot(table: ScriptedTable) -> Script:
    """A snapshot that was not asked for replaces everything, and may skip ahead in `seq`."""
    yield from _join()
    table.board["fog"] = True
    table.private["charm"] = "owl"
    yield from _round(table)
    del table.board["fog"], table.private["charm"]
    table.opponent_moves(ask=False, tell=False)
    table.opponent_moves(tell=False)
    table.tell(table.snapshot())
    yield from _answer(table, "the answer to the prompt in a snapshot")
    yield from _round(table)


def drop_before_ok(table: ScriptedTable) -> Script:
    """The link breaks after a move was sent: once before it was stored, and once after."""
    yield from _join()
    table.opponent_moves()
    lost = yield Wait("move", "the answer to prompt 1")
    lost.peer.end("drop")
    yield from _answer(table, "the move again, on a new socket, after a drop before its `ok`")
    table.opponent_moves()
    stored = yield Wait("move", "the answer to prompt 2")
    stored.peer.end("drop")
    table.client_moves(stored.move)
    table.opponent_moves()
    yield from _answer(table, "a new socket, a `watch` and the answer to the next prompt")


def close_1012(table: ScriptedTable) -> Script:
    """The node restarts. Come back with the token, and watch again."""
    yield from _join()
    yield from _round(table)
    for peer in table.peers:
        peer.end(Close.RESTART)
    table.record(entries.TakenOver())
    table.opponent_moves(ask=False)
    yield Wait("watch", "a new socket, `hello` with the token, and a `watch`, after close 1012")
    yield from _round(table)


def stale_prompt(table: ScriptedTable) -> Script:
    """A move comes after its timeout, and gets `stale_prompt`. Go on with the next prompt."""
    yield from _join()
    table.opponent_moves()
    late = yield Wait("move", "the answer to prompt 1")
    table.client_moves({"light": table.private["hand"][0]}, timed_out=True)
    refusal = {"code": "stale_prompt", "message": "prompt 1 is closed"}
    late.peer.send({"type": "error", "id": late.id, **refusal})
    yield from _round(table, "the answer to the next prompt, after `stale_prompt`")


CASES: dict[str, Callable[[ScriptedTable], Script]] = {
    case.__name__.replace("_", "-"): case
    for case in (
        plain_game,
        removed_keys,
        unknown_field_and_type,
        mid_game_snapshot,
        drop_before_ok,
        close_1012,
        stale_prompt,
    )
}
