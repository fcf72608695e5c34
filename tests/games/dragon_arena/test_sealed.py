"""Nothing that the others receive depends on a choice until it is shown."""

import asyncio
import json
import re

import pytest

from tests.games.dragon_arena.battles import Battle
from tests.support.wire import start_table
from wyrmhall.engine import Random

CLOCK = {"turn_ms": 60_000, "bank_ms": 60_000}


class Stream:
    """What an event stream has sent so far."""

    def __init__(self, hall, path):
        self.body = b""
        scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
        scope |= {
            "raw_path": path.encode(),
            "scheme": "http",
            "client": ("127.0.0.1", 1),
            "server": ("node", 80),
        }
        app = hall.nodes[0].gateway.http_app
        self.task = asyncio.create_task(app(scope, asyncio.Event().wait, self._send))

    @property
    def patches(self):
        return [line for line in self.body.splitlines() if b'"type":"patch"' in line]

    async def _send(self, message):
        self.body += message.get("body", b"")


async def choose(wire, table, action, dragon=None):
    move = {"action": action} | ({} if dragon is None else {"dragon": dragon})
    return await wire.move(table, lambda _: move)


def frames(wire, table):
    pushes = (each for each in wire.received if each["type"] in ("snapshot", "patch"))
    return [each for each in pushes if each["table"] == table]


@pytest.mark.parametrize("seat", [0, 1])
async def test_two_tables_that_differ_only_in_secrets_look_the_same(hall, monkeypatch, seat):
    monkeypatch.setattr("wyrmhall.tables.opener.new_secret", lambda: "the same deal")
    *players, spectator, latecomer = [await hall.dial(encoding="json") for _ in range(4)]
    chooser, rival = players[seat], players[1 - seat]
    tables = [await start_table(players, "dragon-arena", clock=CLOCK) for _ in range(2)]
    first, second = tables
    for table in tables:
        await spectator.ask("watch", table=table)
    streams = {table: Stream(hall, f"/api/tables/{table}/stream") for table in tables}
    await hall.tick(2)
    tv = Stream(hall, "/api/tv/dragon-arena/stream")
    await hall.tick(2)

    async def seen_by_others(table):
        await latecomer.ask("watch", table=table, since=0)
        await latecomer.ask("unwatch", table=table)
        await rival.ask("watch", table=table)
        recap = await rival.ask("recap", table=table)
        routes = [await hall.get(f"/api/tables/{table}{end}") for end in ("", "/replay", "/frames")]
        listed = (await hall.get("/api/tables?status=playing")).json()["tables"]
        seen = [frames(wire, table) for wire in (rival, spectator, latecomer)]
        seen += [recap, [each for each in listed if each["id"] == table]]
        seen += [routes[0].text, [each.status_code for each in routes]]
        text = (json.dumps(seen) + str(streams[table].patches)).replace(table, "TABLE")
        # TV adds a watcher to one table, and the digest comes at the end, with the journal itself.
        return re.sub(r"(watching|digest)\W+\w+", "", text)

    async def at_each(wire, one, other):
        await choose(wire, first, *one)
        await choose(wire, second, *other)
        await hall.advance(100)
        assert await seen_by_others(first) == await seen_by_others(second)

    await at_each(chooser, ("pick", 3), ("pick", 4))
    for table in tables:
        await chooser.ask("undo", table=table, n=chooser.views[table].prompt["n"])
    for one, other in ((0, 0), (1, 4), (2, 3)):
        await at_each(chooser, ("pick", one), ("pick", other))
        await at_each(rival, ("pick", one), ("pick", one))
    await at_each(chooser, ("soar",), ("soar",))
    await at_each(rival, ("guard",), ("guard",))
    await chooser.ask("hint", table=first)
    await at_each(chooser, ("breath",), ("swap", 4))
    assert chooser.views[second].private["sealed"] == {"action": "swap", "dragon": 4}
    assert (await hall.get(f"/api/tables/{first}/replay")).status_code != 200

    for table in tables:
        await rival.ask("resign", table=table)
    await hall.tick()
    assert await seen_by_others(first) == await seen_by_others(second)
    assert b'"revealed"' in streams[first].body
    assert len(tv.patches) > 10 and tv.patches in [each.patches for each in streams.values()]
    for stream in (tv, *streams.values()):
        stream.task.cancel()


async def test_a_half_made_round_survives_a_killed_node(hall):
    ada, bo = await hall.dial(), await hall.dial()
    table = await start_table([ada, bo], "dragon-arena", options={"format": "duel"}, clock=CLOCK)
    request, stored = await choose(ada, table, "claw")
    await hall.kill(hall.nodes[0])
    await hall.advance(hall.settings.lease_ms)

    ada, bo = [await hall.dial(token=player.token) for player in (ada, bo)]
    for player in (ada, bo):
        await player.ask("watch", table=table)
    sealed = await ada.view(table)
    assert (sealed.private["sealed"], sealed.prompt) == ({"action": "claw"}, None)
    assert await ada.ask("move", **request) == stored
    changed = request | {"move": {"action": "soar"}}
    assert (await ada.refusal("move", **changed)).code == "stale_prompt"
    assert (await ada.refusal("undo", table=table, n=request["n"] + 1)).code == "not_your_turn"

    await choose(bo, table, "guard")
    sides = (await ada.view(table, lambda view: view.prompt)).public["board"]["sides"]
    assert [side["history"] for side in sides.values()] == [["claw"], ["guard"]]


def test_a_bot_is_shown_any_bench_and_any_sealed_choice_that_fit_what_it_has_seen():
    battle = Battle()
    battle.round("swap", "guard")
    battle.play(0, {"action": "claw"})
    worlds = [battle.game.redeal(battle.state, 1, Random(n)).sides for n in range(60)]
    assert {frozenset(one.picks) for one, _ in worlds} == {frozenset({0, 1, n}) for n in (2, 3, 4)}
    assert {one.sealed.action for one, _ in worlds} == {"guard", "claw", "soar", "swap"}
    assert all(one.sealed.dragon in (None, *one.bench()) for one, _ in worlds)
    assert all(own == battle.state.sides[1] for _, own in worlds)
