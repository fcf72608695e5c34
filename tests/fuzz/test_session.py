"""A few users do anything, in any order, on a real server."""

import asyncio
import contextlib
import json
import re

from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from websockets.exceptions import ConnectionClosed

from tests.fuzz.kit import GAMES, PROVOKED, effort, requests_of, texts, values
from tests.limits.kit import complaints
from tests.support.wire import Wire
from wyrmhall.engine import load_game
from wyrmhall_protocol.requests import REQUESTS, AtTable

ENDS_THE_SOCKET = ("logout", "delete_account")
AT_TABLE = [kind for kind, struct in REQUESTS.items() if issubclass(struct, AtTable)]

# The server deals at random, so rules draw plain numbers and choose with them from what exists.
picks = st.integers(0, 999)
any_request = requests_of(*(kind for kind in REQUESTS if kind not in ENDS_THE_SOCKET))
requests = any_request | requests_of(*AT_TABLE)
# JSON has no NaN or Infinity, so a frame with one is answered without its id.
readable = values.filter(lambda value: not re.search("NaN|Infinity", json.dumps(value)))


def pick(items, number):
    return items[number % len(items)]


class Hall(RuleBasedStateMachine):
    """`Wire` fails on a second reply, a missing one, and a patch that skips or repeats a seq."""

    def __init__(self, server):
        super().__init__()
        self.server = server
        self.runner = asyncio.Runner()
        self.wires, self.tables, self.accepted = [], [], []

    def open(self, encoding, **fields):
        wire = self.runner.run(Wire.open(self.server.ws_url, encoding, ping_interval=None))
        return self.runner.run(wire.hello(**fields))

    def ask(self, wire, *batch):
        """Send the requests without waiting, and return their replies."""

        async def pipelined():
            ids = [await wire.send(kind, **fields) for kind, fields in batch]
            return [await wire.reply(each) for each in ids]

        replies = self.runner.run(pipelined())
        for reply in replies:
            assert reply["type"] == "ok" or reply["message"]
            if reply.get("table") not in (None, *self.tables):
                self.tables.append(reply["table"])
        return replies

    def aimed(self, request, table):
        kind, fields = request
        return kind, fields | ({"table": pick(self.tables, table)} if "table" in fields else {})

    @initialize(game=st.sampled_from(GAMES))
    def arrive(self, game):
        self.wires += [self.open(encoding) for encoding in ("msgpack", "json", "msgpack")]
        self.make_a_table(0, game, 0, guests=1, fill=True)

    @rule(who=picks, game=st.sampled_from(GAMES), size=picks, guests=picks, fill=st.booleans())
    def make_a_table(self, who, game, size, guests, fill):
        creator, seats = pick(self.wires, who), pick(load_game(game).seats, size)
        (made,) = self.ask(creator, ("create", {"game": game, "seats": seats}))
        table = {"table": made["table"]}
        for other in range(guests % 3):
            self.ask(pick(self.wires, who + 1 + other), ("join", table))
        self.ask(creator, *[("add_bot", table | {"level": "easy"})] * (seats if fill else 0))

    @rule(who=picks, table=picks, batch=st.lists(requests, min_size=1, max_size=5))
    def send_anything(self, who, table, batch):
        self.ask(pick(self.wires, who), *(self.aimed(each, table) for each in batch))

    @rule(who=picks, table=picks, request=requests, name=texts, value=readable)
    def send_a_wrong_field(self, who, table, request, name, value):
        kind, fields = self.aimed(request, table)
        name = pick([*fields, f"x{name}"], table)
        self.ask(pick(self.wires, who), (kind, fields | {name: value}))

    @rule(choices=st.lists(picks, min_size=1, max_size=12), undo=st.booleans())
    def play(self, choices, undo):
        for choice in choices:
            asked = [(w, t, v.prompt) for w in self.wires for t, v in w.views.items() if v.prompt]
            if not asked:
                return
            wire, table, prompt = pick(asked, choice)
            request = {"table": table, "n": prompt["n"], "move": pick(prompt["moves"], choice)}
            _, reply = self.ask(wire, ("watch", {"table": table}), ("move", request))
            if reply["type"] == "ok":
                assert wire.views[table].seq >= reply["seq"]
                self.accepted.append((wire.user["id"], request, reply["seq"]))
        if undo:
            self.ask(wire, ("undo", {"table": table, "n": prompt["n"] + 1}))

    @rule(which=picks)
    def resend_a_move(self, which):
        if self.accepted:
            user, request, seq = pick(self.accepted, which)
            for wire in [each for each in self.wires if each.user["id"] == user]:
                assert self.ask(wire, ("move", request))[0].get("seq") == seq

    @rule(who=picks, table=picks)
    def compare_patches_with_a_snapshot(self, who, table):
        wire, table = pick(self.wires, who), pick(self.tables, table)
        before = wire.views.get(table)
        assert self.ask(wire, ("watch", {"table": table}))[0]["type"] == "ok"
        if before is not None and before.seq == wire.views[table].seq:
            assert before == wire.views[table]

    @rule(who=picks, table=picks, last=requests, encoding=st.sampled_from(["json", "msgpack"]))
    def vanish_in_mid_request_and_resume(self, who, table, last, encoding):
        old, (kind, fields) = pick(self.wires, who), self.aimed(last, table)
        self.runner.run(old.send(kind, **fields))
        old.socket.transport.abort()
        self.runner.run(old.closed())
        self.wires[who % len(self.wires)] = new = self.open(encoding, token=old.token)
        assert new.user["id"] == old.user["id"]
        self.ask(new, *(("watch", {"table": each}) for each in new.welcome["tables"]))

    @rule(who=picks, request=requests_of(*ENDS_THE_SOCKET))
    def leave_for_good(self, who, request):
        wire = pick(self.wires, who)
        if self.ask(wire, request)[0]["type"] == "ok":
            assert self.runner.run(wire.closed()) == 4001
            self.wires[who % len(self.wires)] = self.open("json")

    @invariant()
    def only_a_seats_user_is_shown_its_cards(self):
        for wire in self.wires:
            for view in wire.views.values():
                if view.seat is None:
                    assert view.private is None and view.prompt is None
                elif view.status != "waiting" and view.private:
                    assert view.public["seats"][str(view.seat)]["user"] == wire.user["id"]

    def teardown(self):
        with self.runner:
            for wire in self.wires:
                # Or the bots of every example would play on, and slow the later ones.
                with contextlib.suppress(ConnectionClosed):
                    self.ask(wire, *(("resign", {"table": each}) for each in self.tables))
                self.runner.run(wire.close())
        found = complaints(self.server)
        assert [line for line in found if not any(each in line for each in PROVOKED)] == []


def test_every_request_is_answered_and_every_view_stays_true(target):
    run_state_machine_as_test(lambda: Hall(target), settings=effort(15, stateful_step_count=30))
