"""The scripted server's one table, and the toy game that is played at it. No I/O."""

import asyncio
import copy
import hashlib
import secrets
import time
from dataclasses import dataclass, field
from typing import Any, Literal

from wyrmhall_protocol import entries
from wyrmhall_protocol.documents import User
from wyrmhall_protocol.errors import Close
from wyrmhall_protocol.patch import diff

Json = dict[str, Any]

TABLE = "conformance"
GAME = "lanterns"
SEAT = 1
"""The client's seat. The script plays seat 0."""
USER: User = {"id": "u1", "name": "Client"}


@dataclass(eq=False)
class Peer:
    """One socket. Its outbox holds messages, and ends with a close code or `drop`."""

    outbox: asyncio.Queue[Json | Close | Literal["drop"]] = field(default_factory=asyncio.Queue)
    greeted: bool = False
    watching: bool = False
    open: bool = True

    def send(self, message: Json) -> None:
        if self.open:
            self.outbox.put_nowait(copy.deepcopy(message))

    def end(self, how: Close | Literal["drop"]) -> None:
        self.open = self.watching = False
        self.outbox.put_nowait(how)


class ScriptedTable:
    """A case edits `board`, `private` and `prompt`, and each entry sends the difference."""

    def __init__(self) -> None:
        self.peers: list[Peer] = []
        self.seated = False
        self.board: Json = {"lit": [], "players": {"0": {"oil": 50}, "1": {"oil": 50}}}
        self.private: Json = {"hand": [1, 2, 3], "notes": {"dealt": 3}}
        self.prompt: Json | None = None
        self.extra: Json = {}
        """Fields that are added to every message, to `public` and to each prompt and move."""
        self.last_n = 0
        self.accepted: dict[int, tuple[Json, int]] = {}
        """The move that answered each prompt, and its `seq`."""
        self.result: Json | None = None
        self.entries: list[entries.Entry] = []
        self._events: list[list[Json]] = []
        self._told: tuple[Json, Json, Json | None] = ({}, {}, None)
        self._secret = secrets.token_hex(32)
        self._seed_hash = hashlib.sha256(self._secret.encode()).hexdigest()
        self._opponent_n = 0
        self.record(
            entries.Created(
                table=TABLE, game=GAME, rules=1, size=2, options={}, seed_hash=self._seed_hash
            )
        )
        self.record(entries.BotAdded(seat=0, level="easy"))

    @property
    def seq(self) -> int:
        return len(self.entries)

    @property
    def seat(self) -> int | None:
        return SEAT if self.seated else None

    def public(self) -> Json:
        public: Json = {
            "game": GAME,
            "options": {},
            "status": "waiting",
            "size": 2,
            "seats": {"0": {"name": "Script", "bot": "easy"}},
            "seed_hash": self._seed_hash,
        }
        if self.seated:
            public["seats"][str(SEAT)] = {"name": USER["name"], "user": USER["id"]}
            to_move = [SEAT if self.prompt else 0]
            public |= {"status": "playing", "to_move": to_move, "board": self.board}
        if self.result:
            public |= {"status": "finished", "to_move": [], "result": self.result}
        return public | self.extra

    def snapshot(self, since: int | None = None) -> Json:
        return self.extra | {
            "type": "snapshot",
            "table": TABLE,
            "seq": self.seq,
            "seat": self.seat,
            "public": self.public(),
            "private": self.private if self.seated else None,
            "prompt": self.prompt,
            "events": [event for events in self._events[since:] for event in events],
        }

    def tell(self, message: Json) -> None:
        for peer in self.peers:
            if peer.watching:
                peer.send(message)

    def record(self, entry: entries.Entry, *events: Json, tell: bool = True) -> None:
        """Store an entry, and unless `tell` is false, send what has changed since the last."""
        entry.at = int(time.time() * 1000)
        self.entries.append(entry)
        self._events.append(list(events))
        if self.result:
            self.result["digest"] = entries.digest(self.entries)
        public, private, prompt = self._told
        patch = {"type": "patch", "table": TABLE, "seq": self.seq, "events": list(events)}
        patch["public"] = diff(public, self.public())
        if private != self.private:
            patch["private"] = diff(private, self.private)
        if prompt != self.prompt:
            patch["prompt"] = self.prompt
        self._told = copy.deepcopy((self.public(), self.private, self.prompt))
        if tell:
            self.tell(self.extra | patch)

    def client_joins(self, entropy: str) -> None:
        self.seated = True
        events: list[Json] = [{"kind": "table.joined", "seat": SEAT}, {"kind": "table.started"}]
        self.record(entries.Joined(seat=SEAT, user=USER, entropy=entropy), *events, tell=False)

    def opponent_moves(self, *, ask: bool = True, tell: bool = True) -> None:
        """Seat 0 lights a lantern. With `ask`, that ends its turn and the client is prompted."""
        if ask:
            self.last_n += 1
            moves = [{"light": value, **self.extra} for value in self.private["hand"]]
            self.prompt = {"n": self.last_n, "moves": moves, **self.extra}
        self._opponent_n += 1
        move = {"light": 1}
        entry = entries.Moved(seat=0, n=self._opponent_n, move=move, by="bot")
        self.record(entry, self._light(0, move), tell=tell)

    def client_moves(
        self, move: Json, *, timed_out: bool = False, tell: bool = True, again: bool = False
    ) -> None:
        """With `again`, the same patch prompts the client with the same moves."""
        n, hand = self.last_n, self.private["hand"]
        if again and self.prompt:
            self.last_n += 1
            self.prompt = self.prompt | {"n": self.last_n}
        else:
            self.prompt = None
            self.private["hand"] = [*(each for each in hand if each != move["light"]), hand[-1] + 1]
        events = [{"kind": "table.timed_out", "seat": SEAT}] if timed_out else []
        entry = entries.Moved(seat=SEAT, n=n, move=move, by="clock" if timed_out else None)
        self.record(entry, *events, self._light(SEAT, move), tell=tell)
        if not timed_out:
            self.accepted[n] = (move, self.seq)

    def finish(self) -> None:
        self.board["dawn"] = True
        self.result = {
            "winners": [SEAT],
            "scores": {seat: player["oil"] for seat, player in self.board["players"].items()},
            "ranks": {"0": 2, "1": 1},
            "reason": "resigned",
            "secret": self._secret,
        }
        events: list[Json] = [{"kind": "table.resigned", "seat": 0}, {"kind": "table.ended"}]
        self.record(entries.Resigned(seat=0), *events)

    def _light(self, seat: int, move: Json) -> Json:
        self.board["lit"].append(move["light"])
        self.board["players"][str(seat)]["oil"] -= move["light"]
        return {"kind": "lit", "seat": seat, "value": move["light"]}
