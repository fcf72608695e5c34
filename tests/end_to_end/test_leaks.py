import json
import random
import re
import sqlite3
from contextlib import closing

import pytest

from tests.features.privacy.kit import signed
from tests.support.plugins import with_games
from tests.support.servers import Server
from tests.support.wire import mover, start_table
from wyrmhall.engine import Random, installed_games
from wyrmhall_protocol.api import ROUTES
from wyrmhall_protocol.codecs import MSGPACK

MOVES = 25


@pytest.fixture(scope="module")
def veiled_servers(tmp_path_factory):
    games = {
        f"veiled-{g}": f"tests.end_to_end.veiled:{g.replace('-', '_')}" for g in installed_games()
    }
    env = with_games(tmp_path_factory.mktemp("games"), games)
    servers = [
        Server(tmp_path_factory.mktemp("veil"), env=env | {"VEIL": v}).launch() for v in "ab"
    ]
    yield [server.wait_ready() for server in servers]
    for server in servers:
        server.stop()


async def transcripts(server, game, dial, http):
    """All that each viewer gets in one fixed history, as text with the ids taken out."""
    players = [await dial(server, "json", name=name) for name in ("Viewer", "Rival")]
    spectator = await dial(server, "json", name="Spectator")
    table = await start_table(players, f"veiled-{game}")
    await spectator.ask("watch", table=table)
    # The rival has asked for the spectators' view on a second socket, as a streamer does.
    streamer = await dial(server, "json", token=players[1].token)
    await streamer.ask("watch", table=table, view="spectator")
    chance = random.Random(1)
    for _ in range(MOVES):
        request, stored = await (await mover(players, table)).move(table, chance.choice)
        for viewer in (players[0], spectator):
            await viewer.view(table, lambda view, at=stored: view.seq == at["seq"])
            # Errors must not tell a right guess at another seat's move from a wrong one.
            await viewer.refusal("move", **request | {"n": 10_000})
    for viewer in (players[0], spectator):
        await viewer.refusal("watch", table=table, view="open")
        await viewer.ask("watch", table=table, since=0)
    await streamer.view(table, lambda view: view.seq == stored["seq"])
    await players[0].ask("recap", table=table, since=0)

    by_http = [
        (await http.get(f"{server.url}/api/tables/{table}{end}", headers=signed(spectator))).text
        for end in ("", "/replay", "/frames", "/frames?view=open")
    ]
    async with http.stream("GET", f"{server.url}/api/tables/{table}/stream") as stream:
        by_http.append(
            await anext(line async for line in stream.aiter_lines() if "snapshot" in line)
        )
    sent = [
        json.dumps([m for m in wire.received[1:] if m["type"] != "presence"])
        for wire in (*players, spectator, streamer)
    ]
    ids = [table, spectator.views[table].public["seed_hash"], *(p.user["id"] for p in players)]
    varying = re.compile("|".join([*ids, r'"created_at":\d+']))
    texts = [varying.sub("", text) for text in (*sent, "\n".join(by_http))]
    return dict(zip(("viewer", "rival", "spectator", "streamer", "http"), texts, strict=True))


@pytest.mark.parametrize("game", installed_games())
async def test_nothing_that_a_viewer_gets_changes_with_what_they_cannot_know(
    veiled_servers, game, dial, http
):
    one, other = [await transcripts(server, game, dial, http) for server in veiled_servers]

    assert [name for name in one if one[name] != other[name]] == ["rival"]


@pytest.mark.parametrize("game", installed_games().values(), ids=lambda game: game.id)
def test_a_moves_events_say_no_more_of_hidden_things_than_the_board_then_shows(game):
    compared = 0
    for seed, preset in enumerate(game.presets):
        seats, chance = preset.seats[-1], Random(seed)
        state = game.setup(seats, game.resolve_options(seats, preset.options), chance)
        for step in range(300):
            if not (to_move := game.to_move(state)):
                break
            seat = chance.choice(to_move)
            move = chance.choice(game.legal_moves(state, seat))
            # Redealt for the mover, so the move stays legal; the decks and other hands change.
            twin = game.redeal(state, seat, Random(step))
            events = [game.apply(each, seat, move, Random(step)) for each in (state, twin)]
            # Cards discarded face up and shuffled back within one move leave no trace on the board.
            passed_through = any("shuffle" in event["kind"] for event in events[0])
            if game.public_view(state) == game.public_view(twin) and not passed_through:
                assert MSGPACK.encode(events[0]) == MSGPACK.encode(events[1])
                compared += 1
    assert compared >= 30


async def test_no_route_gives_a_running_matchs_secret_or_hands(server, dial, http):
    players = [await dial(server), await dial(server)]
    table = await start_table(players)
    with closing(sqlite3.connect(f"file:{server.data}/wyrmhall.sqlite?mode=ro", uri=True)) as store:
        (secret,) = store.execute("SELECT secret FROM tables WHERE id = ?", [table]).fetchone()
    names = {"table": table, "game": "dragonheart", "user": players[0].user["id"]}
    headers = {"Authorization": f"Bearer {players[0].token}"}

    for route in ROUTES:
        if (
            route.media_type == "text/event-stream"
            or "schema" in route.path
            or "spec" in route.path
            # This table is in no tournament or clan. test_leaks_by_viewpoint.py has one that is.
            or re.search("{tournament}|{clan}", route.path)
        ):
            continue
        for query in ("", "?view=open", "?view=0"):
            answer = await http.get(
                server.url + route.path.format(**names) + query, headers=headers
            )
            assert secret not in answer.text
            assert '"hand"' not in answer.text
            assert answer.status_code == (403 if route.path.endswith(("replay", "frames")) else 200)
    assert secret not in str([player.received for player in players])
